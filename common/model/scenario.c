#include "common/model/scenario.h"

#include "common/model/change.h"

static bool assign_values(PfScenario *scenario, const PfAssignment *assignments, size_t count,
                          GError **error)
{
    const PfDescription *description = scenario->description;
    scenario->values = g_new(double, description->n_parameters + 1);
    for (size_t i = 0; i < description->n_parameters; i++)
        scenario->values[i] = description->parameters[i]->number;

    for (const PfAssignment *given = assignments; count-- > 0; given++) {
        const int index = pf_setup_find(scenario->setup, given->path);
        if (index >= 0 &&
            !pf_change_assign(scenario->setup, index, *given, scenario->values, error))
            return false;
    }
    return true;
}

static void place_measures(PfScenario *scenario)
{
    const PfDescription *description = scenario->description;
    scenario->places = g_new(uint32_t, description->n_measures);
    for (size_t i = 0; i < description->n_measures; i++) {
        const PfMeasure *measure = description->measures[i];
        size_t *used = measure->grid ? &scenario->n_grids : &scenario->n_values;
        scenario->places[i] = (uint32_t)*used;
        *used += measure->grid ? 1 : pf_measure_size(description, measure);
    }
}

PfScenario *pf_scenario_new(const PfModel *model, const PfAssignment *assignments, size_t count,
                            PfInputs *inputs, GError **error)
{
    g_autoptr(PfScenario) scenario = g_new0(PfScenario, 1);
    scenario->model = model;
    scenario->setup = pf_setup_new(assignments, count, inputs);
    scenario->description = pf_setup_description(scenario->setup);
    scenario->data = model->describe(model, scenario->setup, error);
    if (scenario->data == NULL || !assign_values(scenario, assignments, count, error))
        return NULL;
    place_measures(scenario);
    return g_steal_pointer(&scenario);
}

void pf_scenario_free(PfScenario *scenario)
{
    if (scenario == NULL)
        return;
    if (scenario->data != NULL)
        scenario->model->free_scenario(scenario->data);
    pf_setup_free(scenario->setup);
    g_free(scenario->values);
    g_free(scenario->places);
    g_free(scenario);
}
