#include "client/farm/local.h"

#include "client/farm/output.h"
#include "client/farm/progress.h"
#include "common/base/digest.h"
#include "common/base/fingerprint.h"
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/job/failures.h"
#include "common/result/output_kind.h"
#include "common/result/write/writer.h"
#include "worker/worker.h"

#include <pthread.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENDPOINT "inproc://farm"

struct PfLocalFarm {
    PfLocalOptions options;
    PfOffer *versions;
    PfZmq *context;
    PfServer *server;

    PfWorkerOptions worker;
    atomic_bool stop, has_crashed;
    bool wants_restart;
    PfReuse reuse; /* Of the latest job. */
    pthread_t thread;
    bool has_thread;
};

PfOffer *pf_model_versions(const PfModel *const *models)
{
    GArray *versions = g_array_new(TRUE, FALSE, sizeof(PfOffer));
    for (; *models != NULL; models++) {
        const PfOffer offer = {.model = (char *)(*models)->name,
                               .version = (char *)(*models)->version};
        g_array_append_val(versions, offer);
    }
    return (PfOffer *)(void *)g_array_free(versions, FALSE);
}

static void *work(void *data)
{
    PfLocalFarm *farm = data;
    farm->has_crashed = pf_worker_run(farm->context, &farm->worker, NULL) == PF_WORKER_CRASHED;
    return NULL;
}

PfLocalFarm *pf_local_farm_new(const PfLocalOptions *options, GError **error)
{
    g_autoptr(PfLocalFarm) farm = g_new(PfLocalFarm, 1);
    *farm = (PfLocalFarm){.options = *options,
                          .versions = pf_model_versions(options->models),
                          .context = pf_zmq_new(),
                          .worker = {.link.address = ENDPOINT,
                                     .models = options->models,
                                     .threads = options->threads,
                                     .memory = options->memory ?: pf_usable_memory(),
                                     .tags = options->tags,
                                     .stop = &farm->stop,
                                     .stop_descriptor = eventfd(0, EFD_CLOEXEC)}};
    farm->options.server.listener.inproc = ENDPOINT;
    farm->options.server.versions = farm->versions;
    pf_log_set_quiet(true);
    farm->server = pf_server_new(farm->context, &farm->options.server, error);
    if (farm->server == NULL)
        return NULL;
    if (pf_server_address(farm->server) != NULL && !options->quiet)
        pf_remark("Workers can join with: playfarm worker --connect %s",
                  pf_server_address(farm->server));
    farm->has_thread = options->threads > 0 && pthread_create(&farm->thread, NULL, work, farm) == 0;
    return g_steal_pointer(&farm);
}

void pf_local_farm_free(PfLocalFarm *farm)
{
    if (farm == NULL)
        return;
    farm->stop = true;
    eventfd_write(farm->worker.stop_descriptor, 1);
    if (farm->has_thread)
        pthread_join(farm->thread, NULL);
    close(farm->worker.stop_descriptor);
    pf_server_free(farm->server);
    pf_zmq_free(farm->context);
    g_free(farm->versions);
    g_free(farm);
}

static uint64_t fingerprint_id(const PfJob *job)
{
    PfFingerprint print = {0};
    pf_fingerprint_add_message(&print, job);
    return print.high >> (64 - PF_JOB_ID_BITS);
}

/* The first release named its journals by this slower hash, and knew nothing of programs. */
static uint64_t first_release_id(const PfJob *job)
{
    PfJob without_program = *job;
    without_program.program = "";
    const PfDigest digest = pf_digest_message(&without_program);
    uint64_t id = 0;
    for (size_t i = 0; i < PF_JOB_ID_BITS / 8; i++)
        id = id << 8 | digest.bytes[i];
    return id;
}

/* Any change to the parameters, the files or the model gives another; its allowance does not. */
static uint64_t identity_of(const PfJob *job, uint64_t (*hash)(const PfJob *))
{
    PfJob plain = *job;
    plain.yaml = g_strdup(job->yaml);
    plain.max_failures = g_strdup(job->max_failures);
    plain.cell_keys = (ProtobufCBinaryData){0};
    plain.fresh = false;
    pf_job_set_max_failures(&plain, "");
    const uint64_t id = hash(&plain);
    g_free(plain.yaml);
    g_free(plain.max_failures);
    return MAX(id, 1);
}

