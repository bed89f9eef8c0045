#include "cli/commands.h"

#include "cli/worker_options.h"
#include "client/farm/link_options.h"
#include "common/base/process.h"
#include "worker/worker.h"

#include <errno.h>
#include <unistd.h>

static PfWorkerOptions chosen;

static const GOptionEntry options[] = {
    {"name", 0, 0, G_OPTION_ARG_FILENAME, &chosen.name,
     "Its name in status and logs (default: HOST/PID)", "NAME"},
    {"idle-exit", 0, 0, G_OPTION_ARG_DOUBLE, &chosen.idle_exit,
     "Leave after this long without work", "SECONDS"},
    {0},
};

/* After a crash nothing in memory can be trusted, so the process starts over. */
static bool start_again(GError **error)
{
    g_autofree char *line = NULL;
    size_t size;
    if (!g_file_get_contents("/proc/self/cmdline", &line, &size, error))
        return false;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *word = line; word < line + size; word += strlen(word) + 1)
        g_ptr_array_add(words, word);
    g_ptr_array_add(words, NULL);
    pf_note("starting again after a crash");
    execv("/proc/self/exe", (char **)words->pdata);
    return pf_fail(error, "cannot start again after a crash: %s", g_strerror(errno));
}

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
    if (!pf_chosen_threads(1, &chosen.threads, error) ||
        !(chosen.models = pf_offered_models(error)))
        return false;
    pf_catch_stop_signals();
    const PfWorkerEnd end = work(error);
    if (end == PF_WORKER_CRASHED && !pf_stop_requested())
        return start_again(error);
    return end != PF_WORKER_REFUSED;
}

const PfCommand pf_worker_command = {
    .name = "worker",
    .summary = "Work for a coordinator, or for a 'run --listen'.\n"
               "It waits for one to appear, reconnects by itself, and hands back its work on "
               "SIGTERM.",
    .example = "playfarm worker --connect tcp://127.0.0.1:7700 -j 8",
    .options = {pf_link_options, pf_thread_options, options, pf_simulator_options},
    .run = run,
};
