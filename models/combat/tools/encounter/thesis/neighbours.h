/* The thesis's matrix as its game uses it: rows of strength, rating and difficulty. */
#pragma once

#include "models/combat/tools/encounter/matrix/fights.h"

#define PF_THESIS_RATE 0.75

typedef struct PfEncounterNeighbours PfEncounterNeighbours;

/** Takes the @fights of one style of play, of which there is at least one. */
PfEncounterNeighbours *pf_neighbours_new(const PfEncounterFights *fights, uint32_t style);

void pf_neighbours_free(PfEncounterNeighbours *neighbours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEncounterNeighbours, pf_neighbours_free)

/** From the five nearest rows. As in the game, the farther of them weigh more. */
double pf_neighbours_estimate(const PfEncounterNeighbours *neighbours, double strength,
                              double rating);

/** The rating of the first row that is nearest to this party and difficulty. */
double pf_neighbours_rating_for(const PfEncounterNeighbours *neighbours, double strength,
                                double target);

/** Adds a real fight, then moves every row by @rate x the estimate's error x its similarity. */
void pf_neighbours_learn(PfEncounterNeighbours *neighbours, const PfEncounterFightFacts *fight,
                         double rate);
