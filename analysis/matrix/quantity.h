/* What `--measure` can name: a measure, a statistic that is stored beside it, or `runs`. */
#pragma once

#include "analysis/selection.h"

typedef enum {
    PF_QUANTITY_MEAN,      /* M, which has an interval unless it is a grid. */
    PF_QUANTITY_STATISTIC, /* M_std, M_p90, runs ... */
    PF_QUANTITY_HISTOGRAM, /* M_hist */
    PF_QUANTITY_EACH_RUN,  /* M_runs */
} PfQuantityKind;

/** Its dataset is `name` + `suffix`. Everything in it is borrowed from the result. */
typedef struct {
    const char *name;
    const char *suffix;
    PfQuantityKind kind;
    const PfResultMeasure *measure; /* NULL for `runs`. */
    const char *units;
    const PfResultColumn *const *dimensions; /* Its own, after the axes. */
    size_t n_dimensions;
} PfQuantity;

PfQuantity pf_quantity_of(const PfResultMeasure *measure);
PfQuantity pf_quantity_of_runs(void);

/** Only the results of a user's simulator have it. */
PfQuantity pf_quantity_of_failed_runs(void);

bool pf_quantity_find(const PfResult *result, const char *name, PfPlace place, PfQuantity *quantity,
                      GError **error);

/** The first scalar measure, or else the first measure. */
PfQuantity pf_quantity_default(const PfResult *result);

bool pf_quantity_is_grid(const PfQuantity *quantity);

/** The name of its dataset. */
char *pf_quantity_name(const PfQuantity *quantity);

/** Refuses a dimension that is neither an axis nor one of the quantity's own. */
bool pf_quantity_check_dimension(const PfQuantity *quantity, const PfResult *result,
                                 const PfResultColumn *dimension, PfPlace place, GError **error);

/** Refuses a condition of `--where` that would have no effect on @quantity. */
bool pf_quantity_check_selection(const PfQuantity *quantity, const PfResult *result,
                                 const PfSelection *selection, GError **error);
