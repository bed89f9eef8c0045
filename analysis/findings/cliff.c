#include "analysis/findings/cliff.h"

#include "analysis/findings/axis_steps.h"
#include "analysis/phrase.h"

static const char *figure_name(const PfCellValues *chances, const char *when)
{
    g_autofree char *name = g_strjoin("_", chances->measure, when, NULL);
    return g_intern_string(name);
}

void pf_find_cliff(const PfCellValues *chances, size_t axis, const char *const *orders)
{
    g_autoptr(PfAxisSteps) steps = pf_axis_steps_new(chances, axis, orders);
    if (steps == NULL || steps->n_steps < 3)
        return; /* Two values far apart say nothing of what lies between them. */
    const size_t n_lines = pf_cell_values_lines(chances, axis);
    PfStep worst = {0};
    size_t count = 0;
    for (size_t line = 0; line < n_lines; line++) {
        for (size_t at = 1; at < steps->n_steps; at++) {
            const PfEstimate a = pf_axis_steps_mean(steps, line, at - 1);
            const PfEstimate b = pf_axis_steps_mean(steps, line, at);
            const PfStep step = a.value < b.value ? (PfStep){line, at - 1, at, a, b}
                                                  : (PfStep){line, at, at - 1, b, a};
            if (pf_step_rises_by(&step, chances->context->thresholds[PF_THRESHOLD_CLIFF],
                                 n_lines) &&
                (count++ == 0 || pf_step_rise(&step) > pf_step_rise(&worst)))
                worst = step;
        }
    }
    if (count == 0)
        return;
    const char *outcome = chances->context->roles->failed_run ?: chances->measure;
    const bool is_usual =
        (double)count > chances->context->thresholds[PF_THRESHOLD_MOST] * (double)n_lines;
    PfFinding *finding = pf_finding_raise(
        chances->context, "difficulty-cliff", is_usual ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        pf_step_rise(&worst),
        "One step of %s, from %s to %s, takes the chance of %s from %s to %s.", steps->name,
        pf_phrase_number(pf_axis_steps_key(steps, worst.from)).text,
        pf_phrase_number(pf_axis_steps_key(steps, worst.to)).text, outcome,
        pf_share_text(worst.before.value).text, pf_share_text(worst.after.value).text);
    if (count > 1)
        pf_finding_say(finding, " There are %s such steps.", pf_count_text(count).text);
    pf_finding_figure(finding, figure_name(chances, "before"), worst.before, "share");
    pf_finding_figure(finding, figure_name(chances, "after"), worst.after, "share");
    pf_cell_values_blame(chances, finding, pf_axis_steps_typical_cell(steps, worst.line, worst.to),
                         axis);
}

bool pf_can_find_cliffs(const PfFindingsContext *context)
{
    const PfResult *result = context->result;
    bool has_steps = false;
    for (size_t axis = 0; axis < result->n_axes; axis++)
        has_steps |= !result->axes[axis]->is_text && result->axes[axis]->length >= 3;
    return has_steps && (context->roles->measures[PF_MEASURE_FAILURE] ||
                         context->roles->measures[PF_MEASURE_SUCCESS]);
}

void pf_find_cliffs(PfFindingsContext *context)
{
    const char *const *measures = context->roles->measures;
    const char *name = measures[PF_MEASURE_FAILURE] ?: measures[PF_MEASURE_SUCCESS];
    if (!pf_findings_can_check(context, "difficulty-cliff", name))
        return;
    g_autoptr(PfCellValues) chances = pf_cell_values_new(context, name);
    for (size_t axis = 0; chances != NULL && axis < context->result->n_axes; axis++)
        pf_find_cliff(chances, axis, (const char *const[]){NULL});
}
