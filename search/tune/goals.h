/* The goals of tuning: from options, along a curve, from a table, or from logs of real play. */
#pragma once

#include "search/tune/problem.h"

/** Returns an array of one or more PfTuneGoal. */
GArray *pf_tune_read_goals(const PfSearch *search, const PfTuneRequest *request, GError **error);
