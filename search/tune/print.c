#include "search/tune/print.h"

#include "analysis/json.h"

#include <stdio.h>

enum { MOST_GOALS_SHOWN = 12 };

static bool has_answer(const PfTuning *tuning)
{
    return tuning->verdict == PF_TUNE_REACHED || tuning->verdict == PF_TUNE_FITTED;
}

void pf_tuning_print(FILE *out, const PfTuneProblem *problem, const PfTuning *tuning)
{
    for (size_t k = 0; k < problem->knobs->len; k++) {
        fprintf(out, "%s = %s", pf_tune_knob(problem, k)->path,
                pf_number_text(tuning->answer->point.values[k]).text);
        if (has_answer(tuning))
            fprintf(out, "   (95%% interval %s to %s)\n",
                    pf_number_text(tuning->interval.low.values[k]).text,
                    pf_number_text(tuning->interval.high.values[k]).text);
        else
            fputs("   (the nearest found)\n", out);
    }
    fprintf(out, "\nOn fresh seeds, at %s runs a cell:\n", pf_count_text(problem->runs).text);
    for (size_t g = 0; g < MIN(problem->goals->len, MOST_GOALS_SHOWN); g++) {
        const PfGoal *goal = pf_tune_goal(problem, g);
        fprintf(out, "  %s = %.4g ± %.2g   (%s %.4g", goal->name, tuning->answer->means[g],
                tuning->answer->widths[g], goal->ci95 > 0 ? "observed" : "target", goal->value);
        if (!has_answer(tuning))
            fprintf(out, "; the candidates gave %.4g to %.4g", tuning->least[g], tuning->most[g]);
        fputs(")\n", out);
    }
    if (problem->goals->len > MOST_GOALS_SHOWN)
        fprintf(out, "  and %u more; --json lists them\n", problem->goals->len - MOST_GOALS_SHOWN);
    if (has_answer(tuning) && problem->goals->len < problem->knobs->len)
        fputs("\nWith more parameters than targets, other combinations do as well as this one.\n",
              out);
}

void pf_tuning_print_json(FILE *out, const PfTuneProblem *problem, const PfTuning *tuning)
{
    static const char *const verdicts[] = {"reached", "fitted", "missed", "out_of_range"};
    json_t *parameters = json_array(), *targets = json_array();
    for (size_t k = 0; k < problem->knobs->len; k++)
        json_array_append_new(
            parameters,
            json_pack("{s:s, s:o, s:o, s:o}", "path", pf_tune_knob(problem, k)->path, "value",
                      pf_json_number(tuning->answer->point.values[k]), "low",
                      has_answer(tuning) ? pf_json_number(tuning->interval.low.values[k])
                                         : json_null(),
                      "high",
                      has_answer(tuning) ? pf_json_number(tuning->interval.high.values[k])
                                         : json_null()));
    for (size_t g = 0; g < problem->goals->len; g++)
        json_array_append_new(targets, json_pack("{s:s, s:o, s:o, s:o, s:o, s:o}", "measure",
                                                 pf_tune_goal(problem, g)->name, "target",
                                                 pf_json_number(pf_tune_goal(problem, g)->value),
                                                 "mean", pf_json_number(tuning->answer->means[g]),
                                                 "ci95", pf_json_number(tuning->answer->widths[g]),
                                                 "least", pf_json_number(tuning->least[g]), "most",
                                                 pf_json_number(tuning->most[g])));
    pf_json_print(out, json_pack("{s:s, s:o, s:o, s:o, s:o}", "status", verdicts[tuning->verdict],
                                 "parameters", parameters, "targets", targets, "runs",
                                 pf_json_count(problem->runs), "candidates",
                                 pf_json_count(tuning->n_candidates)));
}

bool pf_tuning_succeeded(const PfTuning *tuning, GError **error)
{
    if (tuning->verdict == PF_TUNE_OUT_OF_RANGE)
        return pf_fail(error, "the target is out of range; widen --vary, or vary something else");
    return has_answer(tuning) ||
           pf_fail(error, "no setting meets the targets: they conflict, or the measure jumps past "
                          "its target, as when one blow fewer kills; vary something else too");
}
