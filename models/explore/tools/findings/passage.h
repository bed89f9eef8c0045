/* A straight cut across the floor from wall to wall, and the players who cross it. */
#pragma once

#include "models/explore/tools/findings/study.h"

typedef struct {
    PfTile first, step;
    int length; /* In tiles; 0 if it lies off the floor. */
} PfPassage;

/** The cut through @tile that runs along @step, which is to a neighbour. */
PfPassage pf_passage_through(const PfSite *site, PfTile tile, PfTile step);

/** The number of its @n-th tile. */
static inline size_t pf_passage_tile(const PfSite *site, PfPassage passage, int n)
{
    return pf_site_index(
        site, (PfTile){passage.first.x + n * passage.step.x, passage.first.y + n * passage.step.y});
}

/** In metres. */
double pf_passage_width(const PfSite *site, PfPassage passage);

PfFindingPlace pf_passage_place(const PfSite *site, PfPassage passage);

/** Crossings for each player, from the grid `passed_map`. One who slants counts more than once. */
double pf_passage_traffic(const PfStudy *study, PfPassage passage, const float *passed);
