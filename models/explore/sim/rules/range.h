/* Parameters that take a number or a range: `P: 20`, `P: [10, 30]`, or `P.min` and `P.max`. */
#pragma once

#include "common/base/random.h"
#include "common/model/binder.h"

#include <math.h>

typedef struct {
    double low, high;
} PfExploreRange;

#define PF_RANGE_UNSET ((PfExploreRange){NAN, NAN})

/**
 * Declares the three parameters of the PfExploreRange at @offset. @spec gives the path, help, unit
 * and limits. A single number wins over either end.
 */
bool pf_declare_range(PfBinder *binder, PfSetup *setup, const PfParameterSpec *spec,
                      PfExploreRange fallback, size_t offset, GError **error);

/** Reads "20", "10, 30" or "10..30" within the limits of @spec. */
bool pf_range_parse(const PfParameterSpec *spec, const char *text, PfPlace place,
                    PfExploreRange *range, GError **error);

/** Refuses a range that runs backwards, naming it by the two parts of its path. */
bool pf_range_check(PfExploreRange range, const char *prefix, const char *name, PfPlace place,
                    GError **error);

/** Takes from @fallback the ends that @range does not set. */
static inline PfExploreRange pf_range_or(PfExploreRange range, PfExploreRange fallback)
{
    return (PfExploreRange){isnan(range.low) ? fallback.low : range.low,
                            isnan(range.high) ? fallback.high : range.high};
}

static inline double pf_range_draw(PfExploreRange range, PfRandom *random)
{
    return range.low + (range.high - range.low) * pf_random_unit(random);
}
