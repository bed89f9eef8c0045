#include "cli/commands.h"

#include "cli/server_options.h"
#include "cli/simulations.h"
#include "client/farm/local.h"
#include "common/base/process.h"

static char *state;

static const GOptionEntry options[] = {
    {"state", 0, 0, G_OPTION_ARG_FILENAME, &state, "The folder that keeps jobs and their work",
     "DIR"},
    {0},
};

static bool run(G_GNUC_UNUSED char **operands, GError **error)
{
    g_autofree PfOffer *versions = pf_model_versions(pf_builtin_models);
    PfServerOptions chosen = pf_chosen_server();
    chosen.state = state;
    chosen.versions = versions;
    if (chosen.gate.listen == NULL || state == NULL)
        return pf_refuse(error, PF_NOWHERE, "give --listen and --state; for example: %s",
                         pf_coordinator_command.example);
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
