/* The level from which each troop is safe, and troops that stand out from their neighbours. */
#include "models/combat/tools/findings/families/families.h"

#include "analysis/findings/axis_steps.h"
#include "analysis/phrase.h"
#include "models/combat/tools/findings/thresholds.h"

#include <string.h>

typedef struct {
    const PfCellValues *wins;
    const PfAxisSteps *levels;
    size_t axis, count;
    double *safe_from; /* By troop; infinite if no level of the result is safe. */
    size_t *cells;     /* By troop: that of the level before, or else of the first. */
} Troops;

/** Other axes, such as the player, count by their mean. */
static void find_safe_levels(const Troops *troops)
{
    const PfCellValues *wins = troops->wins;
    const PfAxisSteps *levels = troops->levels;
    const PfResult *result = wins->context->result;
    const size_t n_lines = pf_cell_values_lines(wins, levels->axis);
    const size_t stride = pf_axis_stride(result, troops->axis);
    g_autofree double *sums = g_new0(double, troops->count * levels->n_steps);
    g_autofree size_t *lines = g_new0(size_t, troops->count);
    for (size_t line = n_lines; line-- > 0;) {
        const size_t troop =
            pf_cell_values_cell(wins, levels->axis, line, 0) / stride % troops->count;
        lines[troop] = line;
        for (size_t step = 0; step < levels->n_steps; step++)
            sums[troop * levels->n_steps + step] += pf_axis_steps_mean(levels, line, step).value;
    }
    const double least = (1 - wins->context->thresholds[PF_THRESHOLD_SAFE]) * (double)n_lines /
                         (double)troops->count;
    for (size_t troop = 0; troop < troops->count; troop++) {
        size_t step = levels->n_steps;
        while (step > 0 && sums[troop * levels->n_steps + step - 1] >= least)
            step--;
        troops->safe_from[troop] =
            step < levels->n_steps ? pf_axis_steps_key(levels, step) : INFINITY;
        troops->cells[troop] = pf_axis_steps_typical_cell(levels, lines[troop], MAX(step, 1) - 1);
    }
}

static const char *name_of(const Troops *troops, size_t troop)
{
    PfFindingsContext *context = troops->wins->context;
    PfNumberText buffer;
    return pf_findings_keep(context, g_strdup(pf_result_column_text(
                                         context->result->axes[troops->axis], troop, &buffer)));
}

static void list_safe_levels(const Troops *troops)
{
    PfFinding *finding = pf_finding_raise(troops->wins->context, "safe-levels", PF_SEVERITY_LOW, 1,
                                          "The level from which each troop is safe:");
    for (size_t troop = 0; troop < troops->count; troop++) {
        const double level = troops->safe_from[troop];
        pf_finding_say(finding, " %s: %s%s", name_of(troops, troop),
                       isfinite(level) ? pf_phrase_number(level).text : "none",
                       troop + 1 < troops->count ? ";" : ".");
    }
}

static void find_spikes(const Troops *troops)
{
    PfFindingsContext *context = troops->wins->context;
    const double last = pf_axis_steps_key(troops->levels, troops->levels->n_steps - 1);
    for (size_t troop = 1; troop + 1 < troops->count; troop++) {
        const double *level = &troops->safe_from[troop];
        const double around = fmax(level[-1], level[1]), rise = fmin(*level, last + 1) - around;
        if (!(rise >= context->thresholds[PF_THRESHOLD_SPIKE]))
            continue;
        PfFinding *finding = pf_finding_raise(
            context, "troop-spike", PF_SEVERITY_MEDIUM, 1 - 1 / (1 + rise),
            "The troop '%s' is %s level %s, while those before and after it are safe by level %s.",
            name_of(troops, troop), isfinite(*level) ? "only safe from" : "still not safe at",
            pf_phrase_number(fmin(*level, last)).text, pf_phrase_number(around).text);
        pf_finding_figure(finding, "levels_above_its_neighbours", pf_exactly(rise), NULL);
        pf_cell_values_blame(troops->wins, finding, troops->cells[troop], SIZE_MAX);
    }
}

void pf_find_troop_levels(const PfCellValues *wins, size_t axis)
{
    static const char *const ORDERS[] = {"level", NULL};
    const PfResult *result = wins->context->result;
    for (size_t other = 0; other < result->n_axes; other++) {
        g_autoptr(PfAxisSteps) levels =
            other != axis ? pf_axis_steps_new(wins, other, ORDERS) : NULL;
        if (levels == NULL || strcmp(levels->name, "level") != 0)
            continue;
        const size_t count = result->axes[axis]->length;
        g_autofree double *safe_from = g_new(double, count);
        g_autofree size_t *cells = g_new(size_t, count);
        const Troops troops = {wins, levels, axis, count, safe_from, cells};
        find_safe_levels(&troops);
        list_safe_levels(&troops);
        find_spikes(&troops);
    }
}
