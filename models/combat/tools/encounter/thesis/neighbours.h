/* The thesis's matrix as its game uses it: rows of strength, rating and difficulty. */
#pragma once

#include "models/combat/tools/encounter/matrix/fights.h"

#define PF_THESIS_RATE 0.75

typedef struct PfNeighbours PfNeighbours;

/** Takes the @fights of one style of play, of which there is at least one. */
PfNeighbours *pf_neighbours_new(const PfFights *fights, uint32_t style);

void pf_neighbours_free(PfNeighbours *neighbours);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfNeighbours, pf_neighbours_free)

/** From the five nearest rows. As in the game, the farther of them weigh more. */
double pf_neighbours_estimate(const PfNeighbours *neighbours, double strength, double rating);

/** The rating of the first row that is nearest to this party and difficulty. */
double pf_neighbours_rating_for(const PfNeighbours *neighbours, double strength, double target);

/** Adds a real fight, then moves every row by @rate x the estimate's error x its similarity. */
void pf_neighbours_learn(PfNeighbours *neighbours, const PfFightFacts *fight, double rate);
