#include "search/tune/print.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "analysis/plot/estimates.h"
#include "analysis/table.h"
#include "common/input/yaml.h"

#include <math.h>

enum { MOST_GOALS_SHOWN = 40 };

#define HEADING "# Written by playfarm tune"
const PfOutputKind pf_tuned_values_kind = {"a file of tuned values", .signature = HEADING};

static bool has_answer(const PfTuning *tuning)
{
    return tuning->verdict == PF_TUNE_REACHED || tuning->verdict == PF_TUNE_FITTED;
}

static char *label_of(const PfTuneGoal *goal)
{
    return g_strconcat(goal->name, *goal->where != '\0' ? " at " : "", goal->where, NULL);
}

static void print_parameters(FILE *out, const PfTuning *tuning)
{
    for (size_t k = 0; k < tuning->problem->n_parameters; k++) {
        const PfTuneParameter *parameter = &tuning->problem->parameters[k];
        fprintf(out, "%s = %s   (", parameter->path, pf_number_text(tuning->answer.values[k]).text);
        if (parameter->own == tuning->answer.values[k])
            fputs("unchanged; ", out);
        else if (!isnan(parameter->own))
            fprintf(out, "was %s; ", pf_number_text(parameter->own).text);
        if (has_answer(tuning))
            fprintf(out, "95%% interval %s to %s)\n", pf_number_text(tuning->low.values[k]).text,
                    pf_number_text(tuning->high.values[k]).text);
        else
            fputs("the nearest found)\n", out);
    }
}

static char *span_text(const char *what, double low, double high)
{
    return isnan(low) ? g_strdup("")
                      : g_strdup_printf("%s %s to %s", what, pf_phrase_number(low).text,
                                        pf_phrase_number(high).text);
}

/** As it was typed, if that is short. */
static PfNumberText target_text(double value)
{
    const PfNumberText exact = pf_number_text(value), rounded = pf_phrase_number(value);
    return strlen(exact.text) <= strlen(rounded.text) + 1 ? exact : rounded;
}

static void print_goals(FILE *out, const PfTuning *tuning)
{
    const PfTuneProblem *problem = tuning->problem;
    g_autoptr(PfTable) table = pf_table_new("lrlll");
    for (size_t g = 0, n_shown = 0; g < problem->goals->len; g++) {
        const PfTuneGoal *goal = pf_tune_goal(problem, g);
        const PfTuneFigure *figure = &tuning->confirmation->figures[g];
        const bool is_missed = !pf_tuning_meets(tuning, g);
        if (n_shown++ >= MOST_GOALS_SHOWN && !is_missed)
            continue;
        pf_table_take(table, label_of(goal));
        pf_table_take(table, pf_phrase_estimate(figure->mean, figure->ci95));
        pf_table_take(table, g_strconcat(goal->ci95 > 0 ? "observed " : "target ",
                                         target_text(goal->value).text, NULL));
        pf_table_take(table, span_text("its cells go from", figure->lowest, figure->highest));
        pf_table_take(table, span_text("missed; the candidates gave",
                                       is_missed ? tuning->least[g] : NAN, tuning->most[g]));
    }
    pf_table_print(out, table);
    if (problem->goals->len > MOST_GOALS_SHOWN)
        fprintf(out, "  Past the first %d, only misses are shown; --json lists all.\n",
                MOST_GOALS_SHOWN);
}

void pf_tuning_print(FILE *out, const PfTuning *tuning)
{
    const PfTuneProblem *problem = tuning->problem;
    print_parameters(out, tuning);
    fprintf(out, "\nOn fresh seeds, at %s runs a cell%s:\n", pf_count_text(problem->runs).text,
            tuning->confirmation->is_approximate ? ", with approximate intervals" : "");
    print_goals(out, tuning);
    const PfTuneFigure *first = tuning->confirmation->figures;
    if (*pf_tune_goal(problem, 0)->where == '\0' && !problem->matches_logs &&
        first->highest > first->lowest)
        fputs("\nOnly the cells' average was aimed at; --along or --targets gives each its own "
              "target.\n",
              out);
    if (has_answer(tuning) && problem->goals->len < problem->n_parameters)
        fputs("\nWith more parameters than targets, other combinations do as well. This one "
              "changes least.\n",
              out);
}

static json_t *goal_json(const PfTuning *tuning, size_t g)
{
    const PfTuneGoal *goal = pf_tune_goal(tuning->problem, g);
    const PfTuneFigure *figure = &tuning->confirmation->figures[g];
    return json_pack("{ss ss so so so sb so so so so}", "measure", goal->name, "where", goal->where,
                     "target", pf_json_number(goal->value), "mean", pf_json_number(figure->mean),
                     "ci95", pf_json_number(figure->ci95), "met", pf_tuning_meets(tuning, g),
                     "lowest_cell", pf_json_number(fmin(figure->lowest, figure->mean)),
                     "highest_cell", pf_json_number(fmax(figure->highest, figure->mean)), "least",
                     pf_json_number(tuning->least[g]), "most", pf_json_number(tuning->most[g]));
}

