/* What a result stores along an axis: its coordinate, and what describes each case. */
#pragma once

#include "client/compile/job_builder.h"

/** Adds the coordinate and, for cases, what they set, what was observed and their notes. */
bool pf_series_add_all(const PfJobBuilder *builder, const PfWrittenAxis *axis, const PfAxis *header,
                       PfAxisTable *table, GError **error);

/** Adds a series of @length numbers, for the caller to fill. */
PfSeries *pf_series_add_numbers(PfAxisTable *table, const char *name, const char *help,
                                size_t length);
