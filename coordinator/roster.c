#include "coordinator/roster.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/crew.h"

enum { MAX_NAME_BYTES = 200 };

static PfNumberText id_of(const PfRosterJob *job)
{
    return pf_job_id_text(job->status->id);
}

static void set_state(PfJobStatus *status, PfJobState state, const char *message)
{
    status->state = state;
    if (status->message != protobuf_c_empty_string)
        g_free(status->message);
    status->message = pf_message_text(message);
}

/* Takes @status. */
static PfRosterJob *enrol(PfServer *server, PfJobStatus *status, const char *replay)
{
    PfRosterJob *job = g_new(PfRosterJob, 1);
    *job = (PfRosterJob){.status = status, .adopted = replay != NULL, .replay = g_strdup(replay)};
    if (replay == NULL)
        job->replay = g_strdup_printf(
            "playfarm fetch %s --partial -o partial.h5 && playfarm replay partial.h5",
            id_of(job).text);
    g_ptr_array_add(server->roster, job);
    return job;
}

static PfJobStatus *new_status(uint64_t id, const char *name, int priority)
{
    PfJobStatus *status = pf_message_new(&pf_job_status__descriptor);
    status->id = id;
    status->name = pf_make_printable(g_strndup(name, MAX_NAME_BYTES));
    status->priority = CLAMP(priority, -PF_MAX_PRIORITY, PF_MAX_PRIORITY);
    return status;
}

static bool activate(PfServer *server, PfRosterJob *job, const PfJob *compiled, PfJournal *journal,
                     GError **error)
{
    job->active = pf_active_job_new(compiled, journal, error);
    if (job->active == NULL)
        return false;
    PfClaimant *claimant = &job->active->claimant;
    claimant->owner = job;
    claimant->priority = job->status->priority;
    if (server->options->task_runs > 0)
        claimant->max_runs = MIN(claimant->max_runs, (uint32_t)server->options->task_runs);
    pf_scheduler_add_job(server->scheduler, claimant);
    job->rate = (PfRate){.marked_at = server->now};
    server->has_fresh_work = true;
    pf_roster_status(server, job);
    return true;
}

static void deactivate(PfServer *server, PfRosterJob *job)
{
    if (job->active != NULL) {
        pf_roster_status(server, job);
        pf_scheduler_remove_job(server->scheduler, &job->active->claimant);
        pf_crew_drop_job(server, job->status->id, job->active->claimant.needs);
    }
    job->status->runs_per_second = job->status->seconds_left = 0;
    job->status->workers = 0;
    g_clear_pointer(&job->active, pf_active_job_free);
    g_clear_pointer(&job->journal, pf_journal_free);
    g_clear_pointer(&job->job, pf_message_free);
}

void pf_roster_forget(PfServer *server, PfRosterJob *job)
{
    deactivate(server, job);
    g_ptr_array_remove(server->roster, job);
    g_clear_pointer(&job->crashes, g_array_unref);
    pf_message_free(job->status);
    g_free(job->replay);
    g_free(job);
}

static bool commit(PfRosterJob *job, GError **error)
{
    if (job->active == NULL || !job->active->has_news)
        return true;
    job->active->has_news = false;
    return pf_journal_commit(job->active->journal, error);
}

void pf_roster_end(PfServer *server, PfRosterJob *job, PfJobState state, const GError *reason)
{
    commit(job, NULL);
    deactivate(server, job);
    set_state(job->status, state, reason == NULL ? NULL : reason->message);
    job->status->bad_input = g_error_matches(reason, PF_ERROR, PF_ERROR_INPUT);
    pf_note("job %s %s%s%s", id_of(job).text, pf_job_state_name(state), reason == NULL ? "" : ": ",
            job->status->message);
    if (!job->adopted)
        pf_catalog_save(server->catalog, job->status, NULL); /* pf_roster_commit makes sure. */
}

void pf_roster_stall(PfServer *server, PfRosterJob *job, const GError *reason)
{
    deactivate(server, job);
    if (job->adopted) {
        pf_roster_end(server, job, PF_JOB_STATE__JOB_FAILED, reason);
        return;
    }
    g_autofree char *message = g_strconcat("waiting for its journal: ", reason->message, NULL);
    if (!g_str_equal(message, job->status->message))
        pf_warn("job %s is %s", id_of(job).text, message);
    set_state(job->status, PF_JOB_STATE__JOB_WAITING, message);
}

void pf_roster_check_finished(PfServer *server, PfRosterJob *job)
{
    g_autoptr(GError) error = NULL;
    if (job->active == NULL || !pf_claimant_is_finished(&job->active->claimant))
        return;
    if (commit(job, &error))
        pf_roster_end(server, job, PF_JOB_STATE__JOB_DONE, NULL);
    else
        pf_roster_stall(server, job, error);
}

static bool unpack_job(PfRosterJob *job, GBytes *packed, GError **error)
{
    job->job = pf_message_unpack(&pf_job__descriptor, g_bytes_get_data(packed, NULL),
                                 g_bytes_get_size(packed));
    return (job->job != NULL && job->job->recipe != NULL) ||
           pf_refuse(error, PF_NOWHERE, "the job is malformed");
}

static bool reopen(PfServer *server, PfRosterJob *job, GError **error)
{
    g_autofree char *path = pf_catalog_journal_path(server->catalog, job->status->id);
    job->journal = pf_journal_open(path, error);
    g_autoptr(GBytes) packed = job->journal ? pf_journal_load_job(job->journal, error) : NULL;
    return packed != NULL && unpack_job(job, packed, error) &&
           activate(server, job, job->job, job->journal, error);
}

