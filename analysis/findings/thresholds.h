/* What counts as a problem. Each is a statement about play, which a designer may change. */
#pragma once

#include "common/base/error.h"

/** A list of them is ended by one with no name. */
typedef struct {
    const char *name;
    double fallback, min, max;
    const char *help;
} PfThreshold;

/** A model numbers its own from PF_N_SHARED_THRESHOLDS on. */
enum {
    PF_THRESHOLD_NOTICEABLE,
    PF_THRESHOLD_MOST,
    PF_THRESHOLD_LARGE_AREA,
    PF_THRESHOLD_CLIFF,
    PF_N_SHARED_THRESHOLDS,
    PF_MAX_THRESHOLDS = 64,
};

/** Starts a list of PfThreshold pointers with the shared ones. */
GPtrArray *pf_thresholds_new(void);

/** Adds a model's @own, which may be NULL. */
void pf_thresholds_add(GPtrArray *thresholds, const PfThreshold *own);

/**
 * Fills @values with the defaults of the shared thresholds and a model's @own, and then from the
 * NULL-terminated NAME=VALUE @texts. These may name any of the @known ones.
 */
bool pf_thresholds_parse(const PfThreshold *own, const GPtrArray *known, char *const *texts,
                         double values[PF_MAX_THRESHOLDS], GError **error);
