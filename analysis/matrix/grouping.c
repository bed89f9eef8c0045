#include "analysis/matrix/grouping.h"

#include "analysis/phrase.h"

#include <math.h>

enum { FEWEST_BINS = 8 };

typedef struct {
    const PfResultColumn *column;
    const bool *mask;
} Positions;

static bool is_selected(Positions positions, size_t index)
{
    return positions.mask == NULL || positions.mask[index];
}

static bool has_value(Positions positions, size_t index)
{
    const PfResultColumn *column = positions.column;
    return is_selected(positions, index) &&
           (column->is_text ? column->dimension == column || column->labels[index][0] != '\0'
                            : isfinite(column->numbers[index]));
}

void *pf_value_key(const PfResultColumn *column, size_t index)
{
    return column->is_text ? (void *)column->labels[index] : &column->numbers[index];
}

static guint hash_number(const void *number)
{
    const double value = *(const double *)number + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (guint)(bits * 0x9e3779b97f4a7c15 >> 32);
}

GHashTable *pf_value_table_new(const PfResultColumn *column)
{
    return column->is_text ? g_hash_table_new(g_str_hash, g_str_equal)
                           : g_hash_table_new(hash_number, g_double_equal);
}

/** Maps each value to its rank by first appearance, stopping once there are more than @limit. */
static GHashTable *rank_values(Positions positions, size_t limit)
{
    GHashTable *ranks = pf_value_table_new(positions.column);
    for (size_t i = 0; i < positions.column->length && g_hash_table_size(ranks) <= limit; i++) {
        void *key = pf_value_key(positions.column, i);
        if (has_value(positions, i) && !g_hash_table_contains(ranks, key))
            g_hash_table_insert(ranks, key, GUINT_TO_POINTER(g_hash_table_size(ranks)));
    }
    return ranks;
}

size_t pf_count_distinct(const PfResultColumn *column, const bool *mask, size_t limit)
{
    g_autoptr(GHashTable) ranks = rank_values((Positions){column, mask}, limit);
    return g_hash_table_size(ranks);
}

/** Puts each position into the group that @ranks has for its value. */
static void assign_groups(PfGrouping *grouping, Positions positions, GHashTable *ranks)
{
    for (size_t i = 0; i < positions.column->length; i++) {
        void *rank = NULL;
        if (!has_value(positions, i))
            continue;
        if (g_hash_table_lookup_extended(ranks, pf_value_key(positions.column, i), NULL, &rank))
            grouping->group_of[i] = GPOINTER_TO_UINT(rank);
        else
            grouping->n_cut++;
    }
}

static void group_labels(PfGrouping *grouping, Positions positions, size_t limit)
{
    g_autoptr(GHashTable) ranks = rank_values(positions, limit - 1);
    assign_groups(grouping, positions, ranks);
    grouping->count = g_hash_table_size(ranks);
    grouping->labels = g_new0(char *, grouping->count + 1);
    for (size_t i = 0; i < positions.column->length; i++) {
        const uint32_t group = grouping->group_of[i];
        if (group != PF_NO_GROUP && grouping->labels[group] == NULL)
            grouping->labels[group] = g_strdup(positions.column->labels[i]);
    }
}

static void allocate_numbers(PfGrouping *grouping, size_t count)
{
    grouping->count = count;
    grouping->labels = g_new0(char *, count + 1);
    grouping->centres = g_new(double, count);
    grouping->starts = g_new(double, count);
}

static int compare_pointed_numbers(const void *first, const void *second)
{
    const double a = **(const double *const *)first;
    const double b = **(const double *const *)second;
    return (a > b) - (a < b);
}

/** Five significant digits, or as many more as tell @value from what lies @gap away. */
static char *number_label(double value, double gap)
{
    const double digits = fmax(log10(fabs(value) / gap) + 2, fmax(log10(fabs(value)) + 1, 5));
    return g_strdup_printf("%.*g", (int)fmin(digits, 15), value);
}

static char *range_label(double low, double high, double gap)
{
    g_autofree char *from = number_label(low, gap);
    g_autofree char *to = number_label(high, gap);
    return g_strconcat(from, "–", to, NULL);
}

static void group_values(PfGrouping *grouping, Positions positions, GHashTable *ranks)
{
    guint count = 0;
    g_autofree void **values = g_hash_table_get_keys_as_array(ranks, &count);
    qsort(values, count, sizeof *values, compare_pointed_numbers);
    allocate_numbers(grouping, count);
    double gap = INFINITY;
    for (guint i = 0; i < count; i++) {
        g_hash_table_insert(ranks, values[i], GUINT_TO_POINTER(i));
        grouping->centres[i] = grouping->starts[i] = *(const double *)values[i];
        if (i > 0)
            gap = fmin(gap, grouping->centres[i] - grouping->centres[i - 1]);
    }
    for (guint i = 0; i < count; i++)
        grouping->labels[i] = number_label(grouping->centres[i], gap);
    assign_groups(grouping, positions, ranks);
}

