/* Steps along an axis that are too steep, or that go the wrong way. */
#include "models/combat/tools/findings/families/families.h"

#include "analysis/findings/axis_steps.h"
#include "analysis/phrase.h"

typedef struct {
    size_t line, from, to;
    PfEstimate before, after;
} Step;

static double rise_of(const Step *step)
{
    return step->after.value - step->before.value;
}

static bool rises_by(const Step *step, double least, size_t n_tried)
{
    return pf_surely_above(
        pf_picked_from(pf_estimate_difference(step->after, step->before), n_tried), least);
}

void pf_find_cliff(const PfCellValues *wipes, size_t axis)
{
    static const char *const ORDERS[] = {"budget",       "level",          "upgrades",
                                         "enemy_rating", "party_strength", NULL};
    g_autoptr(PfAxisSteps) steps = pf_axis_steps_new(wipes, axis, ORDERS);
    if (steps == NULL || steps->n_steps < 3)
        return; /* Two values far apart say nothing of what lies between them. */
    const size_t n_lines = pf_cell_values_lines(wipes, axis);
    Step worst = {0};
    size_t count = 0;
    for (size_t line = 0; line < n_lines; line++) {
        for (size_t at = 1; at < steps->n_steps; at++) {
            const PfEstimate a = pf_axis_steps_mean(steps, line, at - 1);
            const PfEstimate b = pf_axis_steps_mean(steps, line, at);
            const Step step =
                a.value < b.value ? (Step){line, at - 1, at, a, b} : (Step){line, at, at - 1, b, a};
            if (rises_by(&step, wipes->context->thresholds[PF_THRESHOLD_CLIFF], n_lines) &&
                (count++ == 0 || rise_of(&step) > rise_of(&worst)))
                worst = step;
        }
    }
    if (count == 0)
        return;
    const bool is_usual =
        (double)count > wipes->context->thresholds[PF_THRESHOLD_MOST] * (double)n_lines;
    PfFinding *finding = pf_finding_raise(
        wipes->context, "difficulty-cliff", is_usual ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        rise_of(&worst), "One step of %s, from %s to %s, takes the chance of a wipe from %s to %s.",
        steps->name, pf_phrase_number(pf_axis_steps_key(steps, worst.from)).text,
        pf_phrase_number(pf_axis_steps_key(steps, worst.to)).text,
        pf_share_text(worst.before.value).text, pf_share_text(worst.after.value).text);
    if (count > 1)
        pf_finding_say(finding, " There are %s such steps.", pf_count_text(count).text);
    pf_finding_figure(finding, "wipe_before", worst.before, "share");
    pf_finding_figure(finding, "wipe_after", worst.after, "share");
    pf_cell_values_blame(wipes, finding, pf_axis_steps_typical_cell(steps, worst.line, worst.to),
                         axis);
}

/** The worst that any at does against a lower one. */
static Step worst_slip(const PfAxisSteps *steps, size_t line)
{
    Step worst = {.line = line};
    size_t best = 0;
    PfEstimate least = pf_axis_steps_mean(steps, line, 0);
    for (size_t at = 1; at < steps->n_steps; at++) {
        const Step step = {line, best, at, least, pf_axis_steps_mean(steps, line, at)};
        worst = rise_of(&step) > rise_of(&worst) ? step : worst;
        if (!(step.after.value >= least.value)) {
            best = at;
            least = step.after;
        }
    }
    return worst;
}

static bool adds_strength(const char *name)
{
    return g_regex_match_simple(
        "^(level|upgrades|party_strength|heroes\\.[^.]+\\.(hp|attack|armour|"
        "level|condition|hp_upgrades|attack_upgrades))$",
        name, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

void pf_find_inversion(const PfCellValues *harm, size_t axis)
{
    static const char *const ORDERS[] = {"level", "upgrades", "party_strength", NULL};
    g_autoptr(PfAxisSteps) steps = pf_axis_steps_new(harm, axis, ORDERS);
    if (steps == NULL || !adds_strength(steps->name))
        return;
    const double least = harm->context->thresholds[PF_THRESHOLD_REAL_DIFFERENCE];
    const size_t n_lines = pf_cell_values_lines(harm, axis);
    Step worst = {0};
    size_t count = 0;
    for (size_t line = 0; line < n_lines; line++) {
        const Step step = worst_slip(steps, line);
        if (rises_by(&step, least, n_lines * steps->n_steps) &&
            (count++ == 0 || rise_of(&step) > rise_of(&worst)))
            worst = step;
    }
    const Step overall = worst_slip(steps, PF_EVERY_LINE);
    const bool is_general = rises_by(&overall, least, steps->n_steps);
    if (count == 0 && !is_general)
        return;
    if (is_general) {
        worst = overall;
        worst.line = pf_cell_values_widest_line(harm, axis, pf_axis_steps_position(steps, worst.to),
                                                pf_axis_steps_position(steps, worst.from));
    }
    PfFinding *finding =
        pf_finding_raise(harm->context, "stronger-does-worse",
                         is_general ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, rise_of(&worst),
                         "A stronger party does worse %s: with %s at %s it loses %s of its lives, "
                         "and at %s only %s.",
                         is_general ? "on average" : "in one setting", steps->name,
                         pf_phrase_number(pf_axis_steps_key(steps, worst.to)).text,
                         pf_share_text(worst.after.value).text,
                         pf_phrase_number(pf_axis_steps_key(steps, worst.from)).text,
                         pf_share_text(worst.before.value).text);
    pf_finding_figure(finding, "harm_to_the_stronger", worst.after, "share");
    pf_finding_figure(finding, "harm_to_the_weaker", worst.before, "share");
    pf_cell_values_blame(harm, finding, pf_axis_steps_typical_cell(steps, worst.line, worst.to),
                         SIZE_MAX);
}
