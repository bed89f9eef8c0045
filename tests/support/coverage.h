/* How often a built-in model's 95% intervals hold the truth. */
#pragma once

#include "tests/support/sandbox.h"

/**
 * Plays every cell of @job, which is YAML, @trials times over at the job's `runs`, and takes the
 * mean of all those runs for the truth. Expects that every measure but grids has a range, and that
 * each of its values is covered 93% of the time in each cell. Returns the lowest coverage. With
 * COVERAGE=1 in the environment, it prints each one, and how much wider than 2 standard errors the
 * intervals are.
 */
double expect_intervals_cover(const char *job, uint32_t trials);
