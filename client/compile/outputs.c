#include "client/compile/job_builder.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "common/job/layout.h"

#include <math.h>

static uint32_t add_dimension(PfDescription *outputs, const PfDimension *dimension)
{
    const int index = pf_description_find_dimension(outputs, dimension->name);
    if (index >= 0)
        return (uint32_t)index;
    PF_APPEND(outputs, dimensions, pf_message_copy(dimension));
    return (uint32_t)outputs->n_dimensions - 1;
}

/* Returns the job's own copy of the model's @measure, which it adds if need be. */
static PfMeasure *add_measure(PfJobBuilder *builder, const PfMeasure *measure)
{
    PfDescription *outputs = builder->job->recipe->outputs;
    const int index = pf_description_find_measure(outputs, measure->name);
    if (index >= 0)
        return outputs->measures[index];
    PfMeasure *own = pf_message_copy(measure);
    for (size_t d = 0; d < own->n_dimensions; d++)
        own->dimensions[d] =
            add_dimension(outputs, builder->description->dimensions[measure->dimensions[d]]);
    PF_APPEND(outputs, measures, own);
    const int ranking = pf_description_find_measure(builder->description, measure->best_by);
    if (ranking >= 0)
        add_measure(builder, builder->description->measures[ranking]);
    return own;
}

static PfMeasure *want_measure(PfJobBuilder *builder, const char *name, PfPlace place,
                               GError **error)
{
    const PfMeasure *measure = pf_builder_measure(builder->description, name, place, error);
    if (measure != NULL && pf_measure_size(builder->description, measure) == 0) {
        pf_refuse(error, place, "'%s' would hold no values in this job; leave it out", name);
        return NULL;
    }
    return measure == NULL ? NULL : add_measure(builder, measure);
}

static bool read_measures(PfJobBuilder *builder, GError **error)
{
    const PfNode *list = pf_node_get(builder->document, "measures");
    const PfDescription *description = builder->description;
    if (list == NULL) {
        for (size_t i = 0; i < description->n_measures; i++)
            if (pf_measure_size(description, description->measures[i]) > 0)
                add_measure(builder, description->measures[i]);
        return true;
    }
    if (list->kind == PF_NODE_MAP)
        return pf_node_expect(list, PF_NODE_LIST, error);
    if (pf_node_count(list) == 0)
        return pf_refuse(error, list->place, "measures is empty; remove it to get them all");
    for (size_t i = 0; i < pf_node_count(list); i++) {
        const PfNode *item = pf_node_item(list, i);
        if (!pf_node_expect(item, PF_NODE_SCALAR, error) ||
            !want_measure(builder, item->text, item->place, error))
            return false;
    }
    return true;
}

static bool read_histogram(PfJobBuilder *builder, const PfNode *node, GError **error)
{
    PfMeasure *measure = want_measure(builder, node->key, node->place, error);
    if (measure == NULL)
        return false;
    if (!pf_measure_is_scalar(measure))
        return pf_refuse(error, node->place,
                         "'%s' has several values a run, so it has no histogram", measure->name);
    PfHistogram *histogram = measure->histogram = pf_message_new(&pf_histogram__descriptor);
    int64_t bins = 20;
    if (!pf_node_check_keys(node, (const char *[]){"from", "to", "bins", NULL}, error) ||
        !pf_node_require(node, "from", error) || !pf_node_require(node, "to", error) ||
        !pf_node_number(pf_node_get(node, "from"), -1e300, 1e300, &histogram->from, error) ||
        !pf_node_number(pf_node_get(node, "to"), -1e300, 1e300, &histogram->to, error) ||
        !pf_node_integer(pf_node_get(node, "bins"), 1, PF_MAX_BINS, &bins, error))
        return false;
    histogram->bins = (uint32_t)bins;
    return histogram->from < histogram->to ||
           pf_refuse(error, node->place, "the histogram's 'from' must be less than its 'to'");
}

static bool read_range(PfJobBuilder *builder, const PfNode *node, GError **error)
{
    PfMeasure *measure = want_measure(builder, node->key, node->place, error);
    if (measure == NULL)
        return false;
    if (measure->grid || pf_measure_keeps_best(measure))
        return pf_refuse(error, node->place, "'%s' is a grid, which has no interval", node->key);
    if (node->kind != PF_NODE_LIST || node->n_children != 2)
        return pf_refuse(error, node->place, "write the range of '%s' as [LOW, HIGH]", node->key);
    measure->bounded_by_cell = false;
    return pf_node_number(node->children[0], -1e300, 1e300, &measure->min, error) &&
           pf_node_number(node->children[1], -1e300, 1e300, &measure->max, error) &&
           (measure->min < measure->max ||
            pf_refuse(error, node->place, "the range of '%s' must go from low to high", node->key));
}

