#include "analysis/matrix/quantity.h"

#include "common/base/suggest.h"
#include "common/result/evidence.h"

static const struct {
    const char *suffix;
    bool has_units;
} statistics[] = {{"_std", true}, {"_ci95", true}, {"_min", true}, {"_max", true},
                  {"_p10", true}, {"_p50", true},  {"_p90", true}, {"_count", false}};

PfQuantity pf_quantity_of(const PfResultMeasure *measure)
{
    return (PfQuantity){.name = measure->name,
                        .suffix = "",
                        .kind = PF_QUANTITY_MEAN,
                        .measure = measure,
                        .units = measure->units,
                        .dimensions = measure->dimensions,
                        .n_dimensions = measure->n_dimensions};
}

PfQuantity pf_quantity_of_runs(void)
{
    return (PfQuantity){.name = "runs", .suffix = "", .kind = PF_QUANTITY_STATISTIC};
}

PfQuantity pf_quantity_of_failed_runs(void)
{
    return (PfQuantity){.name = PF_FAILED_RUNS, .suffix = "", .kind = PF_QUANTITY_STATISTIC};
}

static void add_series(GArray *quantities, PfQuantity quantity, const char *suffix,
                       PfQuantityKind kind, const PfResultColumn *const *dimension)
{
    quantity.suffix = suffix;
    quantity.kind = kind;
    quantity.dimensions = dimension;
    quantity.n_dimensions = 1;
    if (*dimension != NULL)
        g_array_append_val(quantities, quantity);
}

static void add_derived(GArray *quantities, const PfResult *result, const PfResultMeasure *measure)
{
    PfQuantity quantity = pf_quantity_of(measure);
    add_series(quantities, quantity, "_runs", PF_QUANTITY_EACH_RUN, &measure->kept_runs);
    quantity.units = NULL;
    add_series(quantities, quantity, "_hist", PF_QUANTITY_HISTOGRAM, &measure->bins);
    quantity.kind = PF_QUANTITY_STATISTIC;
    for (size_t i = 0; i < G_N_ELEMENTS(statistics); i++) {
        quantity.suffix = statistics[i].suffix;
        quantity.units = statistics[i].has_units ? measure->units : NULL;
        if (pf_result_width(result, measure->name, quantity.suffix) == measure->size)
            g_array_append_val(quantities, quantity);
    }
}

/** Refuses @name, and says which key of the job would have stored it. */
static bool refuse_absent(const PfResult *result, const char *name, PfPlace place, GError **error)
{
    static const char *const keys[][2] = {{"_hist", "histograms"},
                                          {"_p10", "histograms"},
                                          {"_p50", "histograms"},
                                          {"_p90", "histograms"},
                                          {"_runs", "keep_runs"}};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        if (!g_str_has_suffix(name, keys[i][0]))
            continue;
        g_autofree char *stem = g_strndup(name, strlen(name) - strlen(keys[i][0]));
        if (pf_result_measure(result, stem, place, NULL) != NULL)
            return pf_refuse(error, place, "%s holds no '%s'; run the job with `%s`", result->path,
                             name, keys[i][1]);
    }
    pf_result_measure(result, name, place, error);
    return false;
}

bool pf_quantity_find(const PfResult *result, const char *name, PfPlace place, PfQuantity *quantity,
                      GError **error)
{
    g_autoptr(GArray) quantities = g_array_new(FALSE, FALSE, sizeof(PfQuantity));
    for (size_t i = 0; i < result->n_measures; i++) {
        const PfQuantity mean = pf_quantity_of(&result->measures[i]);
        g_array_append_val(quantities, mean);
        add_derived(quantities, result, &result->measures[i]);
    }
    const PfQuantity counts[] = {pf_quantity_of_runs(), pf_quantity_of_failed_runs()};
    g_array_append_vals(quantities, counts, pf_result_width(result, PF_FAILED_RUNS, "") ? 2 : 1);

    g_auto(GStrv) names = g_new0(char *, quantities->len + 1);
    for (guint i = 0; i < quantities->len; i++)
        names[i] = pf_quantity_name(&g_array_index(quantities, PfQuantity, i));
    const int index = pf_name_index(name, (const char *const *)names);
    if (index < 0)
        return refuse_absent(result, name, place, error);
    *quantity = g_array_index(quantities, PfQuantity, index);
    return true;
}

PfQuantity pf_quantity_default(const PfResult *result)
{
    for (size_t i = 0; i < result->n_measures; i++) {
        if (result->measures[i].kind == PF_RESULT_SCALAR)
            return pf_quantity_of(&result->measures[i]);
    }
    return pf_quantity_of(&result->measures[0]);
}

bool pf_quantity_is_grid(const PfQuantity *quantity)
{
    return quantity->measure != NULL && quantity->measure->kind == PF_RESULT_GRID;
}

char *pf_quantity_name(const PfQuantity *quantity)
{
    return g_strconcat(quantity->name, quantity->suffix, NULL);
}

bool pf_quantity_check_dimension(const PfQuantity *quantity, const PfResult *result,
                                 const PfResultColumn *dimension, PfPlace place, GError **error)
{
    for (size_t i = 0; i < quantity->n_dimensions; i++) {
        if (quantity->dimensions[i] == dimension)
            return true;
    }
    return pf_result_axis_index(result, dimension) >= 0 ||
           pf_refuse(error, place, "'%s%s' does not vary by '%s'; choose a --measure that does",
                     quantity->name, quantity->suffix, dimension->name);
}

bool pf_quantity_check_selection(const PfQuantity *quantity, const PfResult *result,
                                 const PfSelection *selection, GError **error)
{
    for (guint i = 0; i < result->dimensions->len; i++) {
        const PfResultColumn *dimension = result->dimensions->pdata[i];
        if (pf_selection_mask(selection, dimension) != NULL &&
            !pf_quantity_check_dimension(quantity, result, dimension, pf_place("--where", 0),
                                         error))
            return false;
    }
    return true;
}
