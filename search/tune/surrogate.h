/*
 * A cheap stand-in for the simulation, around one point. Each parameter was tried at a few values
 * on its own; between them its effects are straight lines, and the effects of parameters add up.
 */
#pragma once

#include "search/tune/problem.h"

enum { PF_SURROGATE_MAX_VALUES = 20 };

typedef struct {
    double values[PF_TUNE_MAX_PARAMETERS];
} PfTunePoint;

/** One parameter's values, rising, with the centre's among them. */
typedef struct {
    double at[PF_SURROGATE_MAX_VALUES];
    size_t count;
    double *effects; /* By value, then goal: the change from the centre, in standard errors. */
} PfSurrogateLine;

typedef struct {
    const PfTuneParameter *parameters;
    size_t n_parameters, n_goals;
    PfTunePoint centre;
    double *misses; /* For each goal at the centre, in standard errors. */
    PfSurrogateLine lines[PF_TUNE_MAX_PARAMETERS];
} PfSurrogate;

void pf_surrogate_clear(PfSurrogate *surrogate);

/** The sum of the squared misses at @point. */
double pf_surrogate_misfit(const PfSurrogate *surrogate, const PfTunePoint *point);

/** Of the points that fit about as well as any, the one that changes the parameters least. */
PfTunePoint pf_surrogate_solve(const PfSurrogate *surrogate);

/**
 * How far parameter @k can go from @from in @direction (1 or -1) before its effects change by
 * @size. Returns INFINITY if they do not, as far as it was tried.
 */
double pf_surrogate_reach(const PfSurrogate *surrogate, size_t k, double from, double direction,
                          double size);

/** For each parameter, how many times wider its interval gets when the others may make up for it.
 */
PfTunePoint pf_surrogate_inflation(const PfSurrogate *surrogate);

typedef double PfTuneMatrix[PF_TUNE_MAX_PARAMETERS][PF_TUNE_MAX_PARAMETERS];

/** Inverts in place a @matrix that is positive definite. */
void pf_tune_invert(PfTuneMatrix matrix, size_t count);
