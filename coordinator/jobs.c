#include "coordinator/jobs.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "common/result/write/plan.h"
#include "coordinator/job/preview.h"
#include "coordinator/job/status.h"
#include "coordinator/job_operations.h"

/* With this much waiting for the disk, a job gets no more tasks. */
enum { MAX_UNSAVED_BYTES = 256 << 20 };
#define STATUS_SAVE_SECONDS 60.0

static PfNumberText id_of(const PfServerJob *job)
{
    return pf_job_id_text(job->status->id);
}

static PfServerJob *add(PfJobs *jobs, PfJobStatus *status, PfCatalog *catalog)
{
    PfServerJob *job = g_new(PfServerJob, 1);
    *job = (PfServerJob){.status = status,
                         .stored = {catalog, status->id, NULL},
                         .crashes = g_array_new(FALSE, FALSE, sizeof(PfRunId)),
                         .unsaved = g_ptr_array_new_with_free_func(pf_message_free),
                         .status_saved_at = pf_now()};
    job->replay = g_strdup_printf(
        "playfarm fetch %s --partial -o partial.h5 && playfarm replay partial.h5", id_of(job).text);
    g_ptr_array_add(jobs->all, job);
    g_hash_table_insert(jobs->by_id, &status->id, job);
    if (!pf_job_has_ended(status))
        g_ptr_array_add(jobs->live, job);
    return job;
}

PfServerJob *pf_jobs_find(const PfJobs *jobs, uint64_t id)
{
    return g_hash_table_lookup(jobs->by_id, &id);
}

const PfJobStatus *pf_jobs_status(const PfJobs *jobs, PfServerJob *job)
{
    if (job->active == NULL)
        return job->status;
    if (!job->active->job->repeatable)
        job->status->repeated_tasks += job->active->scheduled.n_orphaned;
    job->active->scheduled.n_orphaned = 0;
    pf_status_update(job->status, job->active, jobs->scheduler, job->rate.per_second, job->trouble);
    return job->status;
}

static void deactivate(PfJobs *jobs, PfServerJob *job)
{
    if (job->active != NULL) {
        pf_jobs_status(jobs, job);
        pf_scheduler_remove_job(jobs->scheduler, &job->active->scheduled);
        g_array_append_val(jobs->stopped, job->status->id);
    }
    job->status->runs_per_second = job->status->seconds_left = 0;
    job->status->workers = 0;
    g_clear_pointer(&job->active, pf_active_job_free);
    if (!pf_job_is_local(job))
        g_clear_pointer(&job->compiled, pf_message_free);
    g_ptr_array_set_size(job->unsaved, 0);
    g_array_set_size(job->crashes, 0);
    job->unsaved_bytes = 0;
}

void pf_jobs_end(PfJobs *jobs, PfServerJob *job, PfJobState state, const GError *reason)
{
    pf_jobs_save(jobs, job);
    if (state == PF_JOB_STATE__JOB_DONE && !pf_job_is_local(job) &&
        job->compiled->cell_keys.len > 0)
        pf_job_keep_runs(jobs, job);
    deactivate(jobs, job);
    pf_status_set_state(job->status, state, reason == NULL ? NULL : reason->message);
    job->status->bad_input = g_error_matches(reason, PF_ERROR, PF_ERROR_INPUT);
    job->status->ended_at = time(NULL);
    pf_note("job %s %s%s%s", id_of(job).text, pf_job_state_name(state), reason == NULL ? "" : ": ",
            job->status->message);
    pf_job_save_status(jobs, job);
}

void pf_jobs_stall(PfJobs *jobs, PfServerJob *job, const GError *reason)
{
    if (job->is_removed || pf_job_has_ended(job->status))
        return;
    deactivate(jobs, job);
    if (pf_job_is_local(job)) {
        pf_jobs_end(jobs, job, PF_JOB_STATE__JOB_FAILED, reason);
        return;
    }
    g_autofree char *message = g_strconcat("waiting for its journal: ", reason->message, NULL);
    if (!g_str_equal(message, job->status->message))
        pf_warn("job %s is %s", id_of(job).text, message);
    pf_status_set_state(job->status, PF_JOB_STATE__JOB_WAITING, message);
}

void pf_jobs_add_piece(PfServerJob *job, PfPiece *piece)
{
    g_ptr_array_add(job->unsaved, piece);
    job->unsaved_bytes += pf_piece__get_packed_size(piece);
    job->active->scheduled.is_paused = job->unsaved_bytes > MAX_UNSAVED_BYTES;
}

