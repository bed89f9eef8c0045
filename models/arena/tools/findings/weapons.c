/* One weapon that makes most of the frags although there is a choice. */
#include "models/arena/tools/findings/arena_cell.h"

#include "analysis/phrase.h"
#include "models/arena/tools/findings/thresholds.h"

/** Of two weapons, one has most of the frags whatever their balance. */
enum { FEWEST_WEAPONS = 3, WIDEST_NAME = 60 };

void pf_find_dominant_weapon(const PfArenaCell *arena_cell)
{
    const PfResultMeasure *measure = pf_findings_measure(arena_cell->context, "weapon_kill_share");
    g_autofree PfEstimate *shares = pf_arena_cell_estimates(arena_cell, measure->name);
    g_autofree double *times = pf_arena_cell_read(arena_cell, "weapon_time", "");
    size_t best = 0, n_used = 0;
    double total_time = 0;
    for (size_t i = 0; i < measure->size; i++) {
        if (!(times[i] > 0))
            continue;
        best = n_used++ == 0 || shares[i].value > shares[best].value ? i : best;
        total_time += times[i];
    }
    const double threshold = arena_cell->context->thresholds[PF_THRESHOLD_DOMINANCE];
    if (n_used < FEWEST_WEAPONS ||
        !pf_surely_above(pf_arena_cell_picked(arena_cell, shares[best], n_used), threshold))
        return;

    const char *name = measure->dimensions[0]->labels[best];
    g_autofree char *shown = pf_phrase_line(name, WIDEST_NAME);
    const double share = shares[best].value;
    PfFinding *finding = pf_finding_raise(
        arena_cell->context, "dominant-weapon",
        share > (1 + threshold) / 2 ? PF_SEVERITY_HIGH : PF_SEVERITY_MEDIUM, share,
        "The weapon '%s' dominates the %zu in use: it makes %s of the frags in %s of the time.",
        shown, n_used, pf_share_text(share).text, pf_share_text(times[best] / total_time).text);
    pf_finding_entity(finding, name, "weapon", NAN, NAN);
    pf_finding_figure(finding, "share_of_frags", shares[best], "share");
    finding->example = (PfExampleRun){"weapon_kill_share", best, share};
}
