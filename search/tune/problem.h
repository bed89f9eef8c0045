/* What `tune` is asked: the parameters that it may vary, and the goals that they should meet. */
#pragma once

#include "client/job_file.h"
#include "common/model/model.h"

enum { PF_TUNE_MAX_KNOBS = 8 };

typedef struct {
    char *path;
    double low, high;
    bool whole;
} PfKnob;

typedef struct {
    char *measure;
    size_t element; /* Within a vector. */
    char *name;     /* Such as "wipe" or "deaths[knight]". */
    double value;
    double ci95; /* Of a value that was observed; 0 for one that was asked for. */
} PfGoal;

typedef struct {
    const char *job;
    const PfOverrides *overrides;
    const PfModel *const *models;
    char **vary;       /* "PATH=LOW:HIGH" */
    char **targets;    /* "MEASURE=VALUE" or "MEASURE[LABEL]=VALUE" */
    const char *match; /* A result whose measures are the goals; may be NULL. */
} PfTuneRequest;

typedef struct {
    const PfTuneRequest *request;
    GArray *knobs; /* Of PfKnob. */
    GArray *goals; /* Of PfGoal. */
    uint64_t seed;
    uint32_t runs; /* For each cell, in the round that confirms the answer. */
} PfTuneProblem;

/** Checks @request against the job's model, and borrows it. */
PfTuneProblem *pf_tune_problem_new(const PfTuneRequest *request, GError **error);
void pf_tune_problem_free(PfTuneProblem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTuneProblem, pf_tune_problem_free)

static inline const PfKnob *pf_tune_knob(const PfTuneProblem *problem, size_t index)
{
    return &g_array_index(problem->knobs, PfKnob, index);
}

static inline const PfGoal *pf_tune_goal(const PfTuneProblem *problem, size_t index)
{
    return &g_array_index(problem->goals, PfGoal, index);
}