static void resume(PfServer *server, PfRosterJob *job)
{
    g_autoptr(GError) error = NULL;
    if (!reopen(server, job, &error)) {
        pf_roster_stall(server, job, error);
        return;
    }
    pf_note("job %s resumes with %s runs done", id_of(job).text,
            pf_count_text(job->status->runs_done).text);
    pf_roster_check_finished(server, job);
}

bool pf_roster_load(PfServer *server, GError **error)
{
    pf_automessage PfStatus *all = pf_message_new(&pf_status__descriptor);
    if (!pf_catalog_list(server->catalog, 0, all, error))
        return false;
    for (size_t i = 0; i < all->n_jobs; i++)
        if (!pf_job_has_ended(all->jobs[i]))
            resume(server, enrol(server, pf_message_copy(all->jobs[i]), NULL));
    return true;
}

void pf_roster_clear(PfServer *server)
{
    while (server->roster->len > 0) {
        PfRosterJob *job = server->roster->pdata[server->roster->len - 1];
        commit(job, NULL);
        pf_roster_forget(server, job);
    }
}

static bool store(PfServer *server, PfRosterJob *job, const char *path, GBytes *packed,
                  GError **error)
{
    if (!unpack_job(job, packed, error) ||
        !pf_server_check_version(server, "job", job->job->recipe->model,
                                 job->job->recipe->model_version, error))
        return false;
    pf_journal_delete(path); /* An earlier attempt may have got this far. */
    job->journal = pf_journal_open(path, error);
    return job->journal != NULL && activate(server, job, job->job, job->journal, error) &&
           pf_journal_store_job(job->journal, packed, error) &&
           pf_journal_commit(job->journal, error) &&
           pf_catalog_save(server->catalog, job->status, error);
}

bool pf_roster_submit(PfServer *server, const PfSubmit *submit, GBytes *packed, GError **error)
{
    const uint64_t id = submit->chunk->job;
    PfRosterJob *job = enrol(server, new_status(id, submit->name, submit->priority), NULL);
    g_autofree char *path = pf_catalog_journal_path(server->catalog, id);
    if (!store(server, job, path, packed, error)) {
        pf_roster_forget(server, job);
        pf_journal_delete(path);
        return false;
    }
    pf_note("job %s submitted: %s, %s cells", id_of(job).text, job->status->name,
            pf_count_text(job->status->cells).text);
    return true;
}

bool pf_server_adopt(PfServer *server, const PfAdoption *adoption, GError **error)
{
    server->now = pf_now();
    PfRosterJob *job = enrol(server, new_status(adoption->id, adoption->name, 0), adoption->replay);
    if (!activate(server, job, adoption->job, adoption->journal, error)) {
        pf_roster_forget(server, job);
        return false;
    }
    pf_roster_check_finished(server, job);
    return true;
}

void pf_server_disown(PfServer *server, uint64_t id)
{
    PfRosterJob *job = pf_roster_find(server, id);
    commit(job, NULL);
    pf_roster_forget(server, job);
}

PfRosterJob *pf_roster_find(const PfServer *server, uint64_t id)
{
    for (size_t i = 0; i < server->roster->len; i++)
        if (((PfRosterJob *)server->roster->pdata[i])->status->id == id)
            return server->roster->pdata[i];
    return NULL;
}

void pf_roster_commit(PfServer *server)
{
    for (size_t i = server->roster->len; i-- > 0;) {
        PfRosterJob *job = server->roster->pdata[i];
        g_autoptr(GError) error = NULL;
        pf_rate_update(&job->rate, server->now);
        if (job->active != NULL) {
            if (!commit(job, &error))
                pf_roster_stall(server, job, error);
        } else if (!pf_job_has_ended(job->status)) {
            resume(server, job);
        } else if (!job->adopted && pf_catalog_save(server->catalog, job->status, NULL)) {
            pf_roster_forget(server, job);
        }
    }
}

const PfJobStatus *pf_roster_status(const PfServer *server, PfRosterJob *job)
{
    PfJobStatus *status = job->status;
    if (job->active == NULL)
        return status;
    const PfClaimant *claimant = &job->active->claimant;
    const PfBacklog *backlog = claimant->backlog;
    const double runs_left = pf_backlog_runs_left(backlog), done = (double)backlog->runs_done;
    status->cells = backlog->n_cells;
    status->cells_done = backlog->cells_done;
    status->runs_done = backlog->runs_done;
    status->progress = done / (done + runs_left);
    status->runs_per_second = job->rate.per_second;
    status->seconds_left = job->rate.per_second > 0 ? runs_left / job->rate.per_second : -1;
    status->workers = pf_crew_count_able(server, claimant->needs);
    if (status->workers > 0) {
        set_state(status, PF_JOB_STATE__JOB_RUNNING, NULL);
        return status;
    }
    g_autofree char *message = g_strconcat("waiting for a worker with ", claimant->needs, NULL);
    set_state(status, PF_JOB_STATE__JOB_WAITING, message);
    status->seconds_left = -1;
    return status;
}

const PfJobStatus *pf_server_progress(PfServer *server, uint64_t id)
{
    return pf_roster_status(server, pf_roster_find(server, id));
}
