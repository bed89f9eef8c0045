#include "client/farm/local.h"

#include "client/farm/output.h"
#include "client/farm/progress.h"
#include "common/base/digest.h"
#include "common/base/process.h"
#include "common/result/output_kind.h"
#include "common/result/write/writer.h"
#include "worker/worker.h"

#include <pthread.h>
#include <stdio.h>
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
    atomic_bool stop;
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
    pf_worker_run(farm->context, &farm->worker, NULL);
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
                                     .stop = &farm->stop,
                                     .stop_descriptor = eventfd(0, EFD_CLOEXEC)}};
    farm->options.server.gate.inproc = ENDPOINT;
    farm->options.server.versions = farm->versions;
    pf_log_set_quiet(true);
    farm->server = pf_server_new(farm->context, &farm->options.server, error);
    if (farm->server == NULL)
        return NULL;
    if (pf_server_address(farm->server) != NULL && !options->quiet)
        fprintf(stderr, "Workers can join with: playfarm worker --connect %s\n",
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

/* Any change to the parameters, the files or the model's version gives another. */
static uint64_t identity_of(const PfJob *job)
{
    const PfDigest digest = pf_digest_message(job);
    uint64_t id = 0;
    for (size_t i = 0; i < PF_JOB_ID_BITS / 8; i++)
        id = id << 8 | digest.bytes[i];
    return MAX(id, 1);
}

static void mention_other_journals(const char *output, const char *own)
{
    g_autofree char *folder = g_path_get_dirname(output), *name = g_path_get_basename(output);
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strconcat("^", escaped, "\\.[0-9a-f]{12}\\.journal$", NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing != NULL && (entry = g_dir_read_name(listing)) != NULL;)
        if (g_str_has_prefix(entry, name) && !g_str_has_suffix(own, entry) &&
            g_regex_match_simple(pattern, entry, G_REGEX_RAW, 0))
            fprintf(stderr,
                    "The job or one of its inputs has changed since %s was started, so a new "
                    "journal starts. The old one is kept.\n",
                    entry);
}

static bool work_on(PfLocalFarm *farm, uint64_t id, uint64_t *n_runs, GError **error)
{
    PfProgress progress = pf_progress_start(farm->options.quiet);
    const PfJobStatus *status = pf_server_progress(farm->server, id);
    if (status->runs_done > 0 && !farm->options.quiet)
        fprintf(stderr, "Resuming with %s runs done.\n", pf_count_text(status->runs_done).text);
    while (!pf_job_has_ended(status) && !pf_stop_requested()) {
        pf_progress_show(&progress, status);
        pf_server_step(farm->server);
        status = pf_server_progress(farm->server, id);
    }
    pf_progress_end(&progress);
    *n_runs = status->runs_done;
    if (!pf_job_has_ended(status))
        return pf_fail(error, "Stopped after %s runs. The same command resumes.",
                       pf_count_text(status->runs_done).text);
    return pf_job_succeeded(status, error);
}

static bool write_row(void *writer, const PfJournalRow *row, GError **error)
{
    if (pf_stop_requested())
        return pf_fail(error, "stopped while writing the result; the same command resumes");
    return pf_writer_add(writer, row->work, row->sums, error);
}

/* The journal's lock also covers the temporary file, so a retry reuses what a crash left behind. */
static bool write_result(const PfLocalJob *job, PfJournal *journal, uint64_t id, GError **error)
{
    g_autoptr(PfAtomicFile) file =
        pf_atomic_file_new_tagged(job->output, &pf_result_kind, pf_job_id_text(id).text, error);
    g_autoptr(PfWriter) writer =
        file == NULL ? NULL : pf_writer_new(job->compiled->job, job->compiled->layout, file);
    return writer != NULL &&
           pf_journal_visit(journal, (PfWork){0}, true, write_row, writer, error) &&
           pf_writer_finish(writer, true, error);
}

bool pf_local_farm_run(PfLocalFarm *farm, const PfLocalJob *job, uint64_t *n_runs, GError **error)
{
    const uint64_t id = identity_of(job->compiled->job);
    g_autofree char *path = g_strdup_printf("%s.%s.journal", job->output, pf_job_id_text(id).text);
    const bool is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    if (!pf_output_check(job->output, is_new ? job->compiled->layout : NULL, error))
        return false;
    if (is_new)
        mention_other_journals(job->output, path);
    g_autoptr(PfJournal) journal = pf_journal_open(path, error);
    const PfAdoption adoption = {id, job->name, job->replay, job->compiled->job, journal};
    if (journal == NULL || !pf_server_adopt(farm->server, &adoption, error))
        return false;

    struct stat replaced; /* The journal holds all that the result does, so is as private. */
    if (stat(job->output, &replaced) == 0)
        chmod(path, (replaced.st_mode & 0666) | S_IRUSR | S_IWUSR);

    uint64_t runs_done = 0;
    const bool worked = work_on(farm, id, &runs_done, error);
    pf_server_disown(farm->server, id);
    const bool written = worked && write_result(job, journal, id, error);
    if (written || (is_new && runs_done == 0))
        pf_journal_delete(path);
    if (n_runs != NULL)
        *n_runs = runs_done;
    return written;
}
