/* Parameters that take a number or a range: `P: 20`, `P: [10, 30]`, or `P.min` and `P.max`. */
#pragma once

#include "common/base/random.h"
#include "common/model/setup.h"

#include <math.h>

typedef struct {
    double low, high;
} PfRange;

#define PF_RANGE_UNSET ((PfRange){NAN, NAN})

typedef struct {
    const char *path;
    int whole;     /* The parameter P, or -1 if it was given a list and is therefore @fixed. */
    PfRange fixed; /* Unset, unless a number came after that list. */
    uint32_t low, high;
} PfRangeParameter;

/** @spec gives the path, help, unit and limits. */
bool pf_declare_range(PfSetup *setup, const PfParameterSpec *spec, PfRange fallback,
                      PfRangeParameter *parameter, GError **error);

/** Reads "20", "10, 30" or "10..30" within the limits of @spec. */
bool pf_range_parse(const PfParameterSpec *spec, const char *text, PfPlace place, PfRange *range,
                    GError **error);

/** Changes the ends of @range that @values set. A single number wins over either end. */
bool pf_range_bind(const PfRangeParameter *parameter, const double *values, PfRange *range,
                   GError **error);

static inline double pf_range_draw(PfRange range, PfRandom *random)
{
    return range.low + (range.high - range.low) * pf_random_unit(random);
}