/** The step between @count numbers that rise or fall evenly, or 0. */
static double even_step(const double *numbers, size_t count)
{
    const double step = count > 1 ? (numbers[count - 1] - numbers[0]) / (double)(count - 1) : 0;
    for (size_t i = 1; i < count; i++) {
        if (!(fabs(numbers[i] - numbers[i - 1] - step) <= 1e-6 * fabs(step)))
            return 0;
    }
    return fabs(step);
}

/** Values come in multiples of the grain, or anywhere if it is 0. Bins hold whole grains. */
typedef struct {
    double low, high, grain;
    bool is_even;
    double start, width;
    size_t count;
} Bins;

static void widen_bins(Bins *bins, double least_width)
{
    bins->width = bins->grain > 0 ? bins->grain * pf_round_step(fmax(least_width / bins->grain, 1))
                                  : pf_round_step(least_width);
    bins->start = bins->is_even ? bins->low : floor(bins->low / bins->width + 1e-9) * bins->width;
    const double span = (bins->high + bins->grain / 2 - bins->start) / bins->width;
    bins->count = (size_t)fmax(ceil(span - 1e-9), 1);
}

/** Returns how many bins stay empty. */
static size_t fill_bins(PfGrouping *grouping, Positions positions, const Bins *bins)
{
    g_autofree bool *is_used = g_new0(bool, bins->count);
    size_t n_empty = bins->count;
    for (size_t i = 0; i < positions.column->length; i++) {
        if (!has_value(positions, i))
            continue;
        const double offset = positions.column->numbers[i] + bins->grain / 2 - bins->start;
        const size_t bin = MIN((size_t)fmax(offset / bins->width + 1e-9, 0), bins->count - 1);
        grouping->group_of[i] = (uint32_t)bin;
        n_empty -= !is_used[bin];
        is_used[bin] = true;
    }
    return n_empty;
}

/** The @index-th round number from 1, where each is 1.2 to 1.33 times the one before. */
static double rung(int index)
{
    static const double decade[] = {10, 12, 15, 20, 25, 30, 40, 50, 60, 80};
    const int power = (int)floor(index / 10.0);
    const double digits = decade[index - 10 * power];
    return power >= 1 ? digits * pow(10, power - 1) : digits / pow(10, 1 - power);
}

static int rung_below(double value)
{
    int index = (int)floor(10 * log10(value)) + 2;
    while (rung(index) > value)
        index--;
    return index;
}

/** Whether positive values crowd into the lowest quarter of their range. */
static bool is_crowded(Positions positions, const Bins *bins)
{
    ptrdiff_t lead = 0;
    for (size_t i = 0; i < positions.column->length; i++) {
        if (has_value(positions, i))
            lead +=
                positions.column->numbers[i] < bins->low + (bins->high - bins->low) / 4 ? 1 : -1;
    }
    return lead > 0 && bins->low > 0 && bins->high > 8 * bins->low;
}

/** Steps that hold no value join the bin below them. */
static void group_rungs(PfGrouping *grouping, Positions positions, const Bins *bins, size_t limit)
{
    const PfResultColumn *column = positions.column;
    const int first = rung_below(bins->low);
    const int n_rungs = rung_below(bins->high) - first + 1;
    const int stride = (n_rungs + (int)limit - 1) / (int)limit;
    const int n_steps = (n_rungs + stride - 1) / stride;
    bool is_used[PF_GROUPING_MAX_BINS] = {0};
    for (size_t i = 0; i < column->length; i++) {
        if (has_value(positions, i)) {
            grouping->group_of[i] = (uint32_t)((rung_below(column->numbers[i]) - first) / stride);
            is_used[grouping->group_of[i]] = true;
        }
    }
    allocate_numbers(grouping, (size_t)n_steps);
    grouping->count = 0;
    uint32_t bin_of[PF_GROUPING_MAX_BINS] = {0};
    for (int step = 0, next = 1; step < n_steps; step = next++) {
        while (next < n_steps && !is_used[next])
            next++;
        const size_t bin = bin_of[step] = (uint32_t)grouping->count++;
        const double start = grouping->starts[bin] = rung(first + step * stride);
        const double end = rung(first + next * stride);
        grouping->centres[bin] = (start + end) / 2;
        grouping->labels[bin] = start >= 100 ? g_strconcat(pf_phrase_number(start).text, "–",
                                                           pf_phrase_number(end).text, NULL)
                                             : range_label(start, end, end - start);
    }
    for (size_t i = 0; i < column->length; i++) {
        if (has_value(positions, i))
            grouping->group_of[i] = bin_of[grouping->group_of[i]];
    }
}

