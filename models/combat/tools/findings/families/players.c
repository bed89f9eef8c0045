/* What a sweep over players says of a fight, and of a script. */
#include "models/combat/tools/findings/families/families.h"

#include "common/base/suggest.h"
#include "models/combat/tools/findings/thresholds.h"

typedef struct {
    const PfCellValues *wins;
    size_t axis, n_lines, n_players;
    int random, greedy, planner; /* Positions, or -1. */
} Sweep;

/** The lines that show something, and the one that shows it best. */
typedef struct {
    size_t count, line;
    double weight;
} Showing;

static PfEstimate wins_of(const Sweep *sweep, size_t line, int player)
{
    return pf_cell_values_at(sweep->wins,
                             pf_cell_values_cell(sweep->wins, sweep->axis, line, (size_t)player));
}

static void note(Showing *showing, size_t line, double weight)
{
    if (showing->count++ == 0 || weight > showing->weight)
        *showing = (Showing){showing->count, line, weight};
}

static void blame(const Sweep *sweep, PfFinding *finding, Showing showing, int player)
{
    if (showing.count > 1)
        pf_finding_say(finding, " It is one of %s such fights among %s.",
                       pf_count_text(showing.count).text, pf_count_text(sweep->n_lines).text);
    pf_finding_figure(finding, "win", wins_of(sweep, showing.line, player), "share");
    pf_finding_figure(finding, "match_ups", pf_exactly((double)showing.count), NULL);
    pf_cell_values_blame(
        sweep->wins, finding,
        pf_cell_values_cell(sweep->wins, sweep->axis, showing.line, (size_t)player), sweep->axis);
}

/** Fights that everyone wins, or nobody, are only easy or hard. */
static void find_pointless_skill(const Sweep *sweep, int best)
{
    PfFindingsContext *context = sweep->wins->context;
    const double least = context->thresholds[PF_THRESHOLD_NOTICEABLE];
    Showing showing = {0};
    for (size_t line = 0; line < sweep->n_lines; line++) {
        const PfEstimate wins = wins_of(sweep, line, best);
        const PfEstimate lead = pf_estimate_difference(wins, wins_of(sweep, line, sweep->random));
        if (wins.value > least && wins.value < 1 - least && pf_surely_below(lead, least))
            note(&showing, line, 1 - fabs(wins.value - 0.5));
    }
    if (showing.count == 0)
        return;
    blame(sweep,
          pf_finding_raise(context, "skill-is-pointless", PF_SEVERITY_LOW, showing.weight,
                           "Playing well makes little difference to a fight: random choices win "
                           "%s of its runs, and good ones %s.",
                           pf_share_text(wins_of(sweep, showing.line, sweep->random).value).text,
                           pf_share_text(wins_of(sweep, showing.line, best).value).text),
          showing, best);
}

static void find_expert_fights(const Sweep *sweep)
{
    PfFindingsContext *context = sweep->wins->context;
    Showing showing = {0};
    for (size_t line = 0; line < sweep->n_lines; line++) {
        const PfEstimate expert = wins_of(sweep, line, sweep->planner);
        const PfEstimate usual = wins_of(sweep, line, sweep->greedy);
        if (pf_surely_above(expert, context->thresholds[PF_THRESHOLD_MOST]) &&
            pf_surely_below(usual, context->thresholds[PF_THRESHOLD_NOTICEABLE]))
            note(&showing, line, expert.value - usual.value);
    }
    if (showing.count == 0)
        return;
    blame(sweep,
          pf_finding_raise(context, "experts-only", PF_SEVERITY_MEDIUM, showing.weight,
                           "Only an expert wins a fight: the planner wins %s of its runs, and the "
                           "greedy player %s.",
                           pf_share_text(wins_of(sweep, showing.line, sweep->planner).value).text,
                           pf_share_text(wins_of(sweep, showing.line, sweep->greedy).value).text),
          showing, sweep->planner);
}

static void find_weak_script(const Sweep *sweep, int script, const char *name)
{
    PfFindingsContext *context = sweep->wins->context;
    Showing showing = {0};
    for (size_t line = 0; line < sweep->n_lines; line++) {
        const PfEstimate gap = pf_estimate_difference(wins_of(sweep, line, sweep->greedy),
                                                      wins_of(sweep, line, script));
        if (pf_surely_above(pf_picked_from(gap, sweep->n_lines),
                            context->thresholds[PF_THRESHOLD_NOTICEABLE]))
            note(&showing, line, gap.value);
    }
    if (showing.count == 0)
        return;
    blame(sweep,
          pf_finding_raise(context, "weak-script", PF_SEVERITY_MEDIUM, showing.weight,
                           "The player '%s' makes a fight look harder than it is: it wins %s of "
                           "the runs, and the greedy player %s.",
                           name, pf_share_text(wins_of(sweep, showing.line, script).value).text,
                           pf_share_text(wins_of(sweep, showing.line, sweep->greedy).value).text),
          showing, script);
}

void pf_find_player_gaps(const PfCellValues *wins, size_t axis)
{
    const PfResultColumn *column = wins->context->result->axes[axis];
    const char *const *names = column->labels;
    if (!column->is_text)
        return;
    const Sweep sweep = {wins,
                         axis,
                         pf_cell_values_lines(wins, axis),
                         column->length,
                         pf_name_index("random", names),
                         pf_name_index("greedy", names),
                         pf_name_index("planner", names)};
    if (sweep.random >= 0 && MAX(sweep.greedy, sweep.planner) >= 0)
        find_pointless_skill(&sweep, sweep.planner >= 0 ? sweep.planner : sweep.greedy);
    if (sweep.greedy >= 0 && sweep.planner >= 0)
        find_expert_fights(&sweep);
    for (int player = 0; sweep.greedy >= 0 && player < (int)sweep.n_players; player++)
        if (player != sweep.random && player != sweep.greedy && player != sweep.planner)
            find_weak_script(&sweep, player, names[player]);
}
