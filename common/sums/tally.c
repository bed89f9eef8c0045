#include "common/sums/tally.h"

enum { MAX_BLOCK_VALUES = 1 << 14 };

PfTally *pf_tally_new(const PfLayout *layout)
{
    PfTally *tally = g_new0(PfTally, 1);
    tally->layout = layout;
    tally->bins = g_new0(uint32_t, layout->n_bins + 1);
    tally->bounds = g_new0(PfBounds, layout->n_bounds + 1);
    tally->kept = g_array_new(FALSE, FALSE, sizeof(double));
    if (!layout->keeps_best && layout->n_values <= MAX_BLOCK_VALUES)
        tally->block = g_new0(double, PF_BLOCK_RUNS * layout->n_values + 1);
    return tally;
}

void pf_tally_free(PfTally *tally)
{
    if (tally == NULL)
        return;
    for (size_t i = 0; i < PF_TALLY_DEPTH; i++)
        g_free(tally->stack[i]);
    g_array_unref(tally->kept);
    g_free(tally->block);
    g_free(tally->bounds);
    g_free(tally->bins);
    g_free(tally);
}

void pf_tally_start(PfTally *tally, uint32_t first_run)
{
    tally->first_run = first_run;
    tally->n_runs = tally->n_waiting = tally->promised_end = 0;
    tally->n_closed = tally->depth = 0;
    tally->round_end = pf_round_end(tally->layout->runs, first_run);
    if (tally->layout->n_bins > 0)
        memset(tally->bins, 0, tally->layout->n_bins * sizeof *tally->bins);
    if (tally->kept->len > 0)
        g_array_set_size(tally->kept, 0);
}

static void merge_top(PfTally *tally)
{
    const size_t top = --tally->depth, count = tally->layout->n_values;
    PfMoment *restrict earlier = tally->stack[top - 1];
    const PfMoment *restrict later = tally->stack[top];
    for (size_t i = 0; i < count; i++)
        pf_moment_merge(&earlier[i], &later[i]);
    tally->spans[top - 1] += tally->spans[top];
}

static PfMoment *push(PfTally *tally, uint32_t n_runs)
{
    if (tally->depth == PF_TALLY_DEPTH) /* Only the scattered slices of an unfinished cell. */
        merge_top(tally);
    if (tally->stack[tally->depth] == NULL)
        tally->stack[tally->depth] = g_new0(PfMoment, tally->layout->n_values + 1);
    tally->spans[tally->depth] = n_runs;
    tally->n_runs += n_runs;
    return tally->stack[tally->depth++];
}

const PfMoment *pf_tally_moments(PfTally *tally)
{
    while (tally->depth > 1)
        merge_top(tally);
    return tally->stack[0];
}

/* Carries like a binary counter, and folds everything where a round ends. */
static void carry(PfTally *tally)
{
    while (tally->depth >= tally->n_closed + 2 &&
           tally->spans[tally->depth - 1] == tally->spans[tally->depth - 2])
        merge_top(tally);
    const uint32_t next_run = tally->first_run + tally->n_runs;
    if (next_run < tally->round_end)
        return;
    pf_tally_moments(tally);
    tally->n_closed = 1;
    tally->round_end = pf_round_end(tally->layout->runs, next_run);
}

/* A record's values may be unaligned. */
static double value_at(const uint8_t *values, size_t slot)
{
    double value;
    memcpy(&value, values + slot * sizeof value, sizeof value);
    return value;
}

static void note_scalar(PfTally *tally, const PfField *field, double value)
{
    if (tally->layout->n_kept > 0)
        g_array_append_val(tally->kept, value);
    if (field->measure->histogram != NULL && !isnan(value))
        tally->bins[field->first_bin + pf_histogram_bin(field->measure->histogram, value)]++;
}

/* Feeds a single run's scalars to the histograms and to the kept runs. */
static void note_scalars(PfTally *tally, const uint8_t *values)
{
    const PfLayout *layout = tally->layout;
    if (layout->n_bins == 0 && layout->n_kept == 0)
        return;
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (field->measure->n_dimensions == 0)
            note_scalar(tally, field, value_at(values, field->slot));
}

/* Makes each value that only the best run keeps ride on the moment of its bin's ranking. */
static void rank_values(const PfLayout *layout, PfMoment *leaf)
{
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields;
         field++) {
        for (size_t i = 0; field->ranking != NULL && i < field->size; i++) {
            PfMoment *moment = &leaf[field->slot + i];
            if (moment->count == 0)
                continue;
            const float made = (float)moment->sum;
            *moment = leaf[field->ranking->slot + i / (field->size / field->ranking->size)];
            moment->made = moment->count > 0 ? made : 0;
        }
    }
}

