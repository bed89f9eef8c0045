#include "coordinator/job_operations.h"

#include "common/base/message.h"
#include "common/base/process.h"

/** It owns what it points to, but for the first two. */
typedef struct {
    PfJobs *jobs;
    PfServerJob *job;
    PfJobStatus *status;
    GPtrArray *pieces;
    PfOpenedJob opened;

    /* For a submission. */
    GBytes *packed;
    double promised_bytes;
    PfDiskDone *done;
    void *data;
} Operation;

static void start(PfDiskWork *work, PfDiskDone *done, Operation operation)
{
    operation.job->n_operations++;
    pf_disk_thread_run(operation.jobs->disk, work, done, g_memdup2(&operation, sizeof operation));
}

static void finish(Operation *operation)
{
    PfServerJob *job = operation->job;
    pf_active_job_free(operation->opened.active);
    pf_message_free(operation->opened.job);
    pf_message_free(operation->status);
    g_clear_pointer(&operation->pieces, g_ptr_array_unref);
    g_bytes_unref(operation->packed);
    g_free(operation);
    if (--job->n_operations > 0 || !job->is_removed)
        return;
    g_ptr_array_unref(job->unsaved);
    g_array_unref(job->crashes);
    pf_message_free(job->status);
    g_free(job->trouble);
    g_free(job->replay);
    g_free(job);
}

static void just_finish(void *operation, G_GNUC_UNUSED const GError *error)
{
    finish(operation);
}

static bool write_status(void *data, GError **error)
{
    Operation *operation = data;
    PfStoredJob *stored = &operation->job->stored;
    if (pf_job_has_ended(operation->status))
        pf_stored_job_close(stored);
    operation->status->bytes = pf_stored_job_bytes(stored);
    return pf_catalog_save(stored->catalog, operation->status, error);
}

static void status_written(void *data, const GError *error)
{
    Operation *operation = data;
    operation->job->status->bytes = operation->status->bytes;
    operation->job->status_saved_at = error == NULL ? pf_now() : 0;
    finish(operation);
}

void pf_job_save_status(PfJobs *jobs, PfServerJob *job)
{
    if (!pf_job_is_local(job) && !job->is_removed)
        start(write_status, status_written,
              (Operation){jobs, job, .status = pf_message_copy(pf_jobs_status(jobs, job))});
}

static bool keep_runs(void *data, G_GNUC_UNUSED GError **error)
{
    const Operation *operation = data;
    PfJournal *journal = operation->job->stored.journal;
    g_autoptr(GBytes) packed = journal != NULL ? pf_journal_load_job(journal, NULL) : NULL;
    pf_automessage PfJob *job = packed != NULL ? pf_job_unpack(packed, NULL) : NULL;
    if (job != NULL)
        pf_run_store_keep(&operation->jobs->options->store, job, journal);
    return true;
}

void pf_job_keep_runs(PfJobs *jobs, PfServerJob *job)
{
    start(keep_runs, just_finish, (Operation){.jobs = jobs, .job = job});
}

static bool write_pieces(void *data, GError **error)
{
    const Operation *operation = data;
    return pf_stored_job_save(&operation->job->stored, operation->pieces, error);
}

static void pieces_written(void *data, const GError *error)
{
    PfJobs *jobs = ((Operation *)data)->jobs;
    PfServerJob *job = ((Operation *)data)->job;
    if (error != NULL)
        pf_jobs_stall(jobs, job, error);
    const bool is_active = job->active != NULL;
    finish(data);
    if (is_active)
        pf_jobs_check_finished(jobs, job);
}

void pf_job_write_pieces(PfJobs *jobs, PfServerJob *job, GPtrArray *pieces)
{
    start(write_pieces, pieces_written, (Operation){jobs, job, .pieces = pieces});
}

static bool read_job(void *data, GError **error)
{
    Operation *operation = data;
    PfStoredJob *stored = &operation->job->stored;
    if (!pf_job_is_local(operation->job))
        pf_stored_job_close(stored);
    return pf_stored_job_open(stored, &operation->opened, error);
}

static void job_read(void *data, const GError *error)
{
    Operation *operation = data;
    PfJobs *jobs = operation->jobs;
    PfServerJob *job = operation->job;
    if (error != NULL) {
        pf_jobs_stall(jobs, job, error);
    } else if (!job->is_removed && !pf_job_has_ended(job->status) && job->active == NULL) {
        pf_jobs_activate(jobs, job, &operation->opened);
        pf_note("job %s resumes with %s runs done", pf_job_id_text(job->status->id).text,
                pf_count_text(job->status->runs_done).text);
    }
    if (pf_job_is_local(job))
        operation->opened.job = NULL; /* It is borrowed. */
    pieces_written(operation, NULL);
}

void pf_job_reopen(PfJobs *jobs, PfServerJob *job)
{
    start(read_job, job_read, (Operation){jobs, job, .opened.job = job->compiled});
}

static bool reuse_runs(const Operation *operation, GError **error)
{
    PfJournal *journal = operation->job->stored.journal;
    PfReuse reuse;
    if (!pf_run_store_reuse(&operation->jobs->options->store, operation->opened.job, journal,
                            &reuse, error))
        return false;
    operation->status->reused_runs = reuse.runs;
    return reuse.runs == 0 || pf_journal_commit(journal, error);
}

static bool write_job(void *data, GError **error)
{
    Operation *operation = data;
    PfStoredJob *stored = &operation->job->stored;
    return pf_stored_job_create(stored, operation->opened.job, operation->packed,
                                operation->promised_bytes, error) &&
           reuse_runs(operation, error) && pf_stored_job_open(stored, &operation->opened, error) &&
           pf_catalog_save(stored->catalog, operation->status, error);
}

static void job_written(void *data, const GError *error)
{
    Operation *operation = data;
    PfServerJob *job = operation->job;
    job->is_arriving = false;
    if (error != NULL && !job->is_removed) {
        pf_jobs_remove(operation->jobs, job);
    } else if (error == NULL && !job->is_removed && !pf_job_has_ended(job->status)) {
        job->status->reused_runs = operation->status->reused_runs;
        pf_jobs_activate(operation->jobs, job, &operation->opened);
        pf_note("job %s submitted by %s: %s, %s cells", pf_job_id_text(job->status->id).text,
                job->status->owner, job->status->name, pf_count_text(job->status->cells).text);
    }
    operation->done(operation->data, error);
    pieces_written(operation, NULL); /* All its runs may have come from the store. */
}

void pf_job_create(PfJobs *jobs, PfServerJob *job, PfJob *compiled, GBytes *packed,
                   double promised_bytes, PfDiskDone *done, void *data)
{
    start(write_job, job_written,
          (Operation){jobs,
                      job,
                      pf_message_copy(job->status),
                      NULL,
                      {compiled, NULL},
                      g_bytes_ref(packed),
                      promised_bytes,
                      done,
                      data});
}

static bool close_files(void *data, G_GNUC_UNUSED GError **error)
{
    pf_stored_job_close(&((Operation *)data)->job->stored);
    return true;
}

static bool delete_files(void *data, GError **error)
{
    const PfStoredJob *stored = &((Operation *)data)->job->stored;
    return close_files(data, error) && pf_catalog_remove(stored->catalog, stored->id, error);
}

void pf_job_release(PfJobs *jobs, PfServerJob *job, bool deletes)
{
    job->is_removed = true;
    start(deletes ? delete_files : close_files, just_finish, (Operation){.jobs = jobs, .job = job});
}
