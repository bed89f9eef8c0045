/* How much each entity appeals, given the player's motives, wounds and resources. */
#pragma once

#include "models/explore/sim/part.h"

typedef struct {
    double motives[PF_N_MOTIVES]; /* As her wounds have shifted them. */
    float by_type[PF_MAX_TYPES];
    PfExploreTypeSet liked; /* At the start. */
    bool has_resources;
    bool fears_only_dangers; /* Nothing else can repel her. */
    uint32_t lacking; /* A bit for each resource that would unlock something that she remembers. */
} PfExploreDesire;

void pf_desire_begin(PfExplorePlay *play);

/** The hurt grow cautious, and lose their appetite for danger. */
void pf_desire_feel_health(PfExplorePlay *play);

/** Brings `lacking` up to date. */
void pf_desire_take_stock(PfExplorePlay *play);

/** A bit for each resource of which @entity costs or requires more than she has. */
uint32_t pf_desire_shortfall(const PfExplorePlay *play, uint32_t entity);

/** What her resources make of @appeal, which is that of the type of @entity. */
float pf_desire_with_resources(const PfExplorePlay *play, uint32_t entity, float appeal);
