#include "coordinator/spot_check.h"

#include "common/base/process.h"

typedef struct {
    uint64_t process;
    char name[104];
    PfDigest digest;
} Answer;

/** The one or two answers so far. Two of them always differ. */
typedef struct {
    Answer answers[PF_MAX_BARRED];
    size_t count;
} Check;

static Answer answer_of(const PfSchedulerWorker *worker, const PfSums *sums)
{
    Answer answer = {.process = worker->process,
                     .digest = pf_digest(sums->bytes.data, sums->bytes.len)};
    g_strlcpy(answer.name, worker->name, sizeof answer.name);
    return answer;
}

static void ask_another(PfJobs *jobs, PfServerJob *job, PfWork work, const Check *check)
{
    PfLease *lease = pf_scheduler_repeat(jobs->scheduler, &job->active->scheduled, work,
                                         g_memdup2(check, sizeof *check));
    for (size_t i = 0; i < check->count; i++)
        lease->barred[i] = check->answers[i].process;
}

void pf_spot_check_sample(PfJobs *jobs, const PfSchedulerWorker *worker, PfServerJob *job,
                          PfWork done, const PfSums *sums)
{
    const double share = jobs->options->spot_check;
    if (share > 0 && job->active->job->repeatable && !pf_work_is_empty(done) &&
        pf_scheduler_workers(jobs->scheduler) > 1 && g_random_double() < share)
        ask_another(jobs, job, done, &(Check){{answer_of(worker, sums)}, 1});
}

static void fail_job(PfJobs *jobs, PfServerJob *job, uint64_t cell, const char *finding)
{
    g_autofree char *name = pf_job_cell_name(job->active->job, job->active->layout, cell);
    g_autoptr(GError) reason = NULL;
    pf_fail(&reason, "spot check: %s, from %s on; take it off the farm and run the job again",
            finding, name);
    pf_warn("%s", reason->message);
    pf_jobs_end(jobs, job, PF_JOB_STATE__JOB_FAILED, reason);
}

static void fail_undecided(PfJobs *jobs, PfServerJob *job, uint64_t cell, const Check *check)
{
    g_autofree char *finding =
        g_strdup_printf("workers %s and %s give different answers, so one of them is faulty",
                        check->answers[0].name, check->answers[1].name);
    fail_job(jobs, job, cell, finding);
}

static uint64_t break_tie(PfJobs *jobs, PfServerJob *job, uint64_t cell, const Check *check,
                          const Answer *third)
{
    for (size_t right = 0; right < check->count; right++) {
        if (!pf_digest_equal(&third->digest, &check->answers[right].digest))
            continue;
        const Answer *wrong = &check->answers[1 - right];
        g_autofree char *finding =
            g_strdup_printf("worker %s gives other answers than two that agree", wrong->name);
        fail_job(jobs, job, cell, finding);
        return wrong->process;
    }
    fail_undecided(jobs, job, cell, check);
    return 0;
}

uint64_t pf_spot_check_compare(PfJobs *jobs, PfSchedulerWorker *worker, PfLease *lease,
                               const PfTaskOutcome *report, const PfSums *sums)
{
    const PfWork work = lease->work;
    if (report->done.n_cells != work.n_cells || report->done.n_runs != work.n_runs) {
        pf_scheduler_release(jobs->scheduler, worker, lease->id);
        return 0;
    }
    PfServerJob *job = lease->job->data;
    Check check = *(Check *)lease->check;
    const Answer answer = answer_of(worker, sums);
    pf_scheduler_settle(jobs->scheduler, worker, lease, report);
    if (check.count == 2)
        return break_tie(jobs, job, work.cell, &check, &answer);
    if (!pf_digest_equal(&answer.digest, &check.answers[0].digest)) {
        check.answers[check.count++] = answer;
        ask_another(jobs, job, work, &check);
    }
    return 0;
}

void pf_spot_check_review(PfJobs *jobs, PfLease *lease)
{
    if (pf_scheduler_has_taker(jobs->scheduler, lease, pf_now()))
        return;
    const Check *check = lease->check;
    if (check->count == 2)
        fail_undecided(jobs, lease->job->data, lease->work.cell, check);
    else
        pf_scheduler_withdraw(jobs->scheduler, lease);
}
