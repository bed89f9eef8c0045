#include "cli/commands.h"

#include "cli/client_options.h"
#include "cli/job_options.h"
#include "cli/reuse_options.h"
#include "cli/terminal.h"
#include "cli/worker_options.h"
#include "client/compile/purpose.h"
#include "client/compile/remote_model.h"
#include "client/farm/fetch.h"
#include "client/farm/output.h"
#include "client/farm/send_build.h"
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/base/size.h"

#include <stdio.h>

static gboolean wait_for_it;
static char *output, *given_id, *label;
static int priority;

static const GOptionEntry options[] = {
    {"wait", 0, 0, G_OPTION_ARG_NONE, &wait_for_it, "Wait until the job has ended", NULL},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Wait, then fetch the result", "FILE"},
    {"priority", 0, 0, G_OPTION_ARG_INT, &priority,
     "N gets N + 1 shares of your time; -N gets 1 / (N + 1)", "N"},
    {"label", 0, 0, G_OPTION_ARG_FILENAME, &label, "What it is for, to find it again in 'status'",
     "TEXT"},
    {"id", 0, 0, G_OPTION_ARG_FILENAME, &given_id,
     "Use this id; if this very job has it already, submit nothing", "HEX"},
    {0},
};

static bool send_build(PfRemote *remote, const PfCompiled *compiled, uint64_t id, GError **error)
{
    const char *folder;
    const PfManifest *manifest = pf_chosen_build(&folder);
    uint64_t bytes;
    if (manifest == NULL)
        return true;
    if (!pf_remote_send_build(remote, folder, manifest, compiled, id, &bytes, error))
        return false;
    if (!pf_client_is_quiet())
        pf_remark("Sent %s of build %s.", pf_size_text((double)bytes).text,
                  compiled->model->version);
    return true;
}

static void mention_reuse(PfRemote *remote, uint64_t id)
{
    pf_automessage PfStatus *status = pf_remote_manage(remote, PF_REMOTE_QUERY, id, NULL);
    if (status != NULL && status->jobs[0]->reused_runs > 0)
        pf_remark("Reusing %s earlier runs.", pf_count_text(status->jobs[0]->reused_runs).text);
}

static bool submit(PfRemote *remote, const char *path, uint64_t id, GError **error)
{
    const PfModel *const *models = pf_offered_models(error);
    g_autoptr(PfNode) document = models ? pf_job_file_read(path, pf_job_overrides(), error) : NULL;
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(PfSimulator) stand_in = NULL;
    if (document == NULL ||
        (pf_chosen_build(&(const char *){NULL}) == NULL &&
         !pf_borrow_simulator(remote, document, models, name, id, &stand_in, error)))
        return false;
    const PfModel *const borrowed[] = {stand_in == NULL ? NULL : &stand_in->model, NULL};
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    g_autoptr(PfCompiled) compiled =
        pf_compile(document, inputs, stand_in ? borrowed : models, error);
    if (compiled == NULL || !pf_check_purpose(compiled, path, error) ||
        !pf_chosen_reuse(compiled, &(PfRunStore){0}, error) ||
        (output != NULL && !pf_output_check(output, compiled->layout, error)))
        return false;
    g_autofree char *overrides = pf_overrides_text(pf_job_overrides());
    PfSubmit details = PF_SUBMIT__INIT;
    details.name = name;
    details.priority = priority;
    details.label = label ?: "";
    details.overrides = g_strchug(overrides);
    if (!send_build(remote, compiled, id, error) ||
        !pf_remote_submit(remote, compiled->job, id, details, error))
        return false;
    if (compiled->job->cell_keys.len > 0 && !pf_client_is_quiet())
        mention_reuse(remote, id);
    return true;
}

static bool run(char **operands, GError **error)
{
    if (priority < -PF_MAX_PRIORITY || priority > PF_MAX_PRIORITY)
        return pf_refuse(error, PF_NOWHERE, "--priority must be from %d to %d", -PF_MAX_PRIORITY,
                         PF_MAX_PRIORITY);
    uint64_t id = pf_job_id_draw();
    g_autoptr(PfRemote) remote = pf_client_connect(given_id, given_id ? &id : NULL, error);
    if (remote == NULL || !submit(remote, operands[0], id, error))
        return false;
    puts(pf_job_id_text(id).text);
    fflush(stdout);
    if (!wait_for_it && output == NULL)
        return true;
    pf_catch_stop_signals();
    return pf_remote_wait(remote, id, pf_client_is_quiet(), error) &&
           (output == NULL || pf_remote_fetch(remote, id, output, false, error));
}

const PfCommand pf_submit_command = {
    .name = "submit",
    .operands = "JOB",
    .summary = "Queue a job on a coordinator, and print its id.",
    .example = "playfarm submit job.yaml --connect tcp://127.0.0.1:7700 --wait -o result.h5",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_job_options, pf_reuse_options, pf_link_options, pf_client_options,
                pf_simulator_options, pf_force_options},
    .run = run,
};
