#include "models/level/tools/cell_scenario.h"

#include "client/job_file.h"
#include "common/result/job_tree.h"

#include <string.h>

struct PfCellScenarios {
    const PfModel *model;
    const PfResult *result;
    PfInputs *inputs;
    PfNode *params; /* Flattened. */
};

static bool is_under(const PfResultColumn *column, const char *prefix)
{
    return g_ascii_strncasecmp(column->name, prefix, strlen(prefix)) == 0;
}

static bool shapes_level(const PfResultColumn *column)
{
    return is_under(column, "level.") || is_under(column, "grid.") ||
           g_regex_match_simple("^(types\\..*\\.(like|radius)|entity_properties)$", column->name,
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

bool pf_axis_shapes_level(const PfResult *result, const PfResultColumn *axis)
{
    for (guint i = 0; i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (column->dimension == axis && shapes_level(column))
            return true;
    }
    return shapes_level(axis);
}

PfCellScenarios *pf_cell_scenarios_new(const PfModel *model, const PfResult *result, GError **error)
{
    g_autoptr(PfCellScenarios) scenarios = g_new(PfCellScenarios, 1);
    *scenarios = (PfCellScenarios){model, result, pf_result_inputs(result, error),
                                   pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL)};
    g_autoptr(PfNode) job = scenarios->inputs != NULL ? pf_job_tree(result, error) : NULL;
    if (job == NULL || !pf_flatten(pf_node_get(job, "params"), scenarios->params, error))
        return NULL;
    return g_steal_pointer(&scenarios);
}

void pf_cell_scenarios_free(PfCellScenarios *scenarios)
{
    if (scenarios == NULL)
        return;
    pf_inputs_free(scenarios->inputs);
    pf_node_free(scenarios->params);
    g_free(scenarios);
}

static bool set_from(PfNode *params, const PfResult *result, const PfResultColumn *column,
                     const size_t *indices, GError **error)
{
    const int axis = pf_result_axis_index(result, column->dimension);
    /* A level's entities may be of types that only the cell declares. */
    if (axis < 0 || !(shapes_level(column) || is_under(column, "types.")))
        return true;
    if (!pf_result_load(result, column, error))
        return false;
    PfNumberText buffer;
    const char *text = pf_result_column_text(column, indices[axis], &buffer);
    if (*text != '\0')
        pf_node_put(params, pf_node_new(PF_NODE_SCALAR, PF_NOWHERE, column->name, text));
    return true;
}

PfScenario *pf_cell_scenario(const PfCellScenarios *scenarios, size_t cell, GError **error)
{
    const PfResult *result = scenarios->result;
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    g_autoptr(PfNode) params = pf_node_copy(scenarios->params);
    for (size_t i = 0; i < result->n_axes + result->descriptors->len; i++)
        if (!set_from(params, result,
                      i < result->n_axes ? result->axes[i]
                                         : result->descriptors->pdata[i - result->n_axes],
                      indices, error))
            return NULL;

    g_autofree PfAssignment *assignments = g_new(PfAssignment, params->n_children + 1);
    for (size_t i = 0; i < params->n_children; i++)
        assignments[i] =
            (PfAssignment){params->children[i]->key, params->children[i]->text, PF_NOWHERE};
    PfScenario *scenario = pf_scenario_new(scenarios->model, assignments, params->n_children,
                                           scenarios->inputs, error);
    if (scenario == NULL)
        pf_error_locate(error, pf_place(result->path, 0));
    return scenario;
}
