#include "search/search.h"

#include "analysis/phrase.h"
#include "client/compile/job_builder.h"
#include "client/compile/purpose.h"
#include "common/base/process.h"
#include "common/base/suggest.h"
#include "common/model/change.h"
#include "worker/cell_runner.h"

#include <math.h>

static PfCompiled *compile(PfNode *document, const PfModel *const *models, GError **error)
{
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    return pf_compile(document, inputs, models, error);
}

PfSearch *pf_search_new(const PfNode *document, const PfSearchOptions *options, GError **error)
{
    g_autoptr(PfSearch) search = g_new(PfSearch, 1);
    *search = (PfSearch){*options, .document = pf_node_copy(document)};
    g_autoptr(PfNode) resolved = pf_node_copy(document);
    const PfCompiled *compiled = search->compiled = compile(resolved, options->models, error);
    g_autoptr(PfLoadedJob) loaded =
        compiled != NULL ? pf_loaded_job_of(compiled->model, compiled->job, error) : NULL;
    if (loaded == NULL)
        return NULL;
    search->first_cell = pf_cell_runner_new(loaded);
    const PfThreadState *state =
        pf_cell_runner_seek_cell(search->first_cell, compiled->job, 0, error);
    if (state == NULL)
        return NULL;
    search->scenario = state->cached->scenario;
    return g_steal_pointer(&search);
}

void pf_search_free(PfSearch *search)
{
    if (search == NULL)
        return;
    pf_cell_runner_free(search->first_cell);
    pf_compiled_free(search->compiled);
    pf_node_free(search->document);
    g_free(search);
}

uint32_t pf_search_runs(const PfSearch *search, double usual, uint32_t fewest)
{
    return search->options.has_runs ? search->compiled->layout->runs.max
                                    : (uint32_t)fmax(usual, fewest);
}

const PfMeasure *pf_search_scalar(const PfSearch *search, const char *name, const char *option,
                                  GError **error)
{
    const PfPlace place = pf_place(option, 0);
    const PfMeasure *measure =
        pf_builder_measure(search->scenario->description, name, place, error);
    if (measure == NULL || pf_measure_is_scalar(measure))
        return measure;
    pf_refuse(error, place, "'%s' has several values a run; name a measure that has one", name);
    return NULL;
}

static bool is_swept(const PfRecipe *recipe, const char *path)
{
    for (size_t a = 0; a < recipe->n_axes; a++)
        for (size_t c = 0; !recipe->axes[a]->scales && c < recipe->axes[a]->n_columns; c++) {
            const PfColumn *column = recipe->axes[a]->columns[c];
            if (column->operation == PF_OPERATION__SET && g_str_equal(column->path, path))
                return true;
        }
    return false;
}

static double value_of(const PfScenario *scenario, int index)
{
    const int inherited = pf_change_inherited(scenario->setup, index);
    return isnan(scenario->values[index]) && inherited >= 0 ? value_of(scenario, inherited)
                                                            : scenario->values[index];
}

static void add_once(GArray *found, PfSearchParameter added)
{
    for (guint i = 0; i < found->len; i++)
        if (g_array_index(found, PfSearchParameter, i).parameter == added.parameter)
            return;
    g_array_append_val(found, added);
}

bool pf_search_match(const PfSearch *search, const char *pattern, GArray *found, GError **error)
{
    const PfScenario *scenario = search->scenario;
    const bool is_exact = strpbrk(pattern, "*?") == NULL;
    g_autofree char *lower = g_ascii_strdown(pattern, -1);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    size_t n_matched = 0, n_swept = 0;
    for (int i = 0; i < (int)scenario->description->n_parameters; i++) {
        const PfParameter *parameter = scenario->description->parameters[i];
        g_autofree char *path = g_ascii_strdown(parameter->path, -1);
        if (parameter->kind > PF_KIND__INTEGER)
            continue;
        g_ptr_array_add(known, parameter->path);
        if (!g_pattern_match_simple(lower, path) || (!is_exact && isnan(scenario->values[i])))
            continue;
        const PfSearchParameter match = {parameter, value_of(scenario, i),
                                         is_swept(search->compiled->job->recipe, parameter->path)};
        if (match.is_swept && !is_exact) {
            n_swept++;
            continue;
        }
        n_matched++;
        add_once(found, match);
    }
    if (n_swept > 0 && !search->options.quiet)
        pf_remark("Left out: %zu of the parameters that match '%s', since an axis sets them.",
                  n_swept, pattern);
    const PfPlace place = pf_place("--vary", 0);
    if (n_matched == 0 && is_exact)
        return pf_refuse_unknown(error, place, "numeric parameter", pattern, pf_name_list(known));
    return n_matched > 0 ||
           pf_refuse(
               error, place,
               "'%s' matches no number that is free to vary; `playfarm describe %s` lists them",
               pattern, search->options.name);
}

