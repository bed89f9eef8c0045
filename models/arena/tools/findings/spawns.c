/* A spawn whose lives go better or worse than those of the other spawns. */
#include "models/arena/tools/findings/arena_cell.h"

#include "analysis/phrase.h"
#include "models/arena/tools/findings/thresholds.h"

#include <string.h>

enum { WIDEST_NAME = 60 };

static const double SPAWN_RADIUS = 2;

typedef struct {
    const char *measure;
    size_t index;
    PfEstimate own, others;
    PfEstimate gap; /* From the others' mean; never negative. */
} Outlier;

/** The mean of all that are known but one. */
static PfEstimate mean_of_others(const PfEstimate *each, size_t count, size_t skipped)
{
    double sum = 0, squares = 0, known = 0;
    for (size_t i = 0; i < count; i++) {
        if (i != skipped && isfinite(each[i].value)) {
            sum += each[i].value;
            squares += each[i].ci95 * each[i].ci95;
            known++;
        }
    }
    return known > 0 ? (PfEstimate){sum / known, sqrt(squares) / known} : PF_UNKNOWN;
}

/** The spawn that is surest to lie above the others or, with @either_way, below them. */
static Outlier find_outlier(const PfArenaCell *arena_cell, const char *measure, bool either_way)
{
    const size_t count = pf_findings_measure(arena_cell->context, measure)->size;
    g_autofree PfEstimate *each = pf_arena_cell_estimates(arena_cell, measure);
    Outlier best = {.gap = {-INFINITY, 0}};
    for (size_t i = 0; i < count; i++) {
        const PfEstimate others = mean_of_others(each, count, i);
        PfEstimate gap = pf_estimate_sum(each[i], (PfEstimate){-others.value, others.ci95});
        /* Of two spawns, each is as far from the other. The one that is ahead is named. */
        if (gap.value < 0 && (!either_way || arena_cell->arena->n_spawns == 2))
            continue;
        gap = pf_arena_cell_picked(arena_cell, (PfEstimate){fabs(gap.value), gap.ci95}, count);
        if (pf_surely_above(gap, best.gap.value - best.gap.ci95))
            best = (Outlier){measure, i, each[i], others, gap};
    }
    return best;
}

static PfFinding *raise_about(const PfArenaCell *arena_cell, const Outlier *outlier,
                              PfSeverity severity, const char *units)
{
    const PfResultMeasure *measure = pf_findings_measure(arena_cell->context, outlier->measure);
    const char *name = measure->dimensions[0]->labels[outlier->index];
    g_autofree char *shown = pf_phrase_line(name, WIDEST_NAME);
    PfFinding *finding = pf_finding_raise(arena_cell->context, "unfair-spawn", severity,
                                          outlier->gap.value, "The spawn '%s' ", shown);
    for (int i = 0; i < arena_cell->arena->n_spawns; i++) {
        const PfArenaSpawnPoint *spawn = &arena_cell->arena->spawns[i];
        if (strcmp(spawn->name, name) == 0)
            finding->place = (PfFindingPlace){spawn->at.x, spawn->at.y, SPAWN_RADIUS};
    }
    pf_finding_entity(finding, name, "spawn", finding->place.x, finding->place.y);
    pf_finding_figure(finding, outlier->measure, outlier->own, units);
    pf_finding_figure(finding, "other_spawns", outlier->others, units);
    finding->example = (PfExampleRun){outlier->measure, outlier->index, outlier->own.value};
    return finding;
}

static PfSeverity severity_of(double gap, double medium)
{
    return gap > 2 * medium ? PF_SEVERITY_HIGH
           : gap > medium   ? PF_SEVERITY_MEDIUM
                            : PF_SEVERITY_LOW;
}

void pf_find_favoured_spawn(const PfArenaCell *arena_cell)
{
    const Outlier outlier = find_outlier(arena_cell, "spawn_edge", true);
    if (!pf_surely_above(outlier.gap, arena_cell->context->thresholds[PF_THRESHOLD_SPAWN_EDGE]))
        return;
    const bool is_ahead = outlier.own.value > outlier.others.value;
    pf_finding_say(raise_about(arena_cell, &outlier, severity_of(outlier.gap.value, 0.2), NULL),
                   "is %s: a life begun there makes %+.2f frags less deaths, against %+.2f "
                   "elsewhere.",
                   is_ahead ? "an advantage" : "a handicap", outlier.own.value,
                   outlier.others.value);
}

void pf_find_deadly_spawn(const PfArenaCell *arena_cell)
{
    const Outlier outlier = find_outlier(arena_cell, "early_death_share", false);
    if (!pf_surely_above(outlier.gap, arena_cell->context->thresholds[PF_THRESHOLD_EARLY_DEATHS]))
        return;
    pf_finding_say(raise_about(arena_cell, &outlier, severity_of(outlier.gap.value, 0.15), "share"),
                   "is a trap: %s of its lives end early, against %s elsewhere.",
                   pf_share_text(outlier.own.value).text, pf_share_text(outlier.others.value).text);
}
