/* Damage, poison, healing and death. */
#pragma once

#include "models/explore/sim/part.h"

#define PF_FULL_HEALTH 100.0

typedef struct {
    uint32_t hazard;
    int32_t last_inside; /* A tick. */
    double per_tick;
} PfExplorePoison;

typedef struct {
    double points, lowest;
    /* The hazards that she is in, or whose poison still works. */
    PfExplorePoison *poisons;
    uint32_t n_poisons;
    int32_t last_in_hazard;
} PfExploreHealth;

void pf_health_init(PfExploreHealth *health, const PfExploreWorld *world);
void pf_health_clear(PfExploreHealth *health);
void pf_health_begin(PfExplorePlay *play);

/** Draws what a danger does to this player, who is @unarmed if she lacks what it calls for. */
double pf_health_roll_damage(PfExplorePlay *play, uint32_t entity, bool unarmed);

void pf_health_hurt(PfExplorePlay *play, uint32_t entity, double damage);
void pf_health_heal(PfExplorePlay *play, uint32_t entity, double healing);

/** Notes that she is inside @hazard at this tick. Returns true if she has just entered it. */
bool pf_health_expose(PfExplorePlay *play, uint32_t hazard);

void pf_health_suffer_poison(PfExplorePlay *play);
