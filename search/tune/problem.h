/* What `tune` is asked: the parameters that it may vary, and the goals that they should meet. */
#pragma once

#include "analysis/matrix/block.h"
#include "search/search.h"

enum { PF_TUNE_MAX_PARAMETERS = 30, PF_TUNE_MAX_GOALS = 2000 };

typedef struct {
    const char *path;
    double low, high;
    double own;   /* The job's value, or NaN. */
    double start; /* The nearest to that within the range. Changes are counted from here. */
    bool whole;
} PfTuneParameter;

typedef struct {
    const char *measure;
    size_t element; /* Within a vector. */
    char *name;     /* Such as "wipe" or "deaths[knight]". */
    char *where;    /* Such as "level = 3"; "" for all cells. */
    PfCellBlock cells;
    double value;
    double ci95; /* Of a value that was observed; 0 for one that was asked for. */
    double
        *observed; /* Each player's value, NaN where she has none; or NULL if they are unknown. */
    size_t n_observed;
} PfTuneGoal;

/** Each may be NULL. */
typedef struct {
    char **vary;    /* "PATTERN", "PATTERN=LOW:HIGH" or "PATTERN=50%:200%" */
    char **targets; /* "MEASURE=VALUE" or "MEASURE[LABEL]=VALUE"; along a curve, "MEASURE=A:B:C" */
    char *along;    /* An axis or a descriptor, each of whose values gets a target of its own. */
    char *table;    /* A sheet of targets. */
    char *match;    /* A result whose measures are the goals. */
} PfTuneRequest;

typedef struct {
    PfSearch *search;
    bool matches_logs;
    PfTuneParameter parameters[PF_TUNE_MAX_PARAMETERS];
    size_t n_parameters;
    GArray *goals; /* Of PfTuneGoal. */
    uint32_t runs; /* For each cell, in the round that confirms the answer. */
} PfTuneProblem;

/** Removes from a job's @document the axes that @request is to vary instead. */
void pf_tune_drop_axes(PfNode *document, const PfTuneRequest *request);

/** Checks @request against the job. */
PfTuneProblem *pf_tune_problem_new(PfSearch *search, const PfTuneRequest *request, GError **error);
void pf_tune_problem_free(PfTuneProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTuneProblem, pf_tune_problem_free)

static inline const PfTuneGoal *pf_tune_goal(const PfTuneProblem *problem, size_t index)
{
    return &g_array_index(problem->goals, PfTuneGoal, index);
}
