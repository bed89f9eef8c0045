#include "analysis/compare/pairs.h"

#include "analysis/compare/replayed.h"

#include <math.h>

enum { MEAN, STD, CI95, MIN, MAX, RUNS, KEPT, N_DATASETS };

typedef struct {
    PfCursor *cursors[N_DATASETS];
    const double *values[N_DATASETS];
    bool counts_each_value;
    size_t n_kept;
} Side;

static Side open_side(const PfResult *result, const PfResultMeasure *measure, size_t n_windows,
                      bool reads_runs)
{
    static const char *const suffixes[] = {"", "_std", "_ci95", "_min", "_max"};
    Side side = {.counts_each_value =
                     pf_result_width(result, measure->name, "_count") == measure->size};
    for (size_t i = 0; i < RUNS; i++)
        side.cursors[i] = pf_cursor_new(result, measure->name, suffixes[i], n_windows);
    side.cursors[RUNS] = side.counts_each_value
                             ? pf_cursor_new(result, measure->name, "_count", n_windows)
                             : pf_cursor_new(result, "runs", "", n_windows);
    if (reads_runs) {
        side.cursors[KEPT] = pf_cursor_new(result, measure->name, "_runs", n_windows);
        side.n_kept = measure->kept_runs->length;
    }
    return side;
}

static void close_side(Side *side)
{
    for (size_t i = 0; i < N_DATASETS; i++)
        pf_cursor_free(side->cursors[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, close_side)

static bool read_cell(Side *side, size_t cell, GError **error)
{
    for (size_t i = 0; i < N_DATASETS; i++) {
        if (side->cursors[i] != NULL &&
            (side->values[i] = pf_cursor_at(side->cursors[i], cell, error)) == NULL)
            return false;
    }
    return true;
}

/** A grid has only means. */
static double statistic(const Side *side, size_t dataset, size_t index)
{
    return side->values[dataset] != NULL ? side->values[dataset][index] : NAN;
}

static PfRunStatistics sample_at(const Side *side, size_t index)
{
    return (PfRunStatistics){statistic(side, RUNS, side->counts_each_value ? index : 0),
                             statistic(side, MEAN, index), statistic(side, STD, index),
                             statistic(side, MIN, index), statistic(side, MAX, index)};
}

size_t *pf_match_values(const PfPairing *pairing, const PfResultMeasure *before,
                        const PfResultMeasure *after, size_t *n_unmatched, GError **error)
{
    const PfSpace from = {pairing->before.result, pairing->before.selection, before->dimensions,
                          before->n_dimensions};
    const PfSpace to = {pairing->after.result, pairing->after.selection, after->dimensions,
                        after->n_dimensions};
    g_autoptr(PfAlignment) alignment = pf_alignment_new(from, to, error);
    if (alignment == NULL)
        return NULL;
    *n_unmatched = alignment->n_only_before + alignment->n_only_after;
    size_t *matches = g_new0(size_t, before->size);
    for (size_t i = 0; i < before->size; i++)
        matches[i] = PF_UNMATCHED;
    for (PfCellWalk walk = pf_walk_over(from.dimensions, from.rank, from.selection); !walk.is_done;
         pf_walk_next(&walk))
        matches[walk.cell] = pf_alignment_follow(alignment, &walk);
    return matches;
}

static PfRunStatistics without_spread(PfRunStatistics sample)
{
    return (PfRunStatistics){sample.runs, sample.mean, 0, sample.mean, sample.mean};
}

static void compare_cell(PfPair *pair, const Side *before, const Side *after, const size_t *matches,
                         bool is_partial)
{
    pair->before = before->values[MEAN];
    for (size_t i = 0; i < pair->width; i++) {
        pair->change[i] = NAN;
        if (matches[i] == PF_UNMATCHED)
            continue;
        pair->change[i] = after->values[MEAN][matches[i]] - before->values[MEAN][i];
        const double first = statistic(before, CI95, i);
        const double second = statistic(after, CI95, matches[i]);
        pair->ci95[i] = sqrt(first * first + second * second);
        const PfRunStatistics earlier = sample_at(before, i), later = sample_at(after, matches[i]);
        pair->noise[i] = pf_change_noise(earlier, later);
        pair->least_noise[i] = pf_change_noise(without_spread(earlier), without_spread(later));
        pair->n_one_sided +=
            isnan(pair->change[i]) && (is_partial || !isnan(earlier.mean) || !isnan(later.mean));
    }
}

static PfChangeError error_of_kept_runs(const Side *before, const Side *after)
{
    PfPairedRuns runs = {0};
    for (size_t run = 0; run < MAX(before->n_kept, after->n_kept); run++)
        pf_paired_runs_add(&runs, run < before->n_kept ? before->values[KEPT][run] : NAN,
                           run < after->n_kept ? after->values[KEPT][run] : NAN);
    return pf_paired_runs_error(&runs);
}

/* Runs that do not add up to the stored change are not the stored runs. */
static void use_pairing(PfPair *pair, const PfChangeError *errors)
{
    for (size_t i = 0; errors != NULL && i < pair->width; i++) {
        const double rounding = 1e-6 * fabs(pair->change[i]) + 1e-12 * fabs(pair->before[i]);
        if (fabs(errors[i].change - pair->change[i]) <= rounding) {
            pair->noise[i] = errors[i].noise;
            pair->ci95[i] = fmin(pair->ci95[i], errors[i].ci95);
        }
    }
}

bool pf_has_kept_pairs(const PfPairing *pairing, const PfResultMeasure *before,
                       const PfResultMeasure *after)
{
    return pairing->before.result->seed == pairing->after.result->seed &&
           before->kept_runs != NULL && after->kept_runs != NULL;
}

bool pf_visit_pairs(const PfPairing *pairing, const PfResultMeasure *before,
                    const PfResultMeasure *after, PfPairVisitor visit, void *data, GError **error)
{
    size_t n_unmatched = 0;
    g_autofree size_t *matches = pf_match_values(pairing, before, after, &n_unmatched, error);
    if (matches == NULL)
        return false;
    const bool has_pairs = pf_has_kept_pairs(pairing, before, after);
    g_auto(Side) earlier = open_side(pairing->before.result, before, PF_CURSOR_IN_ORDER, has_pairs);
    g_auto(Side) later = open_side(pairing->after.result, after, PF_CURSOR_ANY_ORDER, has_pairs);
    g_autofree double *room = g_new0(double, 4 * before->size);
    PfCellWalk walk = pf_walk_start(pairing->before.result, pairing->before.selection);
    PfPair pair = {&walk,
                   before->size,
                   .change = room,
                   .ci95 = room + before->size,
                   .noise = room + 2 * before->size,
                   .least_noise = room + 3 * before->size};
    for (; !walk.is_done; pf_walk_next(&walk)) {
        const size_t other = pf_alignment_follow(pairing->cells, &walk);
        if (other == PF_UNMATCHED)
            continue;
        if (!read_cell(&earlier, walk.cell, error) || !read_cell(&later, other, error))
            return false;
        pair.n_one_sided = n_unmatched;
        compare_cell(&pair, &earlier, &later, matches,
                     !pairing->before.result->complete || !pairing->after.result->complete);
        if (has_pairs)
            use_pairing(&pair, (PfChangeError[]){error_of_kept_runs(&earlier, &later)});
        else
            use_pairing(&pair, pf_replayed_errors(pairing->replayed, before, walk.cell));
        visit(&pair, data);
    }
    return true;
}
