/* How large a job's next task should be, from what its earlier ones cost. */
#pragma once

#include <stdint.h>

/** All zeros before the first answer. */
typedef struct {
    double seconds, runs; /* Sums in which old answers fade. */
    double bytes_per_record;
    uint64_t most_runs;
} PfSizing;

void pf_sizing_learn(PfSizing *sizing, double seconds, uint64_t n_runs, double bytes_per_record);

double pf_sizing_seconds_per_run(const PfSizing *sizing);

/** A tenth of a second; longer where answers are large, or the farm's @n_threads are many. */
double pf_sizing_task_seconds(const PfSizing *sizing, uint64_t n_threads);

/** Starts at one run, grows to pf_sizing_task_seconds and shrinks again as the job ends. */
double pf_sizing_task_runs(const PfSizing *sizing, double runs_left, uint64_t n_threads);
