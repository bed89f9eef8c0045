#include "analysis/job_tree.h"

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
