/* difficulty-cliff: one step along an axis that changes a chance too much. */
#pragma once

#include "analysis/findings/cell_values.h"

/** An axis of cases goes by the first of the NULL-terminated descriptors @orders that varies. */
void pf_find_cliff(const PfCellValues *chances, size_t axis, const char *const *orders);

/** Whether a measure means failure or success and an axis has three or more numbers. */
bool pf_can_find_cliffs(const PfFindingsContext *context);

/** Looks along every axis of numbers, at the measure that means failure or success. */
void pf_find_cliffs(PfFindingsContext *context);
