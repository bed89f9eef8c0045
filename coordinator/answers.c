#include "coordinator/answers.h"

#include "common/base/process.h"
#include "coordinator/roster.h"
#include "coordinator/spot_check.h"

enum { CRASHES_TO_FAIL = 3, MAX_CRASHES = 1000 };

typedef struct {
    uint64_t cell;
    uint32_t run;
} Crash;

static void fail_at(PfServer *server, PfRosterJob *job, const PfFailure *failure)
{
    const PfActiveJob *active = job->active;
    g_autofree char *cell = pf_job_cell_name(active->job, active->layout, failure->cell);
    g_autofree char *options = pf_job_cell_options(active->layout, failure->cell);
    g_autofree char *replay =
        g_strdup_printf("\nReplay it with: %s%s --run %u", job->replay, options, failure->run);
    g_autoptr(GError) reason = NULL;
    pf_error_set(&reason, failure->bad_input ? PF_ERROR_INPUT : PF_ERROR_FAILED, PF_NOWHERE,
                 "run %u of %s failed: %.4000s%s", failure->run, cell, failure->message,
                 job->replay[0] != '\0' ? replay : "");
    pf_roster_end(server, job, PF_JOB_STATE__JOB_FAILED, reason);
}

/* A crash may be the machine's fault, so the run gets more chances. */
static bool keeps_crashing(PfRosterJob *job, const PfFailure *failure)
{
    if (job->crashes == NULL)
        job->crashes = g_array_new(FALSE, FALSE, sizeof(Crash));
    const Crash crash = {failure->cell, failure->run};
    g_array_append_val(job->crashes, crash);
    size_t count = 0;
    for (size_t i = 0; i < job->crashes->len; i++) {
        const Crash *earlier = &g_array_index(job->crashes, Crash, i);
        count += earlier->cell == crash.cell && earlier->run == crash.run;
    }
    return count >= CRASHES_TO_FAIL || job->crashes->len >= MAX_CRASHES;
}

static bool take_failure(PfServer *server, PfCrewMember *worker, const PfLease *lease,
                         const PfFailure *failure, GError **error)
{
    PfRosterJob *job = lease->job->owner;
    if (failure->cell - lease->work.cell >= pf_work_cells(lease->work))
        return pf_fail(error, "it reported a failure outside its task");
    pf_scheduler_release(server->scheduler, &worker->hand, lease->id);
    if (failure->crashed)
        pf_note("worker %s crashed in job %s", worker->name, pf_job_id_text(job->status->id).text);
    if (!failure->crashed || job->adopted || keeps_crashing(job, failure))
        fail_at(server, job, failure);
    return true;
}

static bool record(PfServer *server, PfCrewMember *worker, PfLease *lease, const PfAnswer *answer,
                   const PfReport *report, GError **error)
{
    PfRosterJob *job = lease->job->owner;
    PfActiveJob *active = job->active;
    const bool had_free_work = pf_backlog_has_free_work(lease->job->backlog);
    const bool round_ended = pf_scheduler_settle(server->scheduler, &worker->hand, lease, report);
    if (!pf_work_is_empty(report->done)) {
        active->has_news = true;
        if (!pf_journal_add(active->journal, report->done, report->runs_done, answer->sums,
                            error) ||
            (round_ended && !pf_active_job_decide(active, report->done.cell, error)))
            return false;
    }
    server->has_fresh_work |= !had_free_work && pf_backlog_has_free_work(active->claimant.backlog);
    server->counters.tasks++;
    server->counters.runs += report->runs_done;
    worker->rate.total += report->runs_done;
    job->rate.total += report->runs_done;
    return true;
}

bool pf_answer_accept(PfServer *server, PfCrewMember *worker, const PfAnswer *answer,
                      GError **error)
{
    PfLease *lease = pf_scheduler_find(server->scheduler, &worker->hand, answer->task);
    if (lease != NULL && answer->failure != NULL)
        return take_failure(server, worker, lease, answer->failure, error);
    if (lease == NULL || answer->runs_played == 0) {
        pf_scheduler_release(server->scheduler, &worker->hand, answer->task);
        return true;
    }

    PfRosterJob *job = lease->job->owner;
    PfReport report;
    PfSums sums;
    if (!pf_active_job_read_answer(job->active, lease, answer, &report, &sums))
        return pf_fail(error, "its answer is malformed");
    g_autoptr(GError) trouble = NULL;
    if (lease->check != NULL) {
        pf_spot_check_compare(server, worker, lease, &report, &sums);
    } else {
        pf_spot_check_sample(server, worker, job, report.done, &sums);
        if (!record(server, worker, lease, answer, &report, &trouble))
            pf_roster_stall(server, job, trouble);
    }
    pf_roster_check_finished(server, job);
    return true;
}

void pf_answers_review_idle(PfServer *server, PfRosterJob *job)
{
    GList *next = job->active == NULL ? NULL : job->active->claimant.idle.head;
    while (next != NULL && job->active != NULL) {
        PfLease *lease = next->data;
        next = next->next;
        if (lease->n_losses == PF_MAX_LOSSES) {
            PfFailure failure = PF_FAILURE__INIT;
            failure.message = "every worker that starts from it is killed, perhaps for lack of "
                              "memory; the cause is this run or one soon after it";
            failure.cell = lease->work.cell;
            failure.run = lease->work.first_run;
            fail_at(server, job, &failure);
        } else if (lease->check != NULL) {
            pf_spot_check_review(server, lease);
        }
    }
    pf_roster_check_finished(server, job);
}
