#include "common/result/job_tree.h"

#include "common/input/yaml.h"

PfNode *pf_job_tree(const PfResult *result, GError **error)
{
    g_autoptr(GBytes) text = g_bytes_new_static(result->job, strlen(result->job));
    PfNode *job = pf_yaml_parse(text, result->path, NULL);
    if (job == NULL)
        pf_error_set(error, PF_ERROR_INPUT, pf_place(result->path, 0),
                     "is damaged: its job cannot be read");
    return job;
}

static bool is_generated(const PfNode *axis)
{
    return !pf_node_get(axis, "table") && !pf_node_get(axis, "cases") &&
           !pf_node_get(axis, "ranges");
}

static bool lists_cases(const PfNode *axis)
{
    return axis != NULL && axis->kind == PF_NODE_MAP && !pf_node_get(axis, "to") &&
           !pf_node_get(axis, "scale");
}

static PfColumnRole role_of(const PfResultColumn *column, const PfNode *sweep)
{
    if (g_str_has_prefix(column->name, "observed_"))
        return PF_COLUMN_OBSERVED;
    if (g_str_has_prefix(column->name, "note_"))
        return PF_COLUMN_NOTE;
    if (strchr(column->name, '.') != NULL)
        return PF_COLUMN_PARAMETER;
    if (!g_str_equal(column->long_name, column->name))
        return PF_COLUMN_DESCRIPTOR;
    return is_generated(pf_node_get(sweep, column->dimension->name)) ? PF_COLUMN_NOTE
                                                                     : PF_COLUMN_PARAMETER;
}

bool pf_assign_roles(PfResult *result, GError **error)
{
    g_autoptr(PfNode) job = pf_job_tree(result, error);
    if (job == NULL)
        return false;
    const PfNode *sweep = pf_node_get(job, "sweep");
    for (size_t i = 0; i < result->n_axes; i++) {
        PfResultColumn *axis = result->dimensions->pdata[i];
        axis->lists_cases = lists_cases(pf_node_get(sweep, axis->name));
    }
    for (guint i = 0; i < result->descriptors->len; i++) {
        PfResultColumn *column = result->descriptors->pdata[i];
        column->role = role_of(column, sweep);
    }
    return true;
}
