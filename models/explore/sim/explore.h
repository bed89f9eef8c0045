/*
 * The explore model: one player, who sees, remembers and forgets, plays through a level.
 *
 *   rules/    what the job says: parameters, profiles, entity types, resources
 *   world/    the level made ready for play, shared by all runs
 *   mind/     memory, the mental map, what attracts and frightens, choosing a target and a route
 *   action/   seeing, walking, visits, health, doors, enemies
 *   record/   measures, grids, and the narration that a replay tells (see events.h)
 *   play.c    one run, tick by tick
 */
#pragma once

#include "common/model/model.h"

extern const PfModel pf_explore_model;

/** The rules (see rules/rules.h) of a scenario that the model has described. */
const struct PfExploreRules *pf_explore_rules(const void *scenario);

/**
 * A prepared scenario like @scenario, but on a copy of its level whose tiles, or whose entities'
 * places and types, were @altered. Both must outlive it.
 */
void *pf_explore_altered(const void *scenario, struct PfLevel *altered);
void pf_explore_altered_free(void *scenario);
