/* What shapes the searches of a job, and where their parameters and measures lie. */
#pragma once

#include "common/model/setup.h"
#include "models/dungeon/sim/evolve/elites.h"

enum { PF_RANGE_BINS = 20 };

typedef struct {
    PfRoomOverrides overrides;
    bool uses_elites, varies;
} PfDungeonSearchSettings;

typedef struct {
    PfRoom room;
    PfDungeonPreset preset; /* The room's own. */
    PfDungeonElitesGrid grid;
    PfBinder *binder; /* Of PfDungeonSearchSettings. */

    /* Measures. The first of the dimensions is followed by the others. */
    uint32_t feasible, fitness, inventory, chamber, corridor, dimensions, evaluations, coverage;
    uint32_t best_room, elite_fitness, elite_room, range_map;
} PfDungeonSearchScenario;

PfDungeonSearchScenario *pf_search_scenario_new(PfSetup *setup, GError **error);
void pf_search_scenario_free(void *scenario);
