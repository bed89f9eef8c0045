/* Ranking rooms by how simulated players fare in them. */
#pragma once

#include "models/dungeon/sim/evolve/suggest.h"

/** Plays the explore model in @room, from its entrance to its farthest door. */
typedef struct {
    GArray
        *aims; /* Of PfAssignment: a scalar measure of that model, and the mean that is wanted. */
    GArray *settings; /* Of PfAssignment: its parameters. */
    uint32_t runs;
    uint64_t seed;
} PfDungeonPlaytest;

enum { PF_TRIAL_MAX_AIMS = 8 };

typedef struct {
    PfDungeonSuggestion suggestion;
    double means[PF_TRIAL_MAX_AIMS]; /* NAN where no run had the measure. */
    double miss; /* The distances from the aims, summed; relative ones for aims above 1. */
} PfDungeonPlaytestResult;

/** Returns a PfDungeonPlaytestResult for each of @suggestions, nearest to the aims first. */
GArray *pf_trial_rank(const PfDungeonPlaytest *playtest, const GArray *suggestions, GError **error);