void pf_jobs_save(PfJobs *jobs, PfServerJob *job)
{
    if (job->unsaved->len == 0)
        return;
    pf_job_write_pieces(jobs, job, job->unsaved);
    job->unsaved = g_ptr_array_new_with_free_func(pf_message_free);
    job->unsaved_bytes = 0;
    job->active->scheduled.is_paused = false;
}

void pf_jobs_check_finished(PfJobs *jobs, PfServerJob *job)
{
    if (job->active == NULL || job->n_operations > 0)
        return;
    const bool is_finished = pf_scheduler_is_finished(&job->active->scheduled);
    if (is_finished && job->unsaved->len == 0)
        pf_jobs_end(jobs, job, PF_JOB_STATE__JOB_DONE, NULL);
    else if (is_finished || job->unsaved_bytes > MAX_UNSAVED_BYTES / 64)
        pf_jobs_save(jobs, job);
}

static void apply_status(PfServerJob *job)
{
    job->active->scheduled.priority = job->status->priority;
    pf_allowance_parse(job->status->max_failures, PF_NOWHERE, &job->active->allowance, NULL);
}

void pf_jobs_apply_status(PfJobs *jobs, PfServerJob *job)
{
    if (job->active != NULL)
        apply_status(job);
    pf_job_save_status(jobs, job);
}

static bool check_can_go_on(const PfJobs *jobs, const PfServerJob *job, GError **error)
{
    const PfRecipe *recipe = job->compiled->recipe;
    const char *other = pf_other_version(jobs->options, recipe->model, recipe->model_version);
    if (other != NULL && !pf_scheduler_is_finished(&job->active->scheduled))
        return pf_fail(error,
                       "it was begun with version %s of '%s', and version %s would play other "
                       "runs; 'fetch --partial' gives its finished work",
                       recipe->model_version, recipe->model, other);
    const uint64_t n_failed = job->active->failed.n_counted;
    return n_failed <= pf_active_job_allowance(job->active) ||
           pf_fail(error,
                   "%s of its runs failed already, and to play them again would bias its means; "
                   "go on with a larger --max-failures%s",
                   pf_count_text(n_failed).text,
                   pf_job_is_local(job) ? ", or delete the journal beside the result to start over"
                                        : "");
}

void pf_jobs_activate(PfJobs *jobs, PfServerJob *job, PfOpenedJob *opened)
{
    job->compiled = g_steal_pointer(&opened->job);
    job->active = g_steal_pointer(&opened->active);
    PfSchedulerJob *scheduled = &job->active->scheduled;
    scheduled->data = job;
    scheduled->needs.has_no_choice = jobs->options->listener.listen == NULL;
    scheduled->user = job->status->owner_key[0] ? job->status->owner_key : job->status->owner;
    if (jobs->options->task_runs > 0)
        scheduled->max_runs = MIN(scheduled->max_runs, (uint32_t)jobs->options->task_runs);
    if (!pf_job_is_local(job) || jobs->options->is_watched)
        pf_backlog_spread(scheduled->backlog, pf_preview_cells(job->compiled, job->active->layout));
    apply_status(job);
    pf_scheduler_add_job(jobs->scheduler, scheduled);
    job->rate = (PfRate){.marked_at = pf_now()};
    jobs->has_fresh_work = true;
    pf_jobs_status(jobs, job);
    g_autoptr(GError) error = NULL;
    if (!check_can_go_on(jobs, job, &error))
        pf_jobs_end(jobs, job, PF_JOB_STATE__JOB_FAILED, error);
}

void pf_jobs_resume(PfJobs *jobs, PfServerJob *job)
{
    pf_status_set_state(job->status, PF_JOB_STATE__JOB_WAITING, "waiting for its journal");
    job->status->ended_at = 0;
    job->status->bad_input = false;
    if (!g_ptr_array_find(jobs->live, job, NULL))
        g_ptr_array_add(jobs->live, job);
    pf_job_save_status(jobs, job);
    pf_job_reopen(jobs, job);
}

void pf_jobs_submit(PfJobs *jobs, PfJobStatus *status, PfJob *compiled, GBytes *packed,
                    PfDiskDone *done, void *data)
{
    double promised = 0;
    for (size_t i = 0; i < jobs->live->len; i++) {
        const PfServerJob *other = jobs->live->pdata[i];
        const PfLayout *layout = other->active == NULL ? NULL : other->active->layout;
        if (layout != NULL)
            promised += pf_plan_bytes(layout, layout->runs.min) *
                        (1 - (double)other->active->scheduled.backlog->cells_done /
                                 (double)layout->n_cells);
    }
    pf_status_describe(status, compiled);
    pf_status_set_state(status, PF_JOB_STATE__JOB_WAITING, "waiting for its journal");
    PfServerJob *job = add(jobs, status, jobs->catalog);
    job->is_arriving = true;
    pf_job_create(jobs, job, compiled, packed, promised, done, data);
}

