#include "cli/commands.h"

#include "cli/terminal.h"
#include "cli/worker_options.h"
#include "client/farm/link_options.h"
#include "common/base/process.h"
#include "worker/worker.h"

static PfWorkerOptions chosen;
static gboolean accepts_builds;

static const GOptionEntry options[] = {
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &chosen.name,
     "Its name in status and logs (default: HOST/PID)", "NAME"},
    {"idle-exit", 0, 0, G_OPTION_ARG_DOUBLE, &chosen.idle_exit,
     "Leave after this long without work", "SECONDS"},
    {"accept-builds", 0, 0, G_OPTION_ARG_NONE, &accepts_builds,
     "Let those whom the coordinator lists run any program here", NULL},
    {0},
};

static PfWorkerEnd work(GError **error)
{
    g_autoptr(PfZmq) context = pf_zmq_new();
    return pf_worker_run(context, &chosen, error);
}

static bool run(G_GNUC_UNUSED char **operands, GError **error)
{
    if (!(chosen.idle_exit >= 0))
        return pf_refuse(error, PF_NOWHERE, "--idle-exit must be a number of seconds");
    chosen.link = *pf_chosen_link();
    if (accepts_builds && chosen.link.insecure && chosen.link.key == NULL)
        return pf_refuse(error, PF_NOWHERE,
                         "with --accept-builds, anybody who can pose as the coordinator could run "
                         "programs here; give keys instead of --insecure");
    if (!pf_chosen_placement(&chosen.tags, &chosen.memory, error) ||
        !pf_chosen_threads(1, &chosen.threads, error) ||
        !(chosen.models = pf_offered_models(error)))
        return false;
    chosen.builds = accepts_builds ? pf_chosen_cache() : NULL;
    pf_catch_stop_signals();
    pf_catch_run_crashes();
    const PfWorkerEnd end = work(error);
    if (end != PF_WORKER_CRASHED || pf_stop_requested())
        return end != PF_WORKER_REFUSED;
    pf_note("starting again, since a run crashed or would not stop");
    return pf_start_again(error);
}

const PfCommand pf_worker_command = {
    .name = "worker",
    .summary = "Work for a coordinator, or for a 'run --listen'.\n"
               "It waits for one to appear, reconnects by itself, and hands back its work on "
               "SIGTERM.",
    .example = "playfarm worker --connect tcp://127.0.0.1:7700 -j 8",
    .options = {pf_link_options, pf_thread_options, options, pf_placement_options,
                pf_simulator_options},
    .run = run,
};
