/* Skills that nobody uses, and one that does nearly everything. */
#include "models/combat/tools/findings/families/families.h"

#include "models/combat/tools/findings/thresholds.h"

enum { MOST_NAMED = 12, FEWEST_RIVALS = 3 };

/** By side, then skill; the last of each side is what no skill did. */
typedef struct {
    const char *const *names;
    size_t n_skills;
    double *sums, *errors;
    size_t *n_cells, *fullest_cell; /* Where the side has it, and where it does the most. */
} Totals;

static void add_up(PfFindingsContext *context, const PfResultMeasure *measure, Totals *totals)
{
    const size_t size = measure->size;
    g_autofree double *means = g_new(double, size), *intervals = g_new(double, size);
    g_autofree double *most = g_new0(double, size);
    *totals = (Totals){measure->dimensions[1]->labels, size / 2,
                       g_new0(double, size),           g_new0(double, size),
                       g_new0(size_t, size),           g_new0(size_t, size)};
    for (size_t cell = 0; cell < context->result->n_cells; cell++) {
        pf_findings_read(context, measure->name, "", cell, 1, means);
        pf_findings_read(context, measure->name, "_ci95", cell, 1, intervals);
        for (size_t i = 0; i < size; i++) {
            if (isnan(means[i]))
                continue;
            totals->sums[i] += means[i];
            totals->errors[i] += intervals[i];
            if (totals->n_cells[i]++ == 0 || means[i] > most[i]) {
                most[i] = means[i];
                totals->fullest_cell[i] = cell;
            }
        }
    }
}

static void clear_totals(Totals *totals)
{
    g_free(totals->sums);
    g_free(totals->errors);
    g_free(totals->n_cells);
    g_free(totals->fullest_cell);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Totals, clear_totals)

/** The basic attack is everyone's, so leaving it aside says nothing. */
static void find_unused(PfFindingsContext *context, const Totals *uses, size_t side)
{
    PfFinding *finding = NULL;
    size_t count = 0;
    for (size_t skill = 1; skill + 1 < uses->n_skills; skill++) {
        const size_t at = side * uses->n_skills + skill;
        if (uses->n_cells[at] == 0 || uses->sums[at] > 0 ||
            uses->sums[(1 - side) * uses->n_skills + skill] > 0)
            continue;
        if (finding == NULL) {
            finding =
                pf_finding_raise(context, "unused-skill", PF_SEVERITY_LOW, 0.5,
                                 "In no fight did the %s use", side == 0 ? "party" : "enemies");
            finding->cell = uses->fullest_cell[at];
        }
        if (count++ < MOST_NAMED)
            pf_finding_say(finding, "%s '%s'", count > 1 ? "," : "", uses->names[skill]);
        pf_finding_entity(finding, uses->names[skill], "skill", NAN, NAN);
    }
    if (finding == NULL)
        return;
    pf_finding_say(finding, "%s.", count > MOST_NAMED ? " and more" : "");
    pf_finding_figure(finding, "skills", pf_exactly((double)count), NULL);
}

static void find_dominant(PfFindingsContext *context, const Totals *damage)
{
    PfEstimate all = {0, 0};
    size_t best = 0, n_known = 0;
    for (size_t skill = 0; skill < damage->n_skills; skill++) {
        all = pf_estimate_sum(all, (PfEstimate){damage->sums[skill], 0});
        n_known += skill + 1 < damage->n_skills && damage->n_cells[skill] > 0;
        best = damage->sums[skill] > damage->sums[best] ? skill : best;
    }
    const PfEstimate share =
        pf_estimate_ratio((PfEstimate){damage->sums[best], damage->errors[best]}, all);
    if (n_known <= FEWEST_RIVALS || best + 1 == damage->n_skills ||
        !pf_surely_above(share, context->thresholds[PF_THRESHOLD_DOMINANT_SKILL]))
        return;
    PfFinding *finding = pf_finding_raise(
        context, "dominant-skill", PF_SEVERITY_MEDIUM, share.value,
        "The skill '%s' deals %s of the party's damage, although it has %zu others.",
        damage->names[best], pf_share_text(share.value).text, n_known - 1);
    pf_finding_figure(finding, "share_of_damage", share, "share");
    pf_finding_entity(finding, damage->names[best], "skill", NAN, NAN);
    finding->cell = damage->fullest_cell[best];
}

void pf_find_skill_faults(PfFindingsContext *context)
{
    const PfResultMeasure *uses = pf_findings_measure(context, "skill_uses");
    const PfResultMeasure *damage = pf_findings_measure(context, "skill_damage");
    if (uses != NULL && uses->n_dimensions == 2) {
        g_auto(Totals) totals;
        add_up(context, uses, &totals);
        find_unused(context, &totals, 0);
        find_unused(context, &totals, 1);
    }
    if (damage != NULL && damage->n_dimensions == 2) {
        g_auto(Totals) totals;
        add_up(context, damage, &totals);
        find_dominant(context, &totals);
    }
}