static void add_leaf(PfTally *tally, const uint8_t *values)
{
    const uint32_t run = tally->first_run + tally->n_runs, count = tally->layout->n_values;
    PfMoment *leaf = push(tally, 1);
    for (size_t i = 0; i < count; i++)
        leaf[i] = pf_moment_of(value_at(values, i), run);
    if (tally->layout->keeps_best)
        rank_values(tally->layout, leaf);
    note_scalars(tally, values);
    carry(tally);
}

/* Whether the next PF_BLOCK_RUNS runs are sure to come, and make one node of the tree. */
static bool starts_block(const PfTally *tally)
{
    const uint32_t next_run = tally->first_run + tally->n_runs;
    return tally->block != NULL &&
           next_run + PF_BLOCK_RUNS <= MIN(tally->promised_end, tally->round_end) &&
           (tally->depth == tally->n_closed || tally->spans[tally->depth - 1] >= PF_BLOCK_RUNS);
}

static void add_to_block(PfTally *tally, const double *values)
{
    const size_t count = tally->layout->n_values;
    memcpy(tally->block + tally->n_waiting * count, values, count * sizeof *values);
    note_scalars(tally, (const uint8_t *)values);
    if (++tally->n_waiting < PF_BLOCK_RUNS)
        return;
    const uint32_t first_run = tally->first_run + tally->n_runs;
    pf_moments_of_block(tally->block, count, first_run, push(tally, PF_BLOCK_RUNS));
    tally->n_waiting = 0;
    carry(tally);
}

void pf_tally_expect(PfTally *tally, uint32_t end)
{
    tally->promised_end = end;
}

void pf_tally_add_run(PfTally *tally, const double *values)
{
    if (tally->n_waiting > 0 || starts_block(tally))
        add_to_block(tally, values);
    else
        add_leaf(tally, (const uint8_t *)values);
}

void pf_tally_add_record(PfTally *tally, const PfSumRecord *record)
{
    const PfLayout *layout = tally->layout;
    memcpy(tally->bounds, record->bounds, layout->n_bounds * sizeof(PfBounds));
    if (record->n_runs == 1) {
        add_leaf(tally, record->values);
        return;
    }
    memcpy(push(tally, record->n_runs), record->values, layout->n_values * sizeof(PfMoment));
    for (size_t i = 0; i < layout->n_bins; i++) {
        uint32_t count;
        memcpy(&count, record->bins + i * sizeof count, sizeof count);
        tally->bins[i] += count;
    }
    g_array_append_vals(tally->kept, record->kept, record->n_runs * layout->n_kept);
    carry(tally);
}

PfSummary pf_tally_summary(const PfTally *tally, const PfMoment *moments, const PfField *field,
                           size_t index)
{
    const PfMeasure *measure = field->measure;
    const PfMoment *moment = &moments[field->slot + index];
    if (!measure->bounded_by_cell)
        return pf_moment_summary(moment, measure->min < measure->max ? measure->min : NAN,
                                 measure->max);
    const PfBounds bounds = tally->bounds[field->first_bounds + index];
    return pf_moment_summary(moment, bounds.low, bounds.high);
}

bool pf_tally_is_done(PfTally *tally)
{
    const PfLayout *layout = tally->layout;
    if (tally->n_runs >= layout->runs.max)
        return true;
    const PfMoment *moments = pf_tally_moments(tally);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        for (size_t i = 0; field->measure->ci95 > 0 && !field->measure->grid && i < field->size;
             i++) {
            const bool padding = moments[field->slot + i].count == 0 && !field->measure->optional;
            if (!padding &&
                !(pf_tally_summary(tally, moments, field, i).ci95 <= field->measure->ci95))
                return false;
        }
    return true;
}

static void append(GByteArray *records, const void *data, size_t size)
{
    if (size > 0)
        g_byte_array_append(records, data, (guint)size);
}

void pf_tally_encode(PfTally *tally, const double *last_values, GByteArray *records)
{
    const PfLayout *layout = tally->layout;
    append(records, &tally->n_runs, sizeof tally->n_runs);
    append(records, tally->bounds, layout->n_bounds * sizeof(PfBounds));
    if (tally->n_runs == 1) {
        append(records, last_values, layout->n_values * sizeof(double));
        return;
    }
    append(records, pf_tally_moments(tally), layout->n_values * sizeof(PfMoment));
    append(records, tally->bins, layout->n_bins * sizeof *tally->bins);
    append(records, tally->kept->data, tally->kept->len * sizeof(double));
}
