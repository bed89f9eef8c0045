#include "cli/search_options.h"

#include "analysis/draw/canvas.h"
#include "cli/job_options.h"
#include "cli/terminal.h"
#include "cli/worker_options.h"
#include "client/compile/remote_model.h"
#include "client/farm/link_options.h"
#include "common/base/message.h"

static gboolean json, quiet;
static char *picture;

const GOptionEntry pf_search_options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &picture, "Also draw the answer, as .png or .svg",
     "FILE"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Show no progress", NULL},
    {0},
};

bool pf_search_wants_json(void)
{
    return json;
}

const char *pf_search_picture(void)
{
    return picture;
}

bool pf_chosen_search_read(PfChosenSearch *chosen, const char *path, GError **error)
{
    if (picture != NULL && (!pf_canvas_check_name(picture, error) ||
                            !pf_overwrite_check(picture, &pf_picture_kind, error)))
        return false;
    chosen->document = pf_job_file_read(path, pf_job_overrides(), error);
    return chosen->document != NULL;
}

/* A build goes to the service. A simulator that only its workers have describes itself through one.
 */
static bool share_simulator(PfChosenSearch *chosen, const PfModel *const *models, const char *path,
                            GError **error)
{
    PfRemote *remote = pf_runner_remote(chosen->runner);
    const uint64_t id = pf_job_id_draw();
    const char *folder;
    const PfManifest *build = pf_chosen_build(&folder);
    pf_runner_use_build(chosen->runner, folder, build);
    if (remote == NULL || build != NULL)
        return true;
    const bool borrowed =
        pf_borrow_simulator(remote, chosen->document, models, path, id, &chosen->stand_in, error);
    if (chosen->stand_in != NULL) {
        chosen->borrowed[0] = &chosen->stand_in->model;
        pf_message_free(pf_remote_manage(remote, PF_REMOTE_CANCEL, id, NULL));
        pf_message_free(pf_remote_manage(remote, PF_REMOTE_REMOVE, id, NULL));
    }
    return borrowed;
}

bool pf_chosen_search_start(PfChosenSearch *chosen, const char *path, GError **error)
{
    PfLocalOptions local = {.quiet = quiet};
    pf_catch_run_crashes();
    if (!pf_chosen_threads(1, &local.threads, error) ||
        !(local.models = pf_offered_models(error)) ||
        !(chosen->runner = pf_runner_new(&local, pf_chosen_link(), error)) ||
        !share_simulator(chosen, local.models, path, error))
        return false;
    const PfSearchOptions options = {path,
                                     chosen->stand_in != NULL ? chosen->borrowed : local.models,
                                     chosen->runner, pf_job_overrides()->runs != NULL, quiet};
    chosen->search = pf_search_new(chosen->document, &options, error);
    return chosen->search != NULL;
}

void pf_chosen_search_clear(PfChosenSearch *chosen)
{
    pf_search_free(chosen->search);
    pf_runner_free(chosen->runner);
    g_clear_pointer(&chosen->stand_in, pf_simulator_free);
    pf_node_free(chosen->document);
}
