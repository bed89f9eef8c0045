/* The average of some cells, each counted equally, with a 95% interval for it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/** Starts as zeroes. */
typedef struct {
    size_t count;
    double low, high;
    double origin, sum, squares; /* About the first value, which keeps them precise. */
    double ci_sum, ci_squares;
    double sharing_sum;
    bool lacks_intervals; /* Some cell has none. */
} PfAverage;

/**
 * Adds a cell's mean and the half-width of its interval. Either may be NaN. @sharing is the number
 * of the average's cells that draw on this cell's random streams, itself included.
 */
void pf_average_add(PfAverage *average, double mean, double ci95, double sharing);

/** NaN for an empty average. */
double pf_average_mean(const PfAverage *average);

/** NaN where nothing is known. @stops_early says that the cells' runs stopped on `ci95`. */
double pf_average_ci95(const PfAverage *average, bool stops_early);
