/* Rewrites the sweep, so that the merged result can be replayed like any other. */
#include "analysis/merge/parts.h"

#include "client/playback.h"
#include "common/input/yaml.h"

#include <math.h>

static PfNode *add_node(PfNode *parent, PfNodeKind kind, const char *key, const char *text)
{
    return pf_node_append(parent, pf_node_new(kind, PF_NOWHERE, key, text));
}

static PfNode *list_of(const PfResultColumn *axis, const char *key)
{
    PfNode *list = pf_node_new(PF_NODE_LIST, PF_NOWHERE, key, NULL);
    PfNumberText buffer;
    for (size_t i = 0; i < axis->length; i++)
        add_node(list, PF_NODE_SCALAR, NULL, pf_result_column_text(axis, i, &buffer));
    return list;
}

/** Writes exactly what the case sets, since that decides its random streams. */
static void spell_out_case(PfNode *settings, const PfJob *job, size_t axis, size_t position)
{
    const PfAxis *header = job->recipe->axes[axis];
    const double *row = pf_job_row(job, axis, position);
    for (size_t i = 0; i < header->n_columns; i++) {
        const PfColumn *column = header->columns[i];
        if (!isnan(row[i]))
            add_node(settings, PF_NODE_SCALAR, column->path,
                     column->n_texts > 0 ? column->texts[(size_t)row[i]]
                                         : pf_number_text(row[i]).text);
    }
}

static PfNode *cases_of(const PfParts *parts, size_t axis, const char *key, GError **error)
{
    const PfJoint *joint = parts->joints->pdata[axis];
    g_autoptr(PfNode) node = pf_node_new(PF_NODE_MAP, PF_NOWHERE, key, NULL);
    PfNode *cases = add_node(node, PF_NODE_MAP, "cases", NULL);
    PfNumberText buffer;
    for (size_t i = 0; i < joint->column.length; i++)
        add_node(cases, PF_NODE_MAP, pf_result_column_text(&joint->column, i, &buffer), NULL);

    for (size_t part = 0; part < parts->count; part++) {
        g_autoptr(PfPlayback) playback =
            pf_playback_open(parts->results[part], parts->models, error);
        if (playback == NULL)
            return NULL;
        for (size_t i = 0; i < joint->parts[part]->length; i++) {
            PfNode *settings = cases->children[joint->places[part][i]];
            if (settings->n_children == 0)
                spell_out_case(settings, pf_playback_job(playback)->job, axis, i);
        }
    }
    return g_steal_pointer(&node);
}

static PfNode *joined_axis(const PfParts *parts, size_t axis, GError **error)
{
    const PfJoint *joint = parts->joints->pdata[axis];
    const PfNode *first = pf_parts_axis_node(parts, 0, axis);
    if (pf_joint_equals_part(joint, 0))
        return pf_node_copy(first);
    if (pf_node_get(first, "scale") != NULL) {
        PfNode *node = pf_node_copy(first);
        pf_node_put(node, list_of(&joint->column, "by"));
        return node;
    }
    return joint->column.lists_cases ? cases_of(parts, axis, first->key, error)
                                     : list_of(&joint->column, first->key);
}

static size_t count_nodes(const PfNode *node)
{
    size_t count = 1 + (node->key != NULL);
    for (size_t i = 0; i < node->n_children; i++)
        count += count_nodes(node->children[i]);
    return count;
}

/* Any run of any part must lie within the job, and readers must know if some part stopped early. */
static void join_runs(PfNode *job, const PfParts *parts)
{
    double most = 0;
    for (size_t part = 0; part < parts->count; part++) {
        const PfNode *own = pf_node_get(parts->jobs[part], "runs");
        most = fmax(most, pf_parts_most_runs(parts, part));
        if (own != NULL && own->kind == PF_NODE_MAP)
            pf_node_put(job, pf_node_copy(own));
    }
    PfNode *runs = (PfNode *)pf_node_get(job, "runs");
    const bool stops = runs != NULL && runs->kind == PF_NODE_MAP;
    pf_node_put(stops ? runs : job, pf_node_new(PF_NODE_SCALAR, PF_NOWHERE, stops ? "max" : "runs",
                                                pf_number_text(most).text));
}

char *pf_parts_job(const PfParts *parts, GError **error)
{
    g_autoptr(PfNode) job = pf_node_copy(parts->jobs[0]);
    for (size_t axis = 0; axis < parts->results[0]->n_axes; axis++) {
        PfNode *node = joined_axis(parts, axis, error);
        if (node == NULL)
            return NULL;
        pf_node_put((PfNode *)pf_node_get(job, "sweep"), node);
    }
    join_runs(job, parts);
    if (count_nodes(job) > PF_YAML_MAX_NODES) {
        pf_error_set(
            error, PF_ERROR_INPUT, PF_NOWHERE,
            "the joined axes are too long to list in one job; split jobs along a shorter axis");
        return NULL;
    }
    return pf_yaml_format(job);
}
