/* Single fights that luck decides, or that nothing does. */
#include "models/combat/tools/findings/families/families.h"

#include "models/combat/tools/findings/thresholds.h"

static void say_how_many(PfFinding *finding, const PfCellValues *fights, size_t count)
{
    const size_t n_cells = fights->context->result->n_cells;
    if (count > 1)
        pf_finding_say(finding, " It is one of %s such match-ups among %s.",
                       pf_count_text(count).text, pf_count_text(n_cells).text);
    pf_finding_figure(finding, "match_ups", pf_exactly((double)count), NULL);
}

void pf_find_endless_fights(const PfCellValues *timeouts)
{
    PfFindingsContext *context = timeouts->context;
    size_t count = 0, worst = 0;
    for (size_t cell = 0; cell < context->result->n_cells; cell++)
        if (pf_surely_above(pf_cell_values_at(timeouts, cell),
                            context->thresholds[PF_THRESHOLD_ENDLESS]) &&
            (count++ == 0 || timeouts->means[cell] > timeouts->means[worst]))
            worst = cell;
    if (count == 0)
        return;
    const PfEstimate share = pf_cell_values_at(timeouts, worst);
    PfFinding *finding =
        pf_finding_raise(context, "endless-fight",
                         share.value > context->thresholds[PF_THRESHOLD_MOST] ? PF_SEVERITY_HIGH
                                                                              : PF_SEVERITY_MEDIUM,
                         share.value, "A fight does not end: %s of its runs reach the time limit.",
                         pf_share_text(share.value).text);
    pf_finding_figure(finding, "timeout", share, "share");
    say_how_many(finding, timeouts, count);
    pf_cell_values_blame(timeouts, finding, worst, SIZE_MAX);
    finding->example.target = 1;
}

void pf_find_coin_flips(const PfCellValues *wipes)
{
    PfFindingsContext *context = wipes->context;
    size_t count = 0, evenest = 0;
    for (size_t cell = 0; cell < context->result->n_cells; cell++) {
        const PfEstimate bias = {fabs(wipes->means[cell] - 0.5), wipes->intervals[cell]};
        if (pf_surely_below(bias, context->thresholds[PF_THRESHOLD_COIN_FLIP]) &&
            (count++ == 0 || bias.value < fabs(wipes->means[evenest] - 0.5)))
            evenest = cell;
    }
    if (count == 0)
        return;
    const double part = (double)count / (double)context->result->n_cells;
    const PfEstimate share = pf_cell_values_at(wipes, evenest);
    PfFinding *finding = pf_finding_raise(
        context, "coin-flip",
        part > context->thresholds[PF_THRESHOLD_NOTICEABLE] ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW,
        part,
        "Luck decides a fight: the same party, playing the same way, is wiped in %s of its runs.",
        pf_share_text(share.value).text);
    pf_finding_figure(finding, "wipe", share, "share");
    say_how_many(finding, wipes, count);
    pf_cell_values_blame(wipes, finding, evenest, SIZE_MAX);
    finding->example.target = 1;
}
