#include "search/tune/problem.h"

#include "client/compile/job_builder.h"
#include "client/introspect.h"
#include "common/base/suggest.h"
#include "common/result/reader.h"

#include <math.h>

/* Runs for each candidate, over all the job's cells, unless --runs says otherwise. */
enum { USUAL_RUNS = 4096, USUAL_RUNS_TO_MATCH = 512, FEWEST_RUNS_PER_CELL = 4 };

static void clear_knob(void *knob)
{
    g_free(((PfKnob *)knob)->path);
}

static void clear_goal(void *goal)
{
    g_free(((PfGoal *)goal)->measure);
    g_free(((PfGoal *)goal)->name);
}

void pf_tune_problem_free(PfTuneProblem *problem)
{
    if (problem == NULL)
        return;
    g_array_unref(problem->knobs);
    g_array_unref(problem->goals);
    g_free(problem);
}

static const PfParameter *find_number(const PfScenario *scenario, const char *path, PfPlace place,
                                      GError **error)
{
    const PfDescription *description = scenario->description;
    const int index = pf_setup_find(scenario->setup, path);
    if (index >= 0 && description->parameters[index]->kind <= PF_KIND__INTEGER)
        return description->parameters[index];
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t i = 0; i < description->n_parameters; i++)
        if (description->parameters[i]->kind <= PF_KIND__INTEGER)
            g_ptr_array_add(known, description->parameters[i]->path);
    pf_refuse_unknown(error, place, "numeric parameter", path, pf_name_list(known));
    return NULL;
}

static bool add_knob(PfTuneProblem *problem, const PfScenario *scenario, const char *text,
                     GError **error)
{
    const PfPlace place = pf_place("--vary", 0);
    g_auto(GStrv) parts = g_regex_split_simple("\\s*[=:]\\s*", text, G_REGEX_RAW, 0);
    if (g_strv_length(parts) != 3)
        return pf_refuse(error, place, "'%s' must have the form PATH=LOW:HIGH", text);
    const PfParameter *parameter = find_number(scenario, parts[0], place, error);
    PfKnob knob = {0};
    if (parameter == NULL || !pf_parameter_parse(parameter, parts[1], place, &knob.low, error) ||
        !pf_parameter_parse(parameter, parts[2], place, &knob.high, error))
        return false;
    if (knob.low >= knob.high)
        return pf_refuse(error, place, "in '%s', LOW must be less than HIGH", text);
    for (size_t i = 0; i < problem->knobs->len; i++)
        if (g_str_equal(pf_tune_knob(problem, i)->path, parameter->path))
            return pf_refuse(error, place, "%s is given twice", parameter->path);
    knob.path = g_strdup(parameter->path);
    knob.whole = parameter->kind == PF_KIND__INTEGER;
    g_array_append_val(problem->knobs, knob);
    return true;
}

/* The labels of a vector along one dimension, NULL-terminated; none for any other measure. */
static const char **labels_of(const PfDescription *description, const PfMeasure *measure)
{
    const PfDimension *dimension = measure->n_dimensions == 1 && !measure->grid
                                       ? description->dimensions[measure->dimensions[0]]
                                       : NULL;
    const size_t count = dimension == NULL ? 0 : dimension->n_labels;
    const char **labels = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        labels[i] = dimension->labels[i];
    return labels;
}

/* @label is NULL for a scalar. Returns false if @measure has no such value. */
static bool add_goal(PfTuneProblem *problem, const PfDescription *description,
                     const PfMeasure *measure, const char *label, PfGoal goal)
{
    g_autofree const char **labels = labels_of(description, measure);
    const int element = label == NULL ? 0 : pf_name_index(label, labels);
    if (element < 0 || (label == NULL && !pf_measure_is_scalar(measure)))
        return false;
    goal.measure = g_strdup(measure->name);
    goal.element = (size_t)element;
    goal.name = label == NULL ? g_strdup(measure->name)
                              : g_strdup_printf("%s[%s]", measure->name, labels[element]);
    g_array_append_val(problem->goals, goal);
    return true;
}

