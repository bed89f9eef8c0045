/* The thesis's generator: start from a row's rating, then add or weaken one monster at a time. */
#pragma once

#include "models/combat/sim/encounter/model.h"
#include "models/combat/tools/encounter/thesis/neighbours.h"

enum { PF_THESIS_RATIOS = 5, PF_THESIS_KINDS = 4 * PF_THESIS_RATIOS };

typedef struct {
    const PfCombatGame *game;
    const PfEncounterModel *model; /* For its monsters. */
    const PfEncounterNeighbours *neighbours;
    double strength;
    PfRandom random;
    uint32_t waits[PF_THESIS_KINDS]; /* For each kind of encounter, the fights since its last. */
} PfEncounterClimber;

/** Heeds the target, the tolerance, the allowed types, and the leader and boss wishes. */
PfEncounterStatus pf_thesis_generate(PfEncounterClimber *climber, const PfEncounterWishes *wishes,
                                     uint16_t *group, float *estimate);
