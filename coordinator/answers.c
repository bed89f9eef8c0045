#include "coordinator/answers.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/spot_check.h"

enum { CRASHES_TO_FAIL = 3, MAX_CRASHES = 1000 };

/* How long a worker in trouble is left out of a job, and how long a lost one has to come back. */
#define AVOID_SECONDS 10.0
#define RETURN_SECONDS 7.0

static void fail_at(PfJobs *jobs, PfServerJob *job, uint64_t cell, uint32_t run, PfErrorCode code,
                    const char *message)
{
    const PfActiveJob *active = job->active;
    g_autofree char *name = pf_job_cell_name(active->job, active->layout, cell);
    g_autofree char *options = pf_job_cell_options(active->layout, cell);
    g_autofree char *replay =
        g_strdup_printf("\nReplay it with: %s%s --run %u", job->replay, options, run);
    g_autoptr(GError) reason = NULL;
    pf_error_set(&reason, code, PF_NOWHERE, "run %u of %s failed: %.4000s%s", run, name, message,
                 job->replay[0] != '\0' ? replay : "");
    pf_jobs_end(jobs, job, PF_JOB_STATE__JOB_FAILED, reason);
}

static char *describe_excess(const PfServerJob *job, const PfKeptRun *last)
{
    const PfActiveJob *active = job->active;
    g_autofree char *failure = pf_failure_text(last, active->job->recipe->model);
    const uint64_t allowance = pf_active_job_allowance(active);
    return allowance == 0
               ? g_strconcat(failure, "\nTo count failures and go on, give --max-failures 1%", NULL)
               : g_strdup_printf("%s\nThat makes %s failed runs, and max_failures allows %s",
                                 failure, pf_count_text(active->failed.n_counted).text,
                                 pf_count_text(allowance).text);
}

static const PfKeptRun *last_failure(const PfPiece *piece)
{
    for (size_t i = piece->n_kept; i-- > 0;)
        if (pf_run_has_failed(piece->kept[i]))
            return piece->kept[i];
    return NULL;
}

/*
 * Takes @piece. Failures that end a job are played again when it resumes, in case their cause has
 * been mended; but not those of a game that does not repeat, where that would roll them away.
 */
static void add_piece(PfJobs *jobs, PfServerJob *job, PfWork work, PfPiece *piece, bool ends_round)
{
    PfActiveJob *active = job->active;
    pf_active_job_add(active, work, piece, ends_round);
    const bool is_too_many = active->failed.n_counted > pf_active_job_allowance(active);
    const PfKeptRun *last = is_too_many ? last_failure(piece) : NULL;
    g_autofree char *message = last != NULL ? describe_excess(job, last) : NULL;
    const PfRunId at = {.cell = last ? last->cell : work.cell, .run = last ? last->run : 0};
    if ((last != NULL && active->job->repeatable) ||
        (piece->n_kept == 0 && pf_work_is_empty(pf_work_of(piece->span))))
        pf_message_free(piece);
    else
        pf_jobs_add_piece(job, piece);
    if (is_too_many)
        fail_at(jobs, job, at.cell, at.run, PF_ERROR_FAILED,
                message ?: "this or a later one; more have failed than max_failures allows");
}

static PfPiece *new_piece(PfWork work)
{
    const PfWorkSpan span = pf_span_of(work);
    PfPiece *piece = pf_message_new(&pf_piece__descriptor);
    piece->span = g_memdup2(&span, sizeof span);
    return piece;
}

/* A crash may be the machine's fault, so a run that repeats gets more chances. */
static bool is_last_chance(PfServerJob *job, const PfFailure *failure)
{
    if (failure->hung || !job->compiled->repeatable || job->stored.catalog == NULL)
        return true;
    const PfRunId crash = {.cell = failure->cell, .run = failure->run};
    g_array_append_val(job->crashes, crash);
    size_t count = 0;
    for (size_t i = 0; i < job->crashes->len; i++) {
        const PfRunId *earlier = &g_array_index(job->crashes, PfRunId, i);
        count += earlier->cell == crash.cell && earlier->run == crash.run;
    }
    return count >= CRASHES_TO_FAIL || job->crashes->len >= MAX_CRASHES;
}

/* A plug-in's crash or hang takes its worker along, and is then a failed run like any other. */
static void count_crash(PfJobs *jobs, PfServerJob *job, const PfFailure *failure)
{
    PfKeptRun *kept = pf_message_new(&pf_kept_run__descriptor);
    kept->cell = failure->cell;
    kept->run = failure->run;
    kept->seed = failure->seed;
    kept->cause = g_strndup(failure->message[0] != '\0' ? failure->message : "crashed", 1000);
    job->active->scheduled.n_orphaned++; /* The rest of its task is played again. */
    PfPiece *piece = new_piece((PfWork){0});
    PF_APPEND(piece, kept, kept);
    add_piece(jobs, job, (PfWork){.cell = failure->cell}, piece, false);
}