bool pf_jobs_add_local(PfJobs *jobs, PfJobStatus *status, const PfJob *compiled, PfJournal *journal,
                       const char *replay, GError **error)
{
    pf_status_describe(status, compiled);
    PfServerJob *job = add(jobs, status, NULL);
    job->stored.journal = journal;
    g_free(job->replay);
    job->replay = g_strdup(replay);
    PfOpenedJob opened = {(PfJob *)compiled, NULL};
    if (!pf_stored_job_open(&job->stored, &opened, error)) {
        pf_jobs_remove(jobs, job);
        return false;
    }
    pf_jobs_activate(jobs, job, &opened);
    pf_jobs_check_finished(jobs, job);
    return true;
}

static void forget(PfJobs *jobs, PfServerJob *job, bool deletes)
{
    deactivate(jobs, job);
    g_hash_table_remove(jobs->by_id, &job->status->id);
    g_ptr_array_remove(jobs->all, job);
    g_ptr_array_remove(jobs->live, job);
    pf_job_release(jobs, job, deletes);
}

void pf_jobs_remove(PfJobs *jobs, PfServerJob *job)
{
    if (pf_job_is_local(job))
        pf_jobs_save(jobs, job);
    forget(jobs, job, !pf_job_is_local(job));
}

void pf_jobs_tick(PfJobs *jobs)
{
    const double now = pf_now();
    for (guint i = jobs->live->len; i-- > 0;) {
        PfServerJob *job = jobs->live->pdata[i];
        const bool has_ended = pf_job_has_ended(job->status);
        pf_rate_update(&job->rate, now);
        if (job->n_operations > 0)
            continue;
        if (job->status_saved_at == 0 ||
            (job->unsaved->len > 0 && now - job->status_saved_at > STATUS_SAVE_SECONDS))
            pf_job_save_status(jobs, job);
        else if (has_ended)
            g_ptr_array_remove_index(jobs->live, i);
        if (job->active != NULL)
            pf_jobs_save(jobs, job);
        else if (!has_ended)
            pf_job_reopen(jobs, job);
    }
}

PfJobs *pf_jobs_open(const PfServerOptions *options, PfScheduler *scheduler, GError **error)
{
    PfCatalog *catalog = NULL;
    pf_automessage PfStatus *stored = pf_message_new(&pf_status__descriptor);
    if (options->state != NULL && (!(catalog = pf_catalog_open(options->state, error)) ||
                                   !pf_catalog_list(catalog, stored, error))) {
        pf_catalog_free(catalog);
        return NULL;
    }
    PfJobs *jobs = g_new(PfJobs, 1);
    *jobs = (PfJobs){.options = options,
                     .scheduler = scheduler,
                     .catalog = catalog,
                     .disk = pf_disk_thread_new(),
                     .all = g_ptr_array_new(),
                     .live = g_ptr_array_new(),
                     .by_id = g_hash_table_new(g_int64_hash, g_int64_equal),
                     .stopped = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
    for (size_t i = 0; i < stored->n_jobs; i++) {
        PfServerJob *job = add(jobs, pf_message_copy(stored->jobs[i]), catalog);
        job->status->bytes = pf_stored_job_bytes(&job->stored);
    }
    pf_jobs_tick(jobs);
    pf_disk_thread_collect(jobs->disk, true);
    return jobs;
}

void pf_jobs_free(PfJobs *jobs)
{
    if (jobs == NULL)
        return;
    pf_disk_thread_collect(jobs->disk, true);
    for (size_t i = 0; i < jobs->live->len; i++) {
        pf_jobs_save(jobs, jobs->live->pdata[i]);
        pf_job_save_status(jobs, jobs->live->pdata[i]);
    }
    while (jobs->all->len > 0)
        forget(jobs, jobs->all->pdata[0], false);
    pf_disk_thread_free(jobs->disk);
    pf_catalog_free(jobs->catalog);
    g_ptr_array_unref(jobs->all);
    g_ptr_array_unref(jobs->live);
    g_hash_table_unref(jobs->by_id);
    g_array_unref(jobs->stopped);
    g_free(jobs);
}
