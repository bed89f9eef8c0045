/* Random encounters: enemies that are never seen, and attack now and then within their areas. */
#pragma once

#include "models/level/sim/level.h"

/** A run meets no more than this. */
enum { PF_MOST_RANDOM_ENCOUNTERS = 100 };

typedef struct {
    uint32_t entity;
    double steps, weight;
    uint64_t regions[4]; /* A bit for each of RPG Maker's. */
} PfExploreLurker;

/** Appends to an array of PfExploreLurker if the entity with this @index is one. */
bool pf_lurker_read(const PfLevel *level, uint32_t index, GArray *lurkers, GError **error);
