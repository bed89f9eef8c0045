/* What the player sees: entities every tick, and the lie of the land now and then. */
#pragma once

#include "models/explore/sim/mind/ray_group.h"
#include "models/explore/sim/part.h"

enum { PF_MAX_RAYS = 10 * PF_RAY_GROUP };

typedef struct {
    uint32_t count;
    PfVector turns[PF_MAX_RAYS]; /* From her heading. */
} PfExploreFan;

typedef struct {
    const PfObstacles *opaque;
    PfView view;
    float dark_range;       /* INFINITY where darkness plays no part. */
    bool needs_second_look; /* The sight table knows no darkness, doors, areas or movement. */
    PfExploreFan ahead, behind;
    PfExploreRayGroup groups[PF_MAX_RAYS / PF_RAY_GROUP]; /* Those ahead. */
    PfExploreRaySifter *sift;

    PfSightQuery *query;
    PfPointList come, gone; /* At the last look. With second looks, all that is and was in view. */

    /* Of the last scan. */
    PfView scanned;
    int n_discovered;
    uint32_t n_leads;
    PfVector leads[PF_MAX_RAYS]; /* Directions in which open ground runs on into the unknown. */
} PfExploreSenses;

void pf_senses_init(PfExploreSenses *senses, const PfExploreWorld *world);
void pf_senses_clear(PfExploreSenses *senses);
void pf_senses_configure(PfExplorePlay *play);
void pf_senses_begin(PfExplorePlay *play);

/** Tells memory what has come into view, and what has left it. */
void pf_senses_look(PfExplorePlay *play);

/** Marks the ground in view on a `standard` player's mental map. */
void pf_senses_scan(PfExplorePlay *play);
