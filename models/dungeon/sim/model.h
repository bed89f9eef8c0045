/* Searches for rooms on the farm: one run is one search. */
#pragma once

#include "common/model/model.h"

extern const PfModel pf_dungeon_model;

/** The room that a scenario's searches start from, with its doors and locks. */
const struct PfRoom *pf_dungeon_scenario_room(const void *scenario);