static void note_trouble(PfSchedulerWorker *worker, PfServerJob *job, const char *message)
{
    char *trouble = g_strdup_printf("worker %s cannot play it: %.1000s", worker->name, message);
    if (g_strcmp0(trouble, job->trouble) != 0)
        pf_warn("job %s: %s", pf_job_id_text(job->status->id).text, trouble);
    g_free(job->trouble);
    job->trouble = trouble;
    pf_scheduler_avoid(worker, &job->active->scheduled, pf_now() + AVOID_SECONDS);
}

static bool take_failure(PfJobs *jobs, PfSchedulerWorker *worker, const PfLease *lease,
                         const PfFailure *failure, GError **error)
{
    PfServerJob *job = lease->job->data;
    if (failure->cell - lease->work.cell >= pf_work_cells(lease->work) ||
        failure->run >= job->active->layout->runs.max)
        return pf_fail(error, "it reported a failure outside its task");
    pf_scheduler_release(jobs->scheduler, worker, lease->id);
    if (failure->crashed)
        pf_note("worker %s crashed in job %s", worker->name, pf_job_id_text(job->status->id).text);
    const bool others_may_join = jobs->options->listener.listen != NULL;
    if (failure->worker_fault && others_may_join)
        note_trouble(worker, job, failure->message);
    else if (failure->crashed && !is_last_chance(job, failure))
        return true;
    else if (failure->crashed && job->compiled->program[0] != '\0')
        count_crash(jobs, job, failure);
    else
        fail_at(jobs, job, failure->cell, failure->run,
                failure->bad_input ? PF_ERROR_INPUT : PF_ERROR_FAILED, failure->message);
    return true;
}

static void record(PfJobs *jobs, PfSchedulerWorker *worker, PfLease *lease, PfAnswer *answer,
                   const PfTaskOutcome *report)
{
    PfServerJob *job = lease->job->data;
    const PfBacklog *backlog = lease->job->backlog;
    const PfWork work = lease->work;
    const bool had_free_work = pf_backlog_has_free_work(backlog);
    const bool ends_round = pf_scheduler_settle(jobs->scheduler, worker, lease, report);
    job->rate.total += report->runs_done;

    PfPiece *piece = new_piece(report->done);
    piece->runs_done = report->runs_done;
    piece->sums = (ProtobufCBinaryData){answer->sums.len, g_steal_pointer(&answer->sums.data)};
    piece->kept = g_steal_pointer(&answer->kept);
    piece->n_kept = answer->n_kept;
    answer->n_kept = answer->sums.len = 0;
    add_piece(jobs, job, work, piece, ends_round);
    jobs->has_fresh_work |= job->active && !had_free_work && pf_backlog_has_free_work(backlog);
}

bool pf_answer_accept(PfJobs *jobs, PfSchedulerWorker *worker, PfAnswer *answer,
                      PfAnswerTotals *totals, GError **error)
{
    PfLease *lease = pf_scheduler_find(jobs->scheduler, worker, answer->task);
    if (lease != NULL && answer->failure != NULL)
        return take_failure(jobs, worker, lease, answer->failure, error);
    if (lease == NULL || answer->runs_played == 0) {
        pf_scheduler_release(jobs->scheduler, worker, answer->task);
        return true;
    }

    PfServerJob *job = lease->job->data;
    PfTaskOutcome report;
    PfSums sums;
    if (!pf_active_job_read_answer(job->active, lease, answer, &report, &sums))
        return pf_fail(error, "its answer is malformed");
    job->status->cpu_seconds += answer->seconds * MAX(job->compiled->run_threads, 1);
    if (lease->check != NULL) {
        const uint64_t faulty = pf_spot_check_compare(jobs, worker, lease, &report, &sums);
        g_array_append_vals(totals->faulty, &faulty, faulty != 0);
        totals->spot_checks++;
    } else {
        pf_spot_check_sample(jobs, worker, job, report.done, &sums);
        record(jobs, worker, lease, answer, &report);
        totals->tasks++;
        totals->runs += report.runs_done;
    }
    pf_jobs_check_finished(jobs, job);
    return true;
}

void pf_answers_review_idle(PfJobs *jobs, PfServerJob *job)
{
    GList *next = job->active == NULL ? NULL : job->active->scheduled.idle.head;
    while (next != NULL && job->active != NULL) {
        PfLease *lease = next->data;
        next = next->next;
        if (lease->n_losses == PF_MAX_LOSSES && pf_now() - lease->lost_at > RETURN_SECONDS)
            fail_at(jobs, job, lease->work.cell, lease->work.first_run, PF_ERROR_FAILED,
                    "every worker that starts from it is killed, perhaps for lack of memory; the "
                    "cause is this run or one soon after it");
        else if (lease->check != NULL)
            pf_spot_check_review(jobs, lease);
    }
    pf_jobs_check_finished(jobs, job);
}
