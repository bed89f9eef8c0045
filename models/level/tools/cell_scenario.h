/*
 * The level that a cell of a result was played on. Unlike a playback this needs no exact replay, so
 * it also serves merged results and those of an earlier version of their model.
 */
#pragma once

#include "common/model/scenario.h"
#include "common/result/reader.h"
#include "models/level/sim/level.h"

typedef struct PfCellScenarios PfCellScenarios;

/** Whether @axis, or any of its cases, sets a parameter of the level or the grid. */
bool pf_axis_shapes_level(const PfResult *result, const PfResultColumn *axis);

PfCellScenarios *pf_cell_scenarios_new(const PfModel *model, const PfResult *result,
                                       GError **error);
void pf_cell_scenarios_free(PfCellScenarios *scenarios);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCellScenarios, pf_cell_scenarios_free)

/** Describes the model with the job's parameters and those of @cell that shape its level. */
PfScenario *pf_cell_scenario(const PfCellScenarios *scenarios, size_t cell, GError **error);

static inline const PfLevel *pf_scenario_level(const PfScenario *scenario)
{
    return scenario->model->level(scenario->data);
}