static PfNode *put(PfNode *map, PfNodeKind kind, const char *key, const char *text)
{
    return pf_node_put(map, pf_node_new(kind, pf_place("--vary", 0), key, text));
}

static void append_text(PfNode *list, const char *text)
{
    pf_node_append(list, pf_node_new(PF_NODE_SCALAR, list->place, NULL, text));
}

PfNode *pf_candidates_new(void)
{
    return pf_node_new(PF_NODE_MAP, pf_place("--vary", 0), "cases", NULL);
}

PfNode *pf_candidates_add(PfNode *candidates)
{
    const PfNumberText label = pf_number_text((double)candidates->n_children + 1);
    return pf_node_append(candidates,
                          pf_node_new(PF_NODE_MAP, candidates->place, label.text, NULL));
}

void pf_candidate_set(PfNode *candidate, const char *path, const char *text)
{
    put(candidate, PF_NODE_SCALAR, path, text);
}

static void add_candidates(PfNode *job, const PfRecipe *recipe, const PfNode *candidates)
{
    PfNode *axis = put((PfNode *)pf_node_get(job, "sweep"), PF_NODE_MAP, PF_CANDIDATE_AXIS, NULL);
    pf_node_append(axis, pf_node_copy(candidates));
    PfNode *paired = put(job, PF_NODE_LIST, "paired", NULL);
    for (size_t a = 0; a < recipe->n_axes; a++)
        if (recipe->axes[a]->paired)
            append_text(paired, recipe->axes[a]->name);
    append_text(paired, PF_CANDIDATE_AXIS);
}

PfCompiled *pf_search_compile(const PfSearch *search, const PfNode *candidates,
                              const char *const *measures, GError **error)
{
    g_autoptr(PfNode) job = pf_node_copy(search->document);
    if (candidates != NULL)
        add_candidates(job, search->compiled->job->recipe, candidates);
    PfNode *wanted = put(job, PF_NODE_LIST, "measures", NULL);
    for (; *measures != NULL; measures++)
        append_text(wanted, *measures);
    put(job, PF_NODE_SCALAR, "runs", "1");
    pf_node_remove(job, "histograms");
    g_autoptr(PfCompiled) compiled = compile(job, search->options.models, error);
    return compiled != NULL && pf_check_purpose(compiled, search->options.name, error)
               ? g_steal_pointer(&compiled)
               : NULL;
}

PfResult *pf_search_play(PfSearch *search, PfCompiled *round, uint32_t runs, bool keep_runs,
                         GError **error)
{
    PfRecipe *recipe = round->job->recipe;
    recipe->seed = pf_hash_pair(search->compiled->job->recipe->seed, search->n_rounds++) >> 16;
    recipe->min_runs = recipe->max_runs = runs;
    recipe->keep_runs = keep_runs;
    pf_layout_free(round->layout);
    round->layout = pf_job_layout(round->job, error);
    if (round->layout == NULL)
        return NULL;
    search->n_runs += round->layout->n_cells * runs;
    g_autofree char *cells = pf_phrase_count(round->layout->n_cells, "cell");
    if (!search->options.quiet)
        pf_remark("round %u: %s at %s runs", search->n_rounds, cells, pf_count_text(runs).text);
    return pf_runner_run(search->options.runner, round, search->options.name, error);
}
