/* Which program a job is for, where it may run, and how many of its runs may fail. */
#include "client/compile/job_builder.h"

#include "common/base/message.h"
#include "common/job/failures.h"
#include "worker/external/simulator.h"

enum { MAX_TAGS = 64 };

/* A result's own job has been played already, perhaps by another version. */
static bool check_version(const PfJobBuilder *builder, GError **error)
{
    const PfNode *node = pf_node_get(builder->document, "version");
    if (node == NULL || pf_inputs_are_sealed(builder->inputs))
        return true;
    return pf_node_expect(node, PF_NODE_SCALAR, error) &&
           (pf_model_has_version(builder->model, node->text) ||
            pf_refuse(error, node->place,
                      "the job needs version %s of '%s', and this is version %s", node->text,
                      builder->model->name, builder->model->version));
}

static bool read_tags(PfJobBuilder *builder, GError **error)
{
    const PfNode *list = pf_node_get(builder->document, "tags");
    if (list == NULL)
        return true;
    if (list->kind == PF_NODE_MAP)
        return pf_node_expect(list, PF_NODE_LIST, error);
    for (size_t i = 0; i < pf_node_count(list); i++) {
        if (!pf_node_expect(pf_node_item(list, i), PF_NODE_SCALAR, error))
            return false;
        if (i == MAX_TAGS || pf_node_item(list, i)->text[0] == '\0')
            return pf_refuse(error, list->place, "give 1 to %d tags, as in [linux, gpu]", MAX_TAGS);
        PF_APPEND(builder->job, tags, g_strdup(pf_node_item(list, i)->text));
    }
    return true;
}

static bool read_allowance(PfJobBuilder *builder, GError **error)
{
    const PfNode *node = pf_node_get(builder->document, "max_failures");
    PfAllowance allowance;
    if (node == NULL)
        return true;
    if (!pf_node_expect(node, PF_NODE_SCALAR, error) ||
        !pf_allowance_parse(node->text, node->place, &allowance, error))
        return false;
    builder->job->max_failures = g_strdup(node->text);
    return allowance.runs + allowance.share == 0 || pf_simulator_of(builder->model) != NULL ||
           pf_refuse(error, node->place,
                     "max_failures is for games of your own; no run of '%s' should fail",
                     builder->model->name);
}

bool pf_builder_read_placement(PfJobBuilder *builder, GError **error)
{
    const PfSimulator *simulator = pf_simulator_of(builder->model);
    if (simulator != NULL) {
        builder->job->program = g_strdup(simulator->offer->program);
        builder->job->run_threads = simulator->offer->run_threads;
        builder->job->run_memory = simulator->offer->run_memory;
    }
    return check_version(builder, error) && read_tags(builder, error) &&
           read_allowance(builder, error);
}
