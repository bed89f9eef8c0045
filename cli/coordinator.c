#include "cli/commands.h"

#include "cli/server_options.h"
#include "cli/simulations.h"
#include "cli/terminal.h"
#include "client/farm/local.h"
#include "common/base/process.h"
#include "common/base/size.h"

static char *state, *admins, *builders, *keep_size, *cache_size, *store_size;
static double keep_days;

static const GOptionEntry options[] = {
    {"state", 0, 0, G_OPTION_ARG_FILENAME, &state, "The folder that keeps jobs and their work",
     "DIR"},
    {"allow-admins", 0, 0, G_OPTION_ARG_FILENAME, &admins,
     "The public keys that may also manage others' jobs", "FILE"},
    {"allow-builds", 0, 0, G_OPTION_ARG_FILENAME, &builders,
     "The keys that may send builds, and so run programs on workers", "FILE"},
    {"keep-days", 0, 0, G_OPTION_ARG_DOUBLE, &keep_days,
     "Remove jobs this long after they end (default: never)", "N"},
    {"keep-size", 0, 0, G_OPTION_ARG_FILENAME, &keep_size,
     "Remove the oldest ended jobs beyond this, such as 500G", "SIZE"},
    {"cache-size", 0, 0, G_OPTION_ARG_FILENAME, &cache_size,
     "Room for the files of earlier builds (default: 20G)", "SIZE"},
    {"store-size", 0, 0, G_OPTION_ARG_FILENAME, &store_size,
     "Room for runs that later jobs may reuse (default: 20G)", "SIZE"},
    {0},
};

static bool run(G_GNUC_UNUSED char **operands, GError **error)
{
    g_autofree PfOffer *versions = pf_model_versions(pf_builtin_models);
    PfServerOptions chosen = pf_chosen_server();
    chosen.state = state;
    chosen.versions = versions;
    chosen.listener.allowed[PF_ROLE_ADMIN] = admins;
    chosen.listener.allowed[PF_ROLE_BUILDER] = builders;
    chosen.keep_days = keep_days;
    if (!(keep_days >= 0))
        return pf_refuse(error, PF_NOWHERE, "--keep-days must be a number of days");
    if (!pf_size_parse(keep_size ?: "0", "--keep-size", PF_NOWHERE, &chosen.keep_bytes, error) ||
        !pf_size_parse(cache_size ?: "20G", "--cache-size", PF_NOWHERE, &chosen.cache_bytes,
                       error) ||
        !pf_size_parse(store_size ?: "20G", "--store-size", PF_NOWHERE, &chosen.store.most_bytes,
                       error))
        return false;
    if (chosen.listener.listen == NULL || state == NULL)
        return pf_refuse(error, PF_NOWHERE, "give --listen and --state; for example: %s",
                         pf_coordinator_command.example);
    g_autofree char *store = g_build_filename(state, "runs", NULL);
    chosen.store.folder = store;
    pf_catch_stop_signals();
    g_autoptr(PfZmq) context = pf_zmq_new();
    g_autoptr(PfServer) server = pf_server_new(context, &chosen, error);
    if (server == NULL)
        return false;
    pf_note("listening on %s", pf_server_address(server));
    while (!pf_stop_requested())
        pf_server_step(server);
    pf_note("stopping");
    return true;
}

const PfCommand pf_coordinator_command = {
    .name = "coordinator",
    .summary = "Serve jobs to workers, for as long as it is left running.\n"
               "Started again on the same state folder, it goes on where it stopped.",
    .example = "playfarm coordinator --listen tcp://127.0.0.1:7700 --state farm",
    .options = {options, pf_server_options},
    .run = run,
};
