/* A party that does better than all those that cost the same, whatever it meets. */
#include "models/combat/tools/findings/families/families.h"

#include "models/combat/tools/findings/thresholds.h"

/* Ranking is quadratic in the number of parties. */
enum { MOST_PARTIES = 4096 };

typedef struct {
    const PfCellValues *harm;
    size_t axis, count;
    const double *strengths, *levels, *upgrades;
    GPtrArray *members, *conditions; /* Columns, one for each hero. */
    PfEstimate *means;
} Parties;

static double total(const GPtrArray *columns, size_t party)
{
    double sum = 0;
    for (guint i = 0; i < columns->len; i++)
        sum += fmax(((const PfResultColumn *)columns->pdata[i])->numbers[party], 0);
    return sum;
}

/** Generated parties say what they cost. Others are judged by their strength. */
static bool are_peers(const Parties *parties, size_t a, size_t b)
{
    if (parties->levels == NULL && parties->upgrades == NULL && parties->members->len == 0)
        return fmax(parties->strengths[a], parties->strengths[b]) <=
               fmin(parties->strengths[a], parties->strengths[b]) *
                   (1 + parties->harm->context->thresholds[PF_THRESHOLD_SIMILAR_STRENGTH]);
    return (parties->levels == NULL || parties->levels[a] == parties->levels[b]) &&
           (parties->upgrades == NULL || parties->upgrades[a] == parties->upgrades[b]) &&
           total(parties->members, a) == total(parties->members, b) &&
           total(parties->conditions, a) == total(parties->conditions, b);
}

static bool is_ever_worse(const Parties *parties, size_t party, size_t peer)
{
    const PfCellValues *harm = parties->harm;
    const size_t n_lines = pf_cell_values_lines(harm, parties->axis);
    for (size_t line = 0; line < n_lines; line++) {
        const PfEstimate gap = pf_estimate_difference(
            pf_cell_values_at(harm, pf_cell_values_cell(harm, parties->axis, line, party)),
            pf_cell_values_at(harm, pf_cell_values_cell(harm, parties->axis, line, peer)));
        if (pf_surely_above(pf_picked_from(gap, n_lines),
                            harm->context->thresholds[PF_THRESHOLD_REAL_DIFFERENCE]))
            return true;
    }
    return false;
}

/** Returns the best of its peers if @party dominates them all, or else @party. */
static size_t runner_up(const Parties *parties, size_t party)
{
    const double least = parties->harm->context->thresholds[PF_THRESHOLD_REAL_DIFFERENCE];
    size_t best = party;
    for (size_t peer = 0; peer < parties->count; peer++) {
        if (peer == party || !are_peers(parties, party, peer))
            continue;
        if (!pf_surely_above(pf_estimate_difference(parties->means[peer], parties->means[party]),
                             least))
            return party;
        best =
            best == party || parties->means[peer].value < parties->means[best].value ? peer : best;
    }
    for (size_t peer = 0; peer < parties->count; peer++)
        if (peer != party && are_peers(parties, party, peer) && is_ever_worse(parties, party, peer))
            return party;
    return best;
}

static void raise_dominant(const Parties *parties, size_t party, size_t second)
{
    const PfCellValues *harm = parties->harm;
    const PfEstimate own = parties->means[party], other = parties->means[second];
    PfFinding *finding = pf_finding_raise(
        harm->context, "dominant-build", PF_SEVERITY_MEDIUM, other.value - own.value,
        "The party '%s' dominates its peers: it loses %s of its lives, against %s for the next "
        "best, '%s', and it is clearly worse in no fight.",
        pf_findings_position(harm->context, parties->axis, party), pf_share_text(own.value).text,
        pf_share_text(other.value).text,
        pf_findings_position(harm->context, parties->axis, second));
    pf_finding_figure(finding, "harm_to_it", own, "share");
    pf_finding_figure(finding, "harm_to_the_next_best", other, "share");
    const size_t line = pf_cell_values_widest_line(harm, parties->axis, second, party);
    pf_cell_values_blame(harm, finding, pf_cell_values_cell(harm, parties->axis, line, party),
                         SIZE_MAX);
}

void pf_find_dominant_build(const PfCellValues *harm, size_t axis)
{
    const double *strengths = pf_cell_values_numbers(harm, axis, "party_strength");
    const size_t count = harm->context->result->axes[axis]->length;
    if (strengths == NULL || pf_cell_values_numbers(harm, axis, "enemy_rating") != NULL)
        return;
    if (count > MOST_PARTIES) {
        pf_findings_skip(harm->context, PF_SEVERITY_HIGH,
                         "Not checked: dominant-build. There are over %d parties.", MOST_PARTIES);
        return;
    }
    g_autoptr(GPtrArray) members = pf_cell_values_columns(harm, axis, "heroes.*.in_party");
    g_autoptr(GPtrArray) conditions = pf_cell_values_columns(harm, axis, "heroes.*.condition");
    g_autofree PfEstimate *means = g_new0(PfEstimate, count);
    for (size_t party = 0; party < count; party++)
        means[party] = pf_cell_values_mean(harm, axis, PF_EVERY_LINE, &party, 1);
    const Parties parties = {harm,
                             axis,
                             count,
                             strengths,
                             pf_cell_values_numbers(harm, axis, "level"),
                             pf_cell_values_numbers(harm, axis, "upgrades"),
                             members,
                             conditions,
                             means};
    size_t best = 0, second = 0;
    for (size_t party = 0; party < count; party++) {
        const size_t peer = runner_up(&parties, party);
        if (means[peer].value - means[party].value >
            fmax(means[second].value - means[best].value, 0)) {
            best = party;
            second = peer;
        }
    }
    if (best != second)
        raise_dominant(&parties, best, second);
}
