#include "cli/commands.h"

#include "analysis/compare/diff.h"
#include "analysis/draw/canvas.h"
#include "analysis/json.h"
#include "cli/tools.h"
#include "cli/view_options.h"
#include "cli/worker_options.h"

enum { TOP_FOR_PEOPLE = 5, TOP_OF_ONE_MEASURE = 20, TOP_FOR_SCRIPTS = 10000 };

static char *picture;
static char **limits;
static int top = -1;
static gboolean as_json, allow_partial, replay, no_replay;

static const GOptionEntry options[] = {
    {"fail-over", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &limits,
     "Exit with 1 if a cell really changed by more than this, or could not be checked",
     "MEASURE=DELTA"},
    {"allow-partial", 0, 0, G_OPTION_ARG_NONE, &allow_partial,
     "With --fail-over: pass cells that one side lacks, or that have too few runs", NULL},
    {"measure", 'm', 0, G_OPTION_ARG_FILENAME, &pf_view_request.measure,
     "Compare only this measure, which may be a heatmap", "NAME"},
    {"replay", 0, 0, G_OPTION_ARG_NONE, &replay,
     "Play differing cells again to pair their runs, however long it takes", NULL},
    {"no-replay", 0, 0, G_OPTION_ARG_NONE, &no_replay, "Pair only runs that were kept", NULL},
    {"top", 0, 0, G_OPTION_ARG_INT, &top, "List the N largest changes of each measure", "N"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print JSON, for scripts", NULL},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &picture, "Also draw the change, as .png or .svg",
     "FILE"},
    {0},
};

static size_t most_listed(void)
{
    if (top >= 0)
        return (size_t)top;
    return as_json                   ? TOP_FOR_SCRIPTS
           : pf_view_request.measure ? TOP_OF_ONE_MEASURE
                                     : TOP_FOR_PEOPLE;
}

/** Whether @own holds logs, and @other a simulation on a level. */
static bool can_liken(const PfResult *own, const PfResult *other)
{
    const PfModelTools *theirs = pf_tools_of(pf_model_tools, other->model);
    return pf_tools_of(pf_model_tools, own->model)->liken != NULL && theirs->liken == NULL &&
           theirs->model != NULL && theirs->model->level != NULL && limits == NULL &&
           pf_view_request.measure == NULL;
}

static bool liken(const PfResult *own, const PfResult *other, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    json_t *scores = pf_tools_of(pf_model_tools, own->model)
                         ->liken(own, other, pf_tools_of(pf_model_tools, other->model)->model,
                                 picture, text, error);
    if (scores != NULL && as_json)
        pf_json_print(stdout, json_incref(scores));
    else if (scores != NULL)
        fputs(text->str, stdout);
    const bool is_done = scores != NULL;
    json_decref(scores);
    return is_done;
}

static bool run(char **operands, GError **error)
{
    if (picture != NULL && !pf_canvas_check_name(picture, error))
        return false;
    g_autoptr(PfResult) before = pf_result_open(operands[0], error);
    g_autoptr(PfResult) after = before != NULL ? pf_result_open(operands[1], error) : NULL;
    const PfModel *const *models = after != NULL ? pf_offered_models(error) : NULL;
    if (models == NULL)
        return false;
    if (can_liken(before, after) || can_liken(after, before))
        return can_liken(before, after) ? liken(before, after, error) : liken(after, before, error);
    const PfDiffRequest request = {
        pf_view_request, limits, most_listed(),
        allow_partial,   models, no_replay ? 0 : replay ? INFINITY : PF_DIFF_REPLAY_SECONDS};
    g_autoptr(PfDiff) diff = pf_diff_compute(before, after, &request, error);
    if (diff == NULL || (picture != NULL && !pf_diff_plot(diff, picture, error)))
        return false;
    if (as_json)
        pf_json_print(stdout, pf_diff_json(diff));
    else
        pf_diff_print(stdout, diff);
    return pf_diff_check_limits(diff, error);
}

const PfCommand pf_diff_command = {
    .name = "diff",
    .operands = "BEFORE AFTER",
    .summary = "List what really changed between two results, or score one's likeness to logs.",
    .example = "playfarm diff monday.h5 tuesday.h5 --fail-over difficulty=0.2 -o change.png",
    .min_operands = 2,
    .max_operands = 2,
    .options = {options, pf_view_options, pf_simulator_options, pf_force_options},
    .run = run,
};
