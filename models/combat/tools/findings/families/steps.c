/* Steps along an axis that are too steep, or that go the wrong way. */
#include "models/combat/tools/findings/families/families.h"

#include "analysis/findings/axis_steps.h"
#include "analysis/findings/cliff.h"
#include "analysis/phrase.h"
#include "models/combat/tools/findings/thresholds.h"

void pf_find_wipe_cliff(const PfCellValues *wipes, size_t axis)
{
    static const char *const ORDERS[] = {"budget",       "level",          "upgrades",
                                         "enemy_rating", "party_strength", NULL};
    pf_find_cliff(wipes, axis, ORDERS);
}

/** The worst that any step does against a lower one. */
static PfStep worst_slip(const PfAxisSteps *steps, size_t line)
{
    PfStep worst = {.line = line};
    size_t best = 0;
    PfEstimate least = pf_axis_steps_mean(steps, line, 0);
    for (size_t at = 1; at < steps->n_steps; at++) {
        const PfStep step = {line, best, at, least, pf_axis_steps_mean(steps, line, at)};
        worst = pf_step_rise(&step) > pf_step_rise(&worst) ? step : worst;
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
    PfStep worst = {0};
    size_t count = 0;
    for (size_t line = 0; line < n_lines; line++) {
        const PfStep step = worst_slip(steps, line);
        if (pf_step_rises_by(&step, least, n_lines * steps->n_steps) &&
            (count++ == 0 || pf_step_rise(&step) > pf_step_rise(&worst)))
            worst = step;
    }
    const PfStep overall = worst_slip(steps, PF_EVERY_LINE);
    const bool is_general = pf_step_rises_by(&overall, least, steps->n_steps);
    if (count == 0 && !is_general)
        return;
    if (is_general) {
        worst = overall;
        worst.line = pf_cell_values_widest_line(harm, axis, pf_axis_steps_position(steps, worst.to),
                                                pf_axis_steps_position(steps, worst.from));
    }
    PfFinding *finding =
        pf_finding_raise(harm->context, "stronger-does-worse",
                         is_general ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, pf_step_rise(&worst),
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
