#include "search/tune/problem.h"

#include "search/tune/goals.h"

#include <math.h>

/* Runs for each candidate and goal, over its cells, unless --runs says otherwise. */
enum { USUAL_RUNS = 4096, USUAL_RUNS_TO_MATCH = 512, FEWEST_RUNS_PER_CELL = 8 };

static char **split_range(const char *text)
{
    return g_regex_split_simple("\\s*[=:]\\s*", text, G_REGEX_RAW, 0);
}

void pf_tune_drop_axes(PfNode *document, const PfTuneRequest *request)
{
    for (char **text = request->vary; text != NULL && *text != NULL; text++) {
        g_auto(GStrv) parts = split_range(*text);
        if (parts[0] != NULL)
            pf_node_remove((PfNode *)pf_node_get(document, "sweep"), parts[0]);
    }
}

/** "80%" is of the job's own value, and stops at the parameter's limits. */
static bool read_end(PfSearchParameter found, const char *text, double *end, GError **error)
{
    const PfPlace place = pf_place("--vary", 0);
    const PfParameter *parameter = found.parameter;
    if (!g_str_has_suffix(text, "%"))
        return pf_parameter_parse(parameter, text, place, end, error);
    g_autofree char *digits = g_strndup(text, strlen(text) - 1);
    if (!pf_text_number(g_strstrip(digits), "a percentage", place, end, error))
        return false;
    *end = found.value * *end / 100;
    *end = parameter->kind == PF_KIND__INTEGER ? round(*end) : *end;
    *end = parameter->min < parameter->max ? CLAMP(*end, parameter->min, parameter->max) : *end;
    return !isnan(*end) ||
           pf_refuse(error, place, "%s is not set, so give it a range in numbers", parameter->path);
}

static bool add_parameter(PfTuneProblem *problem, PfSearchParameter found, char **parts,
                          GError **error)
{
    const PfPlace place = pf_place("--vary", 0);
    const char *low = parts[1] != NULL ? parts[1] : "50%",
               *high = parts[1] != NULL ? parts[2] : "200%";
    PfTuneParameter added = {found.parameter->path, .own = found.value,
                             .whole = found.parameter->kind == PF_KIND__INTEGER};
    if (!read_end(found, low, &added.low, error) || !read_end(found, high, &added.high, error))
        return false;
    const bool is_relative = g_str_has_suffix(low, "%") && g_str_has_suffix(high, "%");
    if (is_relative && found.value < 0)
        added =
            (PfTuneParameter){added.path, added.high, added.low, added.own, .whole = added.whole};
    if (is_relative && added.low == added.high && strpbrk(parts[0], "*?") != NULL)
        return true; /* No percentage moves a zero. */
    if (added.low >= added.high)
        return pf_refuse(
            error, place, "%s would go from %s to %s; give PATH=LOW:HIGH, with LOW less than HIGH",
            added.path, pf_number_text(added.low).text, pf_number_text(added.high).text);
    for (size_t i = 0; i < problem->n_parameters; i++)
        if (problem->parameters[i].path == added.path)
            return pf_refuse(error, place, "%s is given twice", added.path);
    if (problem->n_parameters == PF_TUNE_MAX_PARAMETERS)
        return pf_refuse(error, place, "more than %d parameters match; vary fewer",
                         PF_TUNE_MAX_PARAMETERS);
    const double middle = (added.low + added.high) / 2;
    added.start = isnan(added.own) ? (added.whole ? round(middle) : middle)
                                   : CLAMP(added.own, added.low, added.high);
    problem->parameters[problem->n_parameters++] = added;
    return true;
}

static bool add_pattern(PfTuneProblem *problem, const char *text, GError **error)
{
    g_auto(GStrv) parts = split_range(text);
    if (g_strv_length(parts) != 1 && g_strv_length(parts) != 3)
        return pf_refuse(error, pf_place("--vary", 0), "'%s' must have the form PATH=LOW:HIGH",
                         text);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(PfSearchParameter));
    if (!pf_search_match(problem->search, parts[0], found, error))
        return false;
    for (guint i = 0; i < found->len; i++)
        if (!add_parameter(problem, g_array_index(found, PfSearchParameter, i), parts, error))
            return false;
    return true;
}

/* Goals on different cells each need runs of their own, and get fewer the more they are. */
static uint32_t choose_runs(const PfTuneProblem *problem)
{
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint g = 0; g < problem->goals->len; g++)
        g_hash_table_add(places, pf_tune_goal(problem, g)->where);
    const double usual = (problem->matches_logs ? USUAL_RUNS_TO_MATCH : USUAL_RUNS) *
                         sqrt(g_hash_table_size(places));
    return pf_search_runs(problem->search,
                          usual / (double)problem->search->compiled->layout->n_cells,
                          FEWEST_RUNS_PER_CELL);
}

PfTuneProblem *pf_tune_problem_new(PfSearch *search, const PfTuneRequest *request, GError **error)
{
    if (request->vary == NULL || (!request->targets && !request->table && !request->match)) {
        pf_refuse(error, PF_NOWHERE,
                  "give --vary PATH=LOW:HIGH, and --target MEASURE=VALUE, --targets TABLE or "
                  "--match LOGS.h5");
        return NULL;
    }
    g_autoptr(PfTuneProblem) problem = g_new(PfTuneProblem, 1);
    *problem = (PfTuneProblem){search, .matches_logs = request->match != NULL};
    for (char **text = request->vary; *text != NULL; text++)
        if (!add_pattern(problem, *text, error))
            return NULL;
    if (problem->n_parameters == 0) {
        pf_refuse(error, pf_place("--vary", 0), "all that match are 0; give a range in numbers");
        return NULL;
    }
    problem->goals = pf_tune_read_goals(search, request, error);
    if (problem->goals == NULL)
        return NULL;
    problem->runs = choose_runs(problem);
    return g_steal_pointer(&problem);
}

void pf_tune_problem_free(PfTuneProblem *problem)
{
    g_clear_pointer(&problem->goals, g_array_unref);
    g_free(problem);
}
