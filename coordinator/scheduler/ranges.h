/* A set of integers, held as sorted, separate ranges in a GArray. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t from, to; /* Not including to. */
} PfRange;

GArray *pf_ranges_new(void);

/** None of @range may be in the set. */
void pf_ranges_add(GArray *ranges, PfRange range);

/** Returns false, and changes nothing, unless all of @range is in the set. */
bool pf_ranges_remove(GArray *ranges, PfRange range);

/** The part from @number on of the first range that reaches past it; or else the first range. */
PfRange pf_ranges_from(const GArray *ranges, uint64_t number);

static inline PfRange pf_ranges_first(const GArray *ranges)
{
    return g_array_index(ranges, PfRange, 0);
}
