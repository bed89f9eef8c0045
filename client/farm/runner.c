#include "client/farm/runner.h"

#include "client/farm/fetch.h"
#include "client/farm/send_build.h"

#include <unistd.h>

#define PATIENCE_SECONDS 3

struct PfRunner {
    PfLocalFarm *farm; /* One of these two. */
    PfRemote *remote;
    char *folder;
    const char *build_folder;
    const PfManifest *build;
};

PfRunner *pf_runner_new(const PfLocalOptions *local, const PfLinkOptions *link, GError **error)
{
    g_autoptr(PfRunner) runner = g_new0(PfRunner, 1);
    if (link != NULL && link->address != NULL)
        runner->remote = pf_remote_new(link, PATIENCE_SECONDS, error);
    else
        runner->farm = pf_local_farm_new(local, error);
    if (runner->remote != NULL || runner->farm != NULL)
        runner->folder = g_dir_make_tmp("playfarm-XXXXXX", error);
    return runner->folder == NULL ? NULL : g_steal_pointer(&runner);
}

static void empty_folder(const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *entry; listing != NULL && (entry = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, entry, NULL);
        unlink(path);
    }
}

void pf_runner_free(PfRunner *runner)
{
    if (runner == NULL)
        return;
    pf_local_farm_free(runner->farm);
    pf_remote_free(runner->remote);
    if (runner->folder != NULL)
        rmdir(runner->folder);
    g_free(runner->folder);
    g_free(runner);
}

PfRemote *pf_runner_remote(const PfRunner *runner)
{
    return runner->remote;
}

void pf_runner_use_build(PfRunner *runner, const char *folder, const PfManifest *manifest)
{
    runner->build_folder = folder;
    runner->build = manifest;
}

static bool await_job(PfRemote *remote, uint64_t id, G_GNUC_UNUSED const void *context,
                      GError **error)
{
    return pf_remote_wait(remote, id, false, error);
}

static bool run_remotely(PfRunner *runner, const PfLocalJob *job, GError **error)
{
    const uint64_t id = pf_job_id_draw();
    return (runner->build == NULL ||
            pf_remote_send_build(runner->remote, runner->build_folder, runner->build, job->compiled,
                                 id, &(uint64_t){0}, error)) &&
           pf_remote_run(runner->remote, job->compiled->job, id, job->name, job->output, await_job,
                         NULL, error);
}

PfResult *pf_runner_run(PfRunner *runner, const PfCompiled *compiled, const char *name,
                        GError **error)
{
    g_autofree char *output = g_build_filename(runner->folder, "result.h5", NULL);
    const PfLocalJob job = {compiled, name, "", output};
    const bool done = runner->remote != NULL ? run_remotely(runner, &job, error)
                                             : pf_local_farm_run(runner->farm, &job, NULL, error);
    PfResult *result = done ? pf_result_open(output, error) : NULL;
    empty_folder(runner->folder);
    return result;
}
