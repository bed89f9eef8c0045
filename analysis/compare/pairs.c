#include "analysis/compare/pairs.h"

#include "analysis/compare/significance.h"

#include <math.h>

enum { MEAN, STD, CI95, MIN, MAX, RUNS, N_DATASETS };

typedef struct {
    PfCursor *cursors[N_DATASETS];
    const double *values[N_DATASETS];
    bool counts_each_value;
} Side;

static Side open_side(const PfResult *result, const PfResultMeasure *measure, size_t n_windows)
{
    static const char *const suffixes[] = {"", "_std", "_ci95", "_min", "_max"};
    Side side = {.counts_each_value =
                     pf_result_width(result, measure->name, "_count") == measure->size};
    for (size_t i = 0; i < RUNS; i++)
        side.cursors[i] = pf_cursor_new(result, measure->name, suffixes[i], n_windows);
    side.cursors[RUNS] = side.counts_each_value
                             ? pf_cursor_new(result, measure->name, "_count", n_windows)
                             : pf_cursor_new(result, "runs", "", n_windows);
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
        side->values[i] = pf_cursor_at(side->cursors[i], cell, error);
        if (side->values[i] == NULL)
            return false;
    }
    return true;
}

static PfSample sample_at(const Side *side, size_t index)
{
    const double *const *values = side->values;
    return (PfSample){values[RUNS][side->counts_each_value ? index : 0], values[MEAN][index],
                      values[STD][index], values[MIN][index], values[MAX][index]};
}

/** For each value of a cell, where the other measure has it. */
static size_t *match_values(const PfPairing *pairing, const PfResultMeasure *before,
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

static PfSample without_spread(PfSample sample)
{
    return (PfSample){sample.runs, sample.mean, 0, sample.mean, sample.mean};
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
        const double first = before->values[CI95][i];
        const double second = after->values[CI95][matches[i]];
        pair->ci95[i] = sqrt(first * first + second * second);
        const PfSample earlier = sample_at(before, i), later = sample_at(after, matches[i]);
        pair->noise[i] = pf_change_noise(earlier, later);
        pair->least_noise[i] = pf_change_noise(without_spread(earlier), without_spread(later));
        pair->n_one_sided +=
            isnan(pair->change[i]) && (is_partial || !isnan(earlier.mean) || !isnan(later.mean));
    }
}

bool pf_visit_pairs(const PfPairing *pairing, const PfResultMeasure *before,
                    const PfResultMeasure *after, PfPairVisitor visit, void *data, GError **error)
{
    size_t n_unmatched = 0;
    g_autofree size_t *matches = match_values(pairing, before, after, &n_unmatched, error);
    if (matches == NULL)
        return false;
    g_auto(Side) earlier = open_side(pairing->before.result, before, PF_CURSOR_IN_ORDER);
    g_auto(Side) later = open_side(pairing->after.result, after, PF_CURSOR_ANY_ORDER);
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
        visit(&pair, data);
    }
    return true;
}