/* Their names, without the folder. */
static GPtrArray *list_journals(const char *output)
{
    g_autofree char *folder = g_path_get_dirname(output), *name = g_path_get_basename(output);
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat("^", escaped, "\\.[0-9a-f]{12}\\.journal$", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; listing != NULL && (entry = g_dir_read_name(listing)) != NULL;)
        if (g_str_has_prefix(entry, name) && g_regex_match_simple(pattern, entry, G_REGEX_RAW, 0))
            g_ptr_array_add(names, g_strdup(entry));
    return names;
}

static void mention_other_journals(const GPtrArray *names)
{
    for (guint i = 0; i < names->len; i++)
        pf_remark("The job, one of its inputs or its model has changed since %s was started, so a "
                  "new journal starts. The old one is kept.",
                  (const char *)names->pdata[i]);
}

/* Whoever watches a job may resume it. */
static void await_resume(PfLocalFarm *farm, uint64_t id, PfProgressLine *progress)
{
    g_autoptr(GError) end = NULL;
    if (!farm->options.server.is_watched ||
        !pf_job_has_ended(pf_server_progress(farm->server, id)) ||
        pf_job_succeeded(pf_server_progress(farm->server, id), &end))
        return;
    pf_progress_end(progress);
    pf_remark("%s\nThe page can resume it, and Ctrl-C ends.", end->message);
    while (pf_job_has_ended(pf_server_progress(farm->server, id)) && !pf_stop_requested())
        pf_server_step(farm->server);
}

static bool work_on(PfLocalFarm *farm, uint64_t id, uint64_t *n_runs, uint64_t *n_failed,
                    GError **error)
{
    PfProgressLine progress = pf_progress_start(farm->options.quiet);
    const PfJobStatus *status = pf_server_progress(farm->server, id);
    if (farm->reuse.runs > 0 && !farm->options.quiet)
        pf_remark("Reusing %s earlier runs.", pf_count_text(farm->reuse.runs).text);
    else if (status->runs_done > 0 && !farm->options.quiet)
        pf_remark("Resuming with %s runs done.", pf_count_text(status->runs_done).text);
    await_resume(farm, id, &progress);
    while (!pf_job_has_ended(status) && !pf_stop_requested() && !farm->wants_restart) {
        const bool has_crashed = farm->has_crashed; /* Then its last answer is read in this step. */
        pf_progress_show(&progress, status);
        pf_server_step(farm->server);
        await_resume(farm, id, &progress);
        status = pf_server_progress(farm->server, id);
        farm->wants_restart = has_crashed && !pf_job_has_ended(status);
    }
    pf_progress_end(&progress);
    *n_runs = status->runs_done;
    *n_failed = status->failed_runs;
    if (status->state == PF_JOB_STATE__JOB_DONE)
        pf_progress_warn(status);
    if (!pf_job_has_ended(status))
        return pf_fail(error, "Stopped after %s runs. The same command resumes.",
                       pf_count_text(status->runs_done).text);
    return pf_job_succeeded(status, error);
}

static bool write_piece(void *writer, const PfPiece *piece, GError **error)
{
    if (pf_stop_requested())
        return pf_fail(error, "stopped while writing the result; the same command resumes");
    return pf_writer_add_piece(writer, piece, error);
}

/* The journal's lock also covers the temporary file, so a retry reuses what a crash left behind. */
static bool write_result(const PfLocalJob *job, PfJournal *journal, uint64_t id, GError **error)
{
    g_autoptr(PfAtomicFile) file =
        pf_atomic_file_new_tagged(job->output, &pf_result_kind, pf_job_id_text(id).text, error);
    g_autoptr(PfWriter) writer =
        file == NULL ? NULL : pf_writer_new(job->compiled->job, job->compiled->layout, file);
    return writer != NULL &&
           pf_journal_visit(journal, (PfWork){0}, true, write_piece, writer, error) &&
           pf_writer_finish(writer, true, error);
}

