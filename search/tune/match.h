/* How closely the logs of a few players pin parameters down. */
#pragma once

#include "search/tune/surrogate.h"

/**
 * Finds the best fit near the surrogate's centre, and its standard errors. The surrogate counts in
 * the goals' @errors. Returns false unless the goals have each of at least a few players' values.
 */
bool pf_match_errors(const PfTuneProblem *problem, const PfSurrogate *surrogate,
                     const double *errors, PfTunePoint *best, PfTunePoint *spread);