static bool add_target(PfTuneProblem *problem, const PfDescription *description, const char *text,
                       GError **error)
{
    const PfPlace place = pf_place("--target", 0);
    g_auto(GStrv) parts = g_regex_split_simple(
        "^\\s*([^=[\\s]+)(?:\\[(.+)\\])?\\s*=\\s*(\\S+)\\s*$", text, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return pf_refuse(error, place, "'%s' must have the form MEASURE=VALUE", text);
    const PfMeasure *measure = pf_builder_measure(description, parts[1], place, error);
    PfGoal goal = {0};
    if (measure == NULL || !pf_text_number(parts[3], measure->name, place, &goal.value, error))
        return false;
    const char *label = parts[2][0] == '\0' ? NULL : parts[2];
    if (add_goal(problem, description, measure, label, goal))
        return true;
    g_autofree const char **labels = labels_of(description, measure);
    if (label != NULL)
        return pf_refuse_unknown(error, place, "label", label, labels);
    return pf_refuse(error, place, "'%s' has several values; aim at a scalar, or at MEASURE[LABEL]",
                     measure->name);
}

static bool add_observed(PfTuneProblem *problem, const PfDescription *description,
                         const PfResult *logs, const PfResultMeasure *observed, GError **error)
{
    const int index = pf_description_find_measure(description, observed->name);
    const bool is_labelled = observed->n_dimensions == 1 && observed->dimensions[0]->is_text;
    if (index < 0 || !(observed->kind == PF_RESULT_SCALAR || is_labelled))
        return true;
    /* A time that only some players have is too thinly observed, entity by entity. */
    if (is_labelled && description->measures[index]->optional)
        return true;
    g_autofree double *means = g_new(double, observed->size),
                      *widths = g_new(double, observed->size);
    if (!pf_result_read(logs, observed->name, "", 0, 1, means, error) ||
        !pf_result_read(logs, observed->name, "_ci95", 0, 1, widths, error))
        return false;
    for (size_t i = 0; i < observed->size; i++)
        if (isfinite(means[i]) && widths[i] > 0)
            add_goal(problem, description, description->measures[index],
                     is_labelled ? observed->dimensions[0]->labels[i] : NULL,
                     (PfGoal){.value = means[i], .ci95 = widths[i]});
    return true;
}

static bool add_logs(PfTuneProblem *problem, const PfDescription *description, GError **error)
{
    const PfPlace place = pf_place(problem->request->match, 0);
    g_autoptr(PfResult) logs = pf_result_open(place.file, error);
    if (logs == NULL)
        return false;
    if (logs->n_cells != 1)
        return pf_refuse(error, place, "--match needs a result of one cell, as 'import' makes");
    const guint before = problem->goals->len;
    for (size_t i = 0; i < logs->n_measures; i++)
        if (!add_observed(problem, description, logs, &logs->measures[i], error))
            return false;
    return problem->goals->len > before ||
           pf_refuse(error, place, "this shares no measure with the job's model");
}

static bool read_request(PfTuneProblem *problem, const PfThreadState *state, GError **error)
{
    const PfTuneRequest *request = problem->request;
    const PfScenario *scenario = state->cached->scenario;
    const PfLayout *layout = pf_loaded_job_layout(state->loaded);
    const uint64_t usual = request->match != NULL ? USUAL_RUNS_TO_MATCH : USUAL_RUNS;
    problem->seed = layout->recipe->seed;
    problem->runs = request->overrides->runs != NULL
                        ? layout->runs.max
                        : (uint32_t)MAX(usual / layout->n_cells, FEWEST_RUNS_PER_CELL);
    for (char **text = request->vary; *text != NULL; text++)
        if (!add_knob(problem, scenario, *text, error))
            return false;
    for (char **text = request->targets; text != NULL && *text != NULL; text++)
        if (!add_target(problem, scenario->description, *text, error))
            return false;
    return request->match == NULL || add_logs(problem, scenario->description, error);
}

PfTuneProblem *pf_tune_problem_new(const PfTuneRequest *request, GError **error)
{
    if (request->vary == NULL || g_strv_length(request->vary) > PF_TUNE_MAX_KNOBS ||
        (request->targets == NULL && request->match == NULL)) {
        pf_refuse(error, PF_NOWHERE,
                  "give --vary PATH=LOW:HIGH for 1 to %d parameters, and --target MEASURE=VALUE or "
                  "--match LOGS.h5",
                  PF_TUNE_MAX_KNOBS);
        return NULL;
    }
    g_autoptr(PfTuneProblem) problem = g_new(PfTuneProblem, 1);
    *problem = (PfTuneProblem){.request = request,
                               .knobs = g_array_new(FALSE, FALSE, sizeof(PfKnob)),
                               .goals = g_array_new(FALSE, FALSE, sizeof(PfGoal))};
    g_array_set_clear_func(problem->knobs, clear_knob);
    g_array_set_clear_func(problem->goals, clear_goal);
    const PfThreadState *state;
    g_autoptr(PfCellRunner) runner =
        pf_introspect(request->job, request->overrides, request->models, &state, error);
    return runner != NULL && read_request(problem, state, error) ? g_steal_pointer(&problem) : NULL;
}
