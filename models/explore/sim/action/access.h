/* Where the player can get to, by the doors that she has opened and the links that she knows. */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    bool matters;     /* The level has doors or links, and the behaviour knows of them. */
    bool has_links;   /* Likewise. */
    uint32_t *areas;  /* For each zone, the lowest of those that a walk leads to. */
    bool *is_reached; /* For each area. */
    PfOpenWay *open;
    uint32_t n_open;
} PfExploreAccess;

void pf_access_init(PfExploreAccess *access, const PfExploreWorld *world);
void pf_access_clear(PfExploreAccess *access);
void pf_access_configure(PfExplorePlay *play);
void pf_access_begin(PfExplorePlay *play);

void pf_access_open(PfExplorePlay *play, uint32_t door);

/** Catches up with where she is, what she carries and which links she has seen. */
void pf_access_survey(PfExplorePlay *play);

/** Whether she could get to @point. */
bool pf_can_reach(const PfExplorePlay *play, PfVector point);

/** Whether she could without a link. */
bool pf_can_walk_to(const PfExplorePlay *play, PfVector point);

/** The first link on her way to @point, PF_JUST_WALK or PF_NO_WAY. */
int32_t pf_access_way_to(const PfExplorePlay *play, PfVector point);

/** Whether she puts off taking @way: it has a price, or leads one way. */
bool pf_access_is_last_resort(const PfExplorePlay *play, uint32_t way);

/** Finds where a `standard` player must go to visit @entity. Returns false if she cannot. */
bool pf_access_approach(const PfExplorePlay *play, uint32_t entity, PfVector *stand);
