/* Steps along an axis that are too steep, or that go the wrong way. */
#include "analysis/findings/combat/families/families.h"

#include "analysis/findings/combat/ladder.h"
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

void pf_find_cliff(const PfMatchups *wipes, size_t axis)
{
    static const char *const ORDERS[] = {"budget",       "level",          "upgrades",
                                         "enemy_rating", "party_strength", NULL};
    g_autoptr(PfLadder) ladder = pf_ladder_new(wipes, axis, ORDERS);
    if (ladder == NULL || ladder->n_rungs < 3)
        return; /* Two values far apart say nothing of what lies between them. */
    const size_t n_lines = pf_matchups_lines(wipes, axis);
    Step worst = {0};
    size_t count = 0;
    for (size_t line = 0; line < n_lines; line++) {
        for (size_t rung = 1; rung < ladder->n_rungs; rung++) {
            const PfEstimate a = pf_ladder_mean(ladder, line, rung - 1);
            const PfEstimate b = pf_ladder_mean(ladder, line, rung);
            const Step step = a.value < b.value ? (Step){line, rung - 1, rung, a, b}
                                                : (Step){line, rung, rung - 1, b, a};
            if (rises_by(&step, wipes->inquiry->thresholds[PF_THRESHOLD_CLIFF], n_lines) &&
                (count++ == 0 || rise_of(&step) > rise_of(&worst)))
                worst = step;
        }
    }
    if (count == 0)
        return;
    const bool is_usual =
        (double)count > wipes->inquiry->thresholds[PF_THRESHOLD_MOST] * (double)n_lines;
    PfFinding *finding = pf_finding_raise(
        wipes->inquiry, "difficulty-cliff", is_usual ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM,
        rise_of(&worst), "One step of %s, from %s to %s, takes the chance of a wipe from %s to %s.",
        ladder->name, pf_phrase_number(pf_ladder_key(ladder, worst.from)).text,
        pf_phrase_number(pf_ladder_key(ladder, worst.to)).text,
        pf_share_text(worst.before.value).text, pf_share_text(worst.after.value).text);
    if (count > 1)
        pf_finding_say(finding, " There are %s such steps.", pf_count_text(count).text);
    pf_finding_figure(finding, "wipe_before", worst.before, "share");
    pf_finding_figure(finding, "wipe_after", worst.after, "share");
    pf_matchups_blame(wipes, finding, pf_ladder_typical_cell(ladder, worst.line, worst.to), axis);
}

/** The worst that any rung does against a lower one. */
static Step worst_slip(const PfLadder *ladder, size_t line)
{
    Step worst = {.line = line};
    size_t best = 0;
    PfEstimate least = pf_ladder_mean(ladder, line, 0);
    for (size_t rung = 1; rung < ladder->n_rungs; rung++) {
        const Step step = {line, best, rung, least, pf_ladder_mean(ladder, line, rung)};
        worst = rise_of(&step) > rise_of(&worst) ? step : worst;
        if (!(step.after.value >= least.value)) {
            best = rung;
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

void pf_find_inversion(const PfMatchups *harm, size_t axis)
{
    static const char *const ORDERS[] = {"level", "upgrades", "party_strength", NULL};
    g_autoptr(PfLadder) ladder = pf_ladder_new(harm, axis, ORDERS);
    if (ladder == NULL || !adds_strength(ladder->name))
        return;
    const double least = harm->inquiry->thresholds[PF_THRESHOLD_REAL_DIFFERENCE];
    const size_t n_lines = pf_matchups_lines(harm, axis);
    Step worst = {0};
    size_t count = 0;
    for (size_t line = 0; line < n_lines; line++) {
        const Step step = worst_slip(ladder, line);
        if (rises_by(&step, least, n_lines * ladder->n_rungs) &&
            (count++ == 0 || rise_of(&step) > rise_of(&worst)))
            worst = step;
    }
    const Step overall = worst_slip(ladder, PF_EVERY_LINE);
    const bool is_general = rises_by(&overall, least, ladder->n_rungs);
    if (count == 0 && !is_general)
        return;
    if (is_general) {
        worst = overall;
        worst.line = pf_matchups_widest_line(harm, axis, pf_ladder_position(ladder, worst.to),
                                             pf_ladder_position(ladder, worst.from));
    }
    PfFinding *finding =
        pf_finding_raise(harm->inquiry, "stronger-does-worse",
                         is_general ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, rise_of(&worst),
                         "A stronger party does worse %s: with %s at %s it loses %s of its lives, "
                         "and at %s only %s.",
                         is_general ? "on average" : "in one setting", ladder->name,
                         pf_phrase_number(pf_ladder_key(ladder, worst.to)).text,
                         pf_share_text(worst.after.value).text,
                         pf_phrase_number(pf_ladder_key(ladder, worst.from)).text,
                         pf_share_text(worst.before.value).text);
    pf_finding_figure(finding, "harm_to_the_stronger", worst.after, "share");
    pf_finding_figure(finding, "harm_to_the_weaker", worst.before, "share");
    pf_matchups_blame(harm, finding, pf_ladder_typical_cell(ladder, worst.line, worst.to),
                      SIZE_MAX);
}
