/* Runs that fail, and runs worth keeping: rules that workers, coordinator and writer share. */
#pragma once

#include "common/job/layout.h"

enum {
    PF_GIVE_UP_RUNS = 8,         /* A cell ends when this many of its first runs have all failed. */
    PF_FAILURES_WITH_FILES = 16, /* In each cell. Later ones keep only their last words. */
    PF_MAX_FAILURES = 1000000,   /* In one job. */
    PF_EVIDENCE_BYTES = 64 << 20, /* Of kept files, in one result. */
};

/** A number of runs, or a share of them. */
typedef struct {
    double runs, share;
} PfAllowance;

/** Reads "1%" or "20". Empty text allows none. */
bool pf_allowance_parse(const char *text, PfPlace place, PfAllowance *allowance, GError **error);

uint64_t pf_allowance_of(PfAllowance allowance, double n_runs);

/** Changes the allowance of a compiled @job, in its text too. Empty @text removes it. */
void pf_job_set_max_failures(PfJob *job, const char *text);

static inline bool pf_work_holds(PfWork work, uint64_t cell, uint32_t run)
{
    return pf_work_is_slice(work) ? cell == work.cell && run - work.first_run < work.n_runs
                                  : cell - work.cell < work.n_cells;
}

static inline bool pf_run_has_failed(const PfKeptRun *run)
{
    return run->cause[0] != '\0';
}

char *pf_with_last_words(const char *message, const char *last_words);

/** Such as "with the seed 7, the simulator 'go' crashed (Aborted)", then its last words. */
char *pf_failure_text(const PfKeptRun *run, const char *simulator);

void pf_kept_run_drop_files(PfKeptRun *run);

/** The least and the most of each scalar, among the runs of one cell that were offered. */
typedef struct PfExtremes PfExtremes;

PfExtremes *pf_extremes_new(void);
void pf_extremes_free(PfExtremes *extremes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfExtremes, pf_extremes_free)

/** Returns whether @run holds one of them so far. Of equal runs, the first does. */
bool pf_extremes_offer(PfExtremes *extremes, const PfKeptRun *run);

/** Whether run number @run still does. */
bool pf_extremes_hold(const PfExtremes *extremes, uint32_t run);
