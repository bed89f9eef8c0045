#include "analysis/compare/observed.h"

#include "analysis/matrix/average.h"
#include "analysis/matrix/walk.h"
#include "analysis/phrase.h"

#include <math.h>

enum { FEWEST_CASES_IN_A_BAND = 8 };

const PfResultColumn *pf_observed_column(const PfResult *result, const PfResultMeasure *measure)
{
    g_autofree char *name = g_strconcat("observed_", measure->name, NULL);
    for (guint i = 0; measure->kind == PF_RESULT_SCALAR && i < result->descriptors->len; i++) {
        const PfResultColumn *column = result->descriptors->pdata[i];
        if (g_str_equal(column->name, name) && !column->is_text &&
            pf_result_axis_index(result, column->dimension) >= 0)
            return column;
    }
    return NULL;
}

static bool pair_cases(PfAgreement *agreement, const PfResultView *view, GError **error)
{
    const PfResultColumn *column = agreement->column;
    const int axis = pf_result_axis_index(view->result, column->dimension);
    g_autofree double *sums = g_new0(double, column->length);
    g_autofree size_t *counts = g_new0(size_t, column->length);
    g_autoptr(PfCursor) cursor =
        pf_cursor_new(view->result, agreement->measure->name, "", PF_CURSOR_IN_ORDER);
    for (PfCellWalk walk = pf_walk_start(view->result, view->selection); !walk.is_done;
         pf_walk_next(&walk)) {
        const double *mean = pf_cursor_at(cursor, walk.cell, error);
        if (mean == NULL)
            return false;
        if (isfinite(*mean)) {
            sums[walk.indices[axis]] += *mean;
            counts[walk.indices[axis]]++;
        }
    }
    agreement->simulated = g_new(double, column->length);
    agreement->observed = g_new(double, column->length);
    for (size_t i = 0; i < column->length; i++) {
        if (counts[i] > 0 && isfinite(column->numbers[i])) {
            agreement->simulated[agreement->n_cases] = sums[i] / (double)counts[i];
            agreement->observed[agreement->n_cases++] = column->numbers[i];
        }
    }
    return true;
}

static int compare_by_value(const void *first, const void *second, void *values)
{
    const double a = ((const double *)values)[*(const size_t *)first];
    const double b = ((const double *)values)[*(const size_t *)second];
    return (a > b) - (a < b);
}

static size_t *rising_order(double *values, size_t count)
{
    size_t *order = g_new(size_t, count);
    for (size_t i = 0; i < count; i++)
        order[i] = i;
    g_qsort_with_data(order, (int)count, sizeof *order, compare_by_value, values);
    return order;
}

/** Ranks about their mean. Ties share theirs. */
static double *centred_ranks(double *values, size_t count)
{
    g_autofree size_t *order = rising_order(values, count);
    double *ranks = g_new0(double, count);
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && values[order[end]] == values[order[first]])
            end++;
        for (size_t i = first; i < end; i++)
            ranks[order[i]] = ((double)(first + end) - (double)count) / 2;
    }
    return ranks;
}

static double rank_correlation(const PfAgreement *agreement)
{
    g_autofree double *a = centred_ranks(agreement->simulated, agreement->n_cases);
    g_autofree double *b = centred_ranks(agreement->observed, agreement->n_cases);
    double ab = 0;
    double aa = 0;
    double bb = 0;
    for (size_t i = 0; i < agreement->n_cases; i++) {
        ab += a[i] * b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
    }
    return aa > 0 && bb > 0 ? ab / sqrt(aa * bb) : NAN;
}

static void measure_errors(PfAgreement *agreement)
{
    PfAverage errors = {0};
    PfAverage squares = {0};
    PfAverage sizes = {0};
    for (size_t i = 0; i < agreement->n_cases; i++) {
        const double miss = agreement->simulated[i] - agreement->observed[i];
        pf_average_add(&errors, miss, NAN, 1);
        pf_average_add(&squares, miss * miss, NAN, 1);
        pf_average_add(&sizes, fabs(miss), NAN, 1);
    }
    agreement->rmse = sqrt(pf_average_mean(&squares));
    agreement->mean_absolute_error = pf_average_mean(&sizes);
    agreement->bias = pf_average_mean(&errors);
    agreement->bias_ci95 = pf_average_ci95(&errors, false);
}

/** Cuts the cases into bands of about equal size, never between equal simulated values. */
static void calibrate(PfAgreement *agreement)
{
    const size_t count = agreement->n_cases;
    const size_t wanted = CLAMP(count / FEWEST_CASES_IN_A_BAND, 1, PF_CALIBRATION_BANDS);
    g_autofree size_t *order = rising_order(agreement->simulated, count);
    for (size_t next = 0; next < count;) {
        const size_t end = next + MAX((count - next) / (wanted - agreement->n_bands), 1);
        PfAverage simulated = {0};
        PfAverage observed = {0};
        for (; next < count && (next < end || agreement->simulated[order[next]] == simulated.high);
             next++) {
            pf_average_add(&simulated, agreement->simulated[order[next]], NAN, 1);
            pf_average_add(&observed, agreement->observed[order[next]], NAN, 1);
        }
        agreement->bands[agreement->n_bands++] =
            (PfCalibrationBand){simulated.count, pf_average_mean(&simulated),
                                pf_average_mean(&observed), pf_average_ci95(&observed, false)};
    }
}

PfAgreement *pf_agreement_compute(const PfResultView *view, const PfResultMeasure *measure,
                                  GError **error)
{
    g_autoptr(PfAgreement) agreement = g_new0(PfAgreement, 1);
    agreement->measure = measure;
    agreement->column = pf_observed_column(view->result, measure);
    if (!pf_result_load(view->result, agreement->column, error) ||
        !pair_cases(agreement, view, error))
        return NULL;
    measure_errors(agreement);
    calibrate(agreement);
    agreement->spearman = rank_correlation(agreement);
    return g_steal_pointer(&agreement);
}

void pf_agreement_free(PfAgreement *agreement)
{
    g_free(agreement->simulated);
    g_free(agreement->observed);
    g_free(agreement);
}

char *pf_agreement_remark(const PfAgreement *agreement, const PfResultView *view)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < view->result->n_axes; i++) {
        const PfResultColumn *axis = view->result->axes[i];
        if (axis != agreement->column->dimension && pf_selection_count(view->selection, axis) > 1)
            g_ptr_array_add(names, axis->name);
    }
    g_autofree char *list = pf_phrase_list(names);
    return names->len > 0 ? g_strdup_printf("Each case is averaged over %s.", list) : g_strdup("");
}
