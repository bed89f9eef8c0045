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

bool pf_assign_roles(PfResult *result, GError **error)
{
    g_autoptr(PfNode) job = NULL;
    for (guint i = 0; i < result->descriptors->len; i++) {
        PfResultColumn *column = result->descriptors->pdata[i];
        if (g_str_has_prefix(column->name, "observed_")) {
            column->role = PF_COLUMN_OBSERVED;
        } else if (g_str_has_prefix(column->name, "note_")) {
            column->role = PF_COLUMN_NOTE;
        } else if (strchr(column->name, '.') != NULL) {
            column->role = PF_COLUMN_PARAMETER;
        } else if (!g_str_equal(column->long_name, column->name)) {
            column->role = PF_COLUMN_DESCRIPTOR;
        } else {
            job = job != NULL ? job : pf_job_tree(result, error);
            if (job == NULL)
                return false;
            const PfNode *axis = pf_node_get(pf_node_get(job, "sweep"), column->dimension->name);
            column->role = is_generated(axis) ? PF_COLUMN_NOTE : PF_COLUMN_PARAMETER;
        }
    }
    return true;
}