void pf_tuning_print_json(FILE *out, const PfTuning *tuning)
{
    static const char *const verdicts[] = {"reached", "fitted", "missed", "out_of_range"};
    const PfTuneProblem *problem = tuning->problem;
    json_t *parameters = json_array(), *targets = json_array();
    for (size_t k = 0; k < problem->n_parameters; k++)
        json_array_append_new(
            parameters,
            json_pack("{ss so so so so}", "path", problem->parameters[k].path, "value",
                      pf_json_number(tuning->answer.values[k]), "was",
                      pf_json_number(problem->parameters[k].own), "low",
                      pf_json_number(has_answer(tuning) ? tuning->low.values[k] : NAN), "high",
                      pf_json_number(has_answer(tuning) ? tuning->high.values[k] : NAN)));
    for (size_t g = 0; g < problem->goals->len; g++)
        json_array_append_new(targets, goal_json(tuning, g));
    pf_json_print(out, json_pack("{ss so so sb so so}", "status", verdicts[tuning->verdict],
                                 "parameters", parameters, "targets", targets, "approximate",
                                 tuning->confirmation->is_approximate, "runs",
                                 pf_json_count(problem->runs), "candidates",
                                 pf_json_count(tuning->n_candidates)));
}

bool pf_tuning_plot(const PfTuning *tuning, const char *path, GError **error)
{
    const PfTuneProblem *problem = tuning->problem;
    g_autoptr(GArray) rows = pf_estimate_rows_new();
    for (size_t g = 0; g < problem->goals->len; g++) {
        const PfTuneFigure *figure = &tuning->confirmation->figures[g];
        const PfEstimateRow row = {
            label_of(pf_tune_goal(problem, g)), figure->mean,   figure->ci95,
            pf_tune_goal(problem, g)->value,    figure->lowest, figure->highest,
            !pf_tuning_meets(tuning, g)};
        g_array_append_val(rows, row);
    }
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    for (size_t k = 0; k < problem->n_parameters; k++)
        g_ptr_array_add(values, g_strconcat(problem->parameters[k].path, " = ",
                                            pf_number_text(tuning->answer.values[k]).text, NULL));
    g_autofree char *list = pf_phrase_list(values);
    g_autofree char *footnote =
        g_strdup_printf("With %s. On fresh seeds, at %s runs a cell, with %s95%% intervals.", list,
                        pf_count_text(problem->runs).text,
                        tuning->confirmation->is_approximate ? "approximate " : "");
    const PfFigure words = {
        "The tuned game against its targets",
        "A stroke is the target, a pale band spans the cells, and a grey dot misses",
        .footnote = footnote};
    return pf_plot_estimates(words, NULL, rows, false, path, error);
}

/* An earlier file may be what the job includes, so the values that were not varied now stay. */
bool pf_tuning_write(const PfTuning *tuning, const char *path, GError **error)
{
    g_autoptr(GBytes) earlier = pf_file_read(path, PF_NOWHERE, NULL);
    g_autoptr(PfNode) kept = earlier != NULL ? pf_yaml_parse(earlier, path, NULL) : NULL;
    g_autoptr(PfNode) root = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    PfNode *params = pf_node_append(root, pf_node_new(PF_NODE_MAP, PF_NOWHERE, "params", NULL));
    const PfNode *in_job = pf_node_get(tuning->problem->search->document, "params");
    const PfNode *in_file = pf_node_get(kept, "params");
    for (size_t i = 0; in_file != NULL && in_file->kind == PF_NODE_MAP && i < in_file->n_children;
         i++) {
        const PfNode *used = pf_node_get(in_job, in_file->children[i]->key);
        if (used != NULL && g_strcmp0(used->text, in_file->children[i]->text) == 0)
            pf_node_append(params, pf_node_copy(in_file->children[i]));
    }
    for (size_t k = 0; k < tuning->problem->n_parameters; k++)
        pf_node_put(params,
                    pf_node_new(PF_NODE_SCALAR, PF_NOWHERE, tuning->problem->parameters[k].path,
                                pf_number_text(tuning->answer.values[k]).text));
    g_autofree char *yaml = pf_yaml_format(root);
    g_autofree char *text =
        g_strconcat(HEADING ". A job takes these values with `include: THIS-FILE`.\n", yaml, NULL);
    return pf_file_write(path, &pf_tuned_values_kind, text, strlen(text), error);
}

bool pf_tuning_succeeded(const PfTuning *tuning, GError **error)
{
    if (tuning->verdict == PF_TUNE_OUT_OF_RANGE)
        return pf_fail(error, "the target is out of range; widen --vary, or vary something else");
    return has_answer(tuning) ||
           pf_fail(error, "no setting meets the targets: they conflict, or the measure jumps past "
                          "its target, as when one blow fewer kills; vary something else too");
}
