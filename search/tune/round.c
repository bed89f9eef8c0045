#include "search/tune/round.h"

#include "client/compile/purpose.h"

#include "analysis/matrix/matrix.h"

#include <math.h>

#define AXIS "candidate"
#define MISFIT_OF_NO_VALUE 1e6

static PfNode *put(PfNode *map, PfNodeKind kind, const char *key, const char *text)
{
    return pf_node_put(map, pf_node_new(kind, pf_place("tune", 0), key, text));
}

static void append_text(PfNode *list, const char *text)
{
    pf_node_append(list, pf_node_new(PF_NODE_SCALAR, list->place, NULL, text));
}

static void remove_key(PfNode *map, const char *key)
{
    for (size_t i = 0; i < map->n_children; i++) {
        if (g_ascii_strcasecmp(map->children[i]->key, key) == 0) {
            pf_node_free(map->children[i]);
            memmove(&map->children[i], &map->children[i + 1],
                    (--map->n_children - i) * sizeof *map->children);
        }
    }
}

/* The candidates are the last axis, so they win over the job's own and vary fastest. */
static void rewrite_job(PfNode *job, const PfTuneProblem *problem, const GArray *points)
{
    PfNode *sweep = (PfNode *)pf_node_get(job, "sweep");
    for (size_t k = 0; k < problem->knobs->len; k++)
        remove_key(sweep, pf_tune_knob(problem, k)->path);
    PfNode *cases = put(put(sweep, PF_NODE_MAP, AXIS, NULL), PF_NODE_MAP, "cases", NULL);
    for (size_t i = 0; i < points->len; i++) {
        PfNode *one = put(cases, PF_NODE_MAP, pf_number_text((double)i).text, NULL);
        for (size_t k = 0; k < problem->knobs->len; k++)
            put(one, PF_NODE_SCALAR, pf_tune_knob(problem, k)->path,
                pf_number_text(g_array_index(points, PfTunePoint, i).values[k]).text);
    }
    append_text(put(job, PF_NODE_LIST, "paired", NULL), AXIS);
    PfNode *measures = put(job, PF_NODE_LIST, "measures", NULL);
    for (size_t g = 0; g < problem->goals->len; g++)
        append_text(measures, pf_tune_goal(problem, g)->measure);
    remove_key(job, "histograms");
    remove_key(job, "keep_runs");
}

static PfResult *run_job(const PfTuneProblem *problem, PfRunner *runner, const GArray *points,
                         uint32_t runs, uint64_t seed, GError **error)
{
    const PfTuneRequest *request = problem->request;
    g_autoptr(PfNode) job = pf_job_file_read(request->job, request->overrides, error);
    if (job == NULL)
        return NULL;
    rewrite_job(job, problem, points);
    put(job, PF_NODE_SCALAR, "runs", pf_number_text(runs).text);
    put(job, PF_NODE_SCALAR, "seed", pf_number_text((double)seed).text);
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(PfCompiled) compiled = pf_compile(job, inputs, request->models, error);
    return compiled == NULL || !pf_check_purpose(compiled, request->job, error)
               ? NULL
               : pf_runner_run(runner, compiled, request->job, error);
}

static bool read_goal(PfTuneRound *round, const PfResult *result, const PfGoal *goal, size_t index,
                      GError **error)
{
    g_autofree char *element = NULL;
    const PfResultMeasure *measure = pf_result_measure(result, goal->measure, PF_NOWHERE, error);
    if (measure != NULL && measure->n_dimensions > 0)
        element = g_strdup_printf("%s=#%zu", measure->dimensions[0]->name, goal->element);
    const PfViewRequest request = {goal->measure, AXIS, .where = (char *[]){element, NULL}};
    const PfViewRoom room = {round->count, round->count, round->count, .most_panels = 1};
    g_autoptr(PfResultView) view = measure ? pf_view_new(result, &request, room, error) : NULL;
    g_autoptr(PfMatrix) matrix = view != NULL ? pf_matrix_compute(view, error) : NULL;
    for (size_t i = 0; matrix != NULL && i < round->count; i++) {
        round->candidates[i].means[index] = matrix->means[i];
        round->candidates[i].widths[index] = fmax(matrix->ci95s[i], 0);
    }
    return matrix != NULL;
}

/* All candidates are judged by one yardstick, or the noisiest would seem to fit best. */
static void add_misfits(PfTuneRound *round, const PfGoal *goal, size_t index)
{
    double widest = 1e-9 * (fabs(goal->value) + 1e-9);
    for (size_t i = 0; i < round->count; i++)
        widest = fmax(widest, round->candidates[i].widths[index]);
    const double standard_error = hypot(widest, goal->ci95) / 2;
    for (size_t i = 0; i < round->count; i++) {
        const double miss = (round->candidates[i].means[index] - goal->value) / standard_error;
        round->candidates[i].misfit += isnan(miss) ? MISFIT_OF_NO_VALUE : miss * miss;
    }
}

PfTuneRound *pf_tune_round_run(const PfTuneProblem *problem, PfRunner *runner, const GArray *points,
                               uint32_t runs, uint64_t seed, GError **error)
{
    g_autoptr(PfResult) result = run_job(problem, runner, points, runs, seed, error);
    if (result == NULL)
        return NULL;
    g_autoptr(PfTuneRound) round = g_new(PfTuneRound, 1);
    *round = (PfTuneRound){g_new(PfTuneCandidate, points->len), points->len};
    for (size_t i = 0; i < round->count; i++)
        round->candidates[i] = (PfTuneCandidate){g_array_index(points, PfTunePoint, i),
                                                 g_new0(double, problem->goals->len),
                                                 g_new0(double, problem->goals->len), 0};
    for (size_t g = 0; g < problem->goals->len; g++) {
        if (!read_goal(round, result, pf_tune_goal(problem, g), g, error))
            return NULL;
        add_misfits(round, pf_tune_goal(problem, g), g);
    }
    return g_steal_pointer(&round);
}

void pf_tune_round_free(PfTuneRound *round)
{
    if (round == NULL)
        return;
    for (size_t i = 0; i < round->count; i++) {
        g_free(round->candidates[i].means);
        g_free(round->candidates[i].widths);
    }
    g_free(round->candidates);
    g_free(round);
}
