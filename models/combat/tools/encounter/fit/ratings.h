/*
 * One rating for each type of monster, such that their sum best tells a group's difficulty:
 *
 *     log-odds of harm = slope x log(sum of ratings) + a linear function of the party's inputs
 */
#pragma once

#include "models/combat/tools/encounter/fit/outline.h"

/** All NaN for a type that the matrix lacks; the interval alone, if there are too few groups. */
typedef struct {
    double value, low, high;
} PfEncounterRating;

/** Fills one rating for each type. Their geometric mean is that of the rules' own ratings. */
void pf_fit_ratings(const PfEncounterModel *outline, const PfEncounterFights *matrix,
                    PfEncounterRating *ratings);
