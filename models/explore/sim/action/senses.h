/* What the player sees: entities every tick, and the lie of the land now and then. */
#pragma once

#include "models/explore/sim/part.h"

/** Rays are aimed in whole groups. */
enum { PF_RAY_GROUP = 4, PF_MAX_RAYS = 76 };

typedef struct {
    uint32_t count;
    PfVector turns[PF_MAX_RAYS]; /* From her heading. */
} PfFan;

typedef struct {
    const PfObstacles *opaque;
    PfView view;
    float dark_range;       /* INFINITY where darkness plays no part. */
    bool needs_second_look; /* The sight table knows no darkness, doors, areas or movement. */
    PfFan ahead, behind;

    PfGlance *glance;
    uint32_t *in_view, *was_in_view;
    size_t n_in_view;

    /* Of the last survey. */
    PfView surveyed;
    int n_discovered;
    uint32_t n_leads;
    PfVector leads[PF_MAX_RAYS]; /* Directions in which open ground runs on into the unknown. */
} PfSenses;

void pf_senses_init(PfSenses *senses, const PfWorld *world);
void pf_senses_clear(PfSenses *senses);
void pf_senses_configure(PfPlay *play);
void pf_senses_begin(PfPlay *play);

/** Tells memory what has come into view, and what has left it. */
void pf_senses_look(PfPlay *play);

/** Marks the ground in view on a `standard` player's mental map. */
void pf_senses_survey(PfPlay *play);