static bool read_target(PfJobBuilder *builder, const PfNode *node, GError **error)
{
    PfMeasure *measure = want_measure(builder, node->key, node->place, error);
    if (measure == NULL || !pf_node_number(node, -INFINITY, INFINITY, &measure->ci95, error))
        return false;
    if (measure->grid || pf_measure_keeps_best(measure))
        return pf_refuse(error, node->place, "'%s' is a grid, which has no interval", node->key);
    return measure->ci95 > 0 ||
           pf_refuse(error, node->place, "the half-width for '%s' must be above 0", node->key);
}

/* Reads each entry of an optional map. */
static bool read_each(PfJobBuilder *builder, const PfNode *map,
                      bool (*read)(PfJobBuilder *, const PfNode *, GError **), GError **error)
{
    if (map != NULL && !pf_node_expect(map, PF_NODE_MAP, error))
        return false;
    for (size_t i = 0; map != NULL && i < map->n_children; i++)
        if (!read(builder, map->children[i], error))
            return false;
    return true;
}

static bool read_stopping(PfJobBuilder *builder, const PfNode *runs, int64_t *min, int64_t *max,
                          GError **error)
{
    const PfNode *targets = pf_node_get(runs, "ci95");
    if (!pf_node_check_keys(runs, (const char *[]){"min", "max", "ci95", NULL}, error) ||
        !pf_node_require(runs, "max", error) || !pf_node_require(runs, "ci95", error) ||
        !pf_node_integer(pf_node_get(runs, "max"), 1, PF_MAX_RUNS, max, error))
        return false;
    *min = MIN(64, *max);
    if (!pf_node_integer(pf_node_get(runs, "min"), 1, *max, min, error) ||
        !read_each(builder, targets, read_target, error))
        return false;
    return targets->n_children > 0 ||
           pf_refuse(error, targets->place, "ci95 is empty; give MEASURE: HALF-WIDTH");
}

/* Without a range, stopping would favour the cells that have not met their rare runs yet. */
static bool may_stop_early(const PfDescription *outputs, uint64_t max)
{
    for (size_t i = 0; i < outputs->n_measures; i++) {
        const PfMeasure *measure = outputs->measures[i];
        if (measure->ci95 > 0 && !pf_measure_has_range(measure)) {
            pf_caution("'%s' has no range, so every cell plays all %s runs; to stop early, add "
                       "'ranges: {%s: [LOW, HIGH]}'",
                       measure->name, pf_count_text(max).text, measure->name);
            return false;
        }
    }
    return true;
}

static bool read_runs(PfJobBuilder *builder, GError **error)
{
    const PfNode *runs = pf_node_get(builder->document, "runs");
    int64_t min = 0, max = 0;
    if (runs->kind == PF_NODE_MAP ? !read_stopping(builder, runs, &min, &max, error)
                                  : !pf_node_integer(runs, 1, PF_MAX_RUNS, &max, error))
        return false;
    PfRecipe *recipe = builder->job->recipe;
    recipe->min_runs =
        (uint32_t)(min > 0 && min < max && may_stop_early(recipe->outputs, (uint64_t)max) ? min
                                                                                          : max);
    recipe->max_runs = (uint32_t)max;
    return true;
}

bool pf_builder_choose_outputs(PfJobBuilder *builder, GError **error)
{
    PfRecipe *recipe = builder->job->recipe;
    recipe->outputs = pf_message_new(&pf_description__descriptor);
    bool keep_runs = false;
    int64_t seed = 0;
    if (!read_measures(builder, error) ||
        !read_each(builder, pf_node_get(builder->document, "ranges"), read_range, error) ||
        !read_runs(builder, error) ||
        !read_each(builder, pf_node_get(builder->document, "histograms"), read_histogram, error) ||
        !pf_node_flag(pf_node_get(builder->document, "keep_runs"), &keep_runs, error) ||
        !pf_node_integer(pf_node_get(builder->document, "seed"), 0, INT64_MAX, &seed, error))
        return false;
    recipe->keep_runs = keep_runs;
    recipe->seed = (uint64_t)seed;
    return true;
}
