#include "coordinator/job/status.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "common/base/size.h"

enum { MAX_NAME_BYTES = 200 };

void pf_status_set_state(PfJobStatus *status, PfJobState state, const char *message)
{
    status->state = state;
    pf_message_set_text(&status->message, message);
}

static char *describe_wait(const PfNeeds *needs, const char *trouble)
{
    GString *text = g_string_new("waiting for a worker with ");
    g_string_append(text, needs->offer);
    for (size_t i = 0; i < needs->n_tags; i++)
        g_string_append_printf(text, ", the tag %.100s", needs->tags[i]);
    if (needs->threads > 1)
        g_string_append_printf(text, ", %u threads", needs->threads);
    if (needs->memory > 0)
        g_string_append_printf(text, ", %s of memory", pf_size_text((double)needs->memory).text);
    if (trouble != NULL)
        g_string_append_printf(text, "; %s", trouble);
    return pf_make_printable(g_string_free(text, FALSE));
}

void pf_status_update(PfJobStatus *status, const PfActiveJob *active, const PfScheduler *scheduler,
                      double rate, const char *trouble)
{
    const PfBacklog *backlog = active->scheduled.backlog;
    const double runs_left = pf_backlog_runs_left(backlog), done = (double)backlog->runs_done;
    status->cells = backlog->n_cells;
    status->cells_done = backlog->cells_done;
    status->runs_done = backlog->runs_done;
    if (backlog->cells_done == backlog->n_cells) /* The backlog counts what was skipped. */
        status->runs_done -=
            MIN(status->runs_done,
                active->failed.n_given_up * (active->layout->runs.max - PF_GIVE_UP_RUNS));
    status->failed_runs = active->failed.n_counted;
    status->progress = done / (done + runs_left);
    status->runs_per_second = rate;
    status->workers = pf_scheduler_count_able(scheduler, &active->scheduled, pf_now());
    status->seconds_left = rate > 0 && status->workers > 0 ? runs_left / rate : -1;
    if (status->workers > 0) {
        pf_status_set_state(status, PF_JOB_STATE__JOB_RUNNING, NULL);
        return;
    }
    g_autofree char *message = describe_wait(&active->scheduled.needs, trouble);
    pf_status_set_state(status, PF_JOB_STATE__JOB_WAITING, message);
}

PfJobStatus *pf_status_new(uint64_t id, const char *name, const char *user)
{
    PfJobStatus *status = pf_message_new(&pf_job_status__descriptor);
    status->id = id;
    status->name = pf_make_printable(g_strndup(name, MAX_NAME_BYTES));
    status->owner = g_strdup(user);
    status->submitted_at = time(NULL);
    status->state = PF_JOB_STATE__JOB_WAITING;
    status->seconds_left = -1;
    return status;
}

void pf_status_describe(PfJobStatus *status, const PfJob *job)
{
    status->model = pf_make_printable(g_strndup(job->recipe->model, MAX_NAME_BYTES));
    status->version = pf_make_printable(g_strndup(job->recipe->model_version, MAX_NAME_BYTES));
    status->max_failures = pf_make_printable(g_strndup(job->max_failures, MAX_NAME_BYTES));
    status->build = pf_message_bytes(job->build.data, job->build.len);
}