static void group_bins(PfGrouping *grouping, Positions positions, size_t limit, bool avoids_gaps)
{
    const PfResultColumn *column = positions.column;
    const double step = even_step(column->numbers, column->length);
    Bins bins = {INFINITY, -INFINITY, step > 0 ? step : grouping->is_whole, .is_even = step > 0};
    for (size_t i = 0; i < column->length; i++) {
        if (has_value(positions, i)) {
            bins.low = fmin(bins.low, column->numbers[i]);
            bins.high = fmax(bins.high, column->numbers[i]);
        }
    }
    grouping->is_binned = true;
    if (avoids_gaps && column->dimension != column && is_crowded(positions, &bins)) {
        group_rungs(grouping, positions, &bins, limit);
        return;
    }
    widen_bins(&bins, (bins.high - bins.low) / (double)limit);
    while (bins.count > MAX(limit, 2))
        widen_bins(&bins, 1.5 * bins.width);
    while (fill_bins(grouping, positions, &bins) * 10 > bins.count && avoids_gaps &&
           bins.count >= 2 * FEWEST_BINS)
        widen_bins(&bins, 1.5 * bins.width);

    allocate_numbers(grouping, bins.count);
    grouping->bin_width = bins.width;
    for (size_t i = 0; i < bins.count; i++) {
        const double start = bins.start + (double)i * bins.width;
        grouping->starts[i] = fabs(start) < 1e-9 * bins.width ? 0 : start;
        grouping->centres[i] = start + (bins.width - bins.grain) / 2;
        grouping->labels[i] =
            range_label(grouping->starts[i], start + bins.width - bins.grain, bins.width);
    }
}

static void group_numbers(PfGrouping *grouping, Positions positions, PfGroupLimits limits)
{
    grouping->is_whole = true;
    for (size_t i = 0; i < positions.column->length; i++) {
        const double number = positions.column->numbers[i];
        grouping->is_whole &= !has_value(positions, i) || number == floor(number);
    }
    const bool are_labels = limits.most_bins == 0;
    g_autoptr(GHashTable) ranks =
        rank_values(positions, are_labels ? limits.most_labels - 1 : limits.most_numbers);
    if (are_labels || g_hash_table_size(ranks) <= limits.most_numbers)
        group_values(grouping, positions, ranks);
    else
        group_bins(grouping, positions, limits.most_bins, limits.avoids_gaps);
}

PfGroupLimits pf_usual_limits(const PfResultColumn *column, size_t n_shared_cases)
{
    /* Bins are worth having only if each holds a few cases. */
    const size_t most =
        n_shared_cases > 0 && column->dimension != column
            ? (size_t)fmin(fmax(sqrt((double)n_shared_cases), FEWEST_BINS), PF_USUAL_BINS)
            : PF_USUAL_BINS;
    return (PfGroupLimits){SIZE_MAX, most, column->lists_cases ? 0 : most, true};
}

PfGrouping pf_grouping_make(const PfResultColumn *column, const bool *mask, PfGroupLimits limits)
{
    g_assert(limits.most_labels > 0 && limits.most_bins <= PF_GROUPING_MAX_BINS);
    const Positions positions = {column, mask};
    PfGrouping grouping = {.column = column, .group_of = g_new0(uint32_t, column->length)};
    for (size_t i = 0; i < column->length; i++)
        grouping.group_of[i] = PF_NO_GROUP;
    if (column->is_text)
        group_labels(&grouping, positions, limits.most_labels);
    else
        group_numbers(&grouping, positions, limits);

    g_autofree bool *is_used = g_new0(bool, grouping.count + 1);
    for (size_t i = 0; i < column->length; i++) {
        const size_t group = grouping.group_of[i];
        if (group == PF_NO_GROUP) {
            grouping.n_left_out += is_selected(positions, i) && !has_value(positions, i);
        } else {
            grouping.is_merged |= is_used[group];
            is_used[group] = true;
        }
    }
    return grouping;
}

void pf_grouping_clear(PfGrouping *grouping)
{
    g_free(grouping->group_of);
    g_strfreev(grouping->labels);
    g_free(grouping->centres);
    g_free(grouping->starts);
    *grouping = PF_NO_GROUPING;
}

double pf_grouping_spacing(const PfGrouping *grouping)
{
    if (grouping->is_binned)
        return grouping->bin_width;
    return grouping->centres != NULL ? even_step(grouping->centres, grouping->count) : 0;
}
