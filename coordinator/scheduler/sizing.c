#include "coordinator/scheduler/sizing.h"

#include <math.h>

#define USUAL_SECONDS 0.1
#define LONGEST_SECONDS 1.0
#define SHORTEST_SECONDS 0.005
#define JOURNAL_BYTES_PER_THREAD_SECOND 250e3
#define ANSWERS_PER_SECOND 2000.0
#define MEMORY 0.8
#define GROWTH 16
#define LAST_TASKS_PER_THREAD 4

void pf_sizing_learn(PfSizing *sizing, double seconds, uint64_t n_runs, double bytes_per_record)
{
    sizing->seconds = sizing->seconds * MEMORY + seconds;
    sizing->runs = sizing->runs * MEMORY + (double)n_runs;
    if (bytes_per_record > 0)
        sizing->bytes_per_record = bytes_per_record;
    if (n_runs > sizing->most_runs)
        sizing->most_runs = n_runs;
}

double pf_sizing_seconds_per_run(const PfSizing *sizing)
{
    return sizing->runs > 0 ? fmax(sizing->seconds / sizing->runs, 1e-9) : USUAL_SECONDS;
}

double pf_sizing_task_seconds(const PfSizing *sizing, uint64_t n_threads)
{
    const double to_pay_for_itself = sizing->bytes_per_record / JOURNAL_BYTES_PER_THREAD_SECOND;
    return fmax(fmin(fmax(to_pay_for_itself, USUAL_SECONDS), LONGEST_SECONDS),
                (double)n_threads / ANSWERS_PER_SECOND);
}

double pf_sizing_task_runs(const PfSizing *sizing, double runs_left, uint64_t n_threads)
{
    const double full =
        pf_sizing_task_seconds(sizing, n_threads) / pf_sizing_seconds_per_run(sizing);
    const double fair_part = runs_left / (LAST_TASKS_PER_THREAD * (double)n_threads);
    const double runs = fmin(full, fmax(fair_part, full * SHORTEST_SECONDS / USUAL_SECONDS));
    return fmax(fmin(runs, GROWTH * (double)sizing->most_runs), 1);
}