static bool write_watched(PfLocalFarm *farm, const PfLocalJob *job, PfJournal *journal, uint64_t id,
                          GError **error)
{
    while (!g_mutex_trylock(farm->options.hdf5_lock))
        pf_server_step(farm->server);
    pf_server_settle(farm->server);
    pf_job_set_max_failures(job->compiled->job, pf_server_progress(farm->server, id)->max_failures);
    const bool written = write_result(job, journal, id, error);
    g_mutex_unlock(farm->options.hdf5_lock);
    if (written && !farm->options.quiet)
        pf_remark("Wrote %s. The page stays until Ctrl-C.", job->output);
    while (written && !pf_stop_requested())
        pf_server_step(farm->server);
    return written;
}

/* A journal of the first release does not say which program wrote it, so is taken on trust. */
static char *find_journal(const PfLocalJob *job, uint64_t id, bool has_any)
{
    char *path = g_strdup_printf("%s.%s.journal", job->output, pf_job_id_text(id).text);
    if (!has_any || g_file_test(path, G_FILE_TEST_EXISTS))
        return path;
    const uint64_t first_id = identity_of(job->compiled->job, first_release_id);
    char *first = g_strdup_printf("%s.%s.journal", job->output, pf_job_id_text(first_id).text);
    const bool exists = g_file_test(first, G_FILE_TEST_EXISTS);
    g_free(exists ? path : first);
    return exists ? first : path;
}

/* Whoever watches fetches the job like any other. */
static bool store_job(PfJournal *journal, const PfJob *job, GError **error)
{
    g_autoptr(GBytes) packed = pf_message_pack(job);
    return pf_journal_store_job(journal, packed, error);
}

bool pf_local_farm_wants_restart(const PfLocalFarm *farm)
{
    return farm->wants_restart;
}

uint64_t pf_local_farm_reused_runs(const PfLocalFarm *farm)
{
    return farm->reuse.runs;
}

PfRemote *pf_local_farm_connect(PfLocalFarm *farm, double patience, GError **error)
{
    return pf_remote_new_within(farm->context, &farm->worker.link, patience, error);
}

bool pf_local_farm_run(PfLocalFarm *farm, const PfLocalJob *job, uint64_t *n_runs, GError **error)
{
    const uint64_t id = identity_of(job->compiled->job, fingerprint_id);
    g_autoptr(GPtrArray) journals = list_journals(job->output);
    g_autofree char *path = find_journal(job, id, journals->len > 0);
    const bool is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    if (!pf_output_check(job->output, is_new ? job->compiled->layout : NULL, error))
        return false;
    if (is_new)
        mention_other_journals(journals);
    g_autoptr(PfJournal) journal = pf_journal_open(path, error);
    const PfLocalJobParts parts = {id, job->name, job->replay, job->compiled->job, journal};
    const PfRunStore *store = &farm->options.server.store;
    farm->reuse = (PfReuse){0};
    if (journal == NULL ||
        (is_new && !pf_run_store_reuse(store, parts.job, journal, &farm->reuse, error)) ||
        (farm->options.server.is_watched && !store_job(journal, parts.job, error)) ||
        !pf_server_add_local(farm->server, &parts, error))
        return false;

    struct stat replaced; /* The journal holds all that the result does, so is as private. */
    if (stat(job->output, &replaced) == 0)
        chmod(path, (replaced.st_mode & 0666) | S_IRUSR | S_IWUSR);

    uint64_t runs_done = 0, n_failed = 0;
    const bool worked = work_on(farm, id, &runs_done, &n_failed, error);
    const bool keeps_failures = n_failed > 0 && (!parts.job->repeatable || farm->wants_restart);
    pf_server_settle(farm->server);
    const bool written =
        worked && (farm->options.server.is_watched ? write_watched(farm, job, journal, id, error)
                                                   : write_result(job, journal, id, error));
    pf_server_remove_local(farm->server, id);
    if (written)
        pf_run_store_keep(store, parts.job, journal);
    if (written || (is_new && runs_done == farm->reuse.runs && !keeps_failures))
        pf_journal_delete(path);
    if (n_runs != NULL)
        *n_runs = runs_done;
    return written;
}
