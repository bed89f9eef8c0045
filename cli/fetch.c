#include "cli/commands.h"

#include "cli/client_options.h"
#include "cli/terminal.h"
#include "client/farm/fetch.h"
#include "common/base/process.h"

static char *output;
static gboolean partial;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "The result (default: ID.h5)", "FILE"},
    {"partial", 0, 0, G_OPTION_ARG_NONE, &partial,
     "Take what is finished so far, marked incomplete", NULL},
    {0},
};

static bool run(char **operands, GError **error)
{
    uint64_t id;
    g_autoptr(PfRemote) remote = pf_client_connect(operands[0], &id, error);
    g_autofree char *named_after_id = g_strconcat(operands[0], ".h5", NULL);
    pf_catch_stop_signals();
    return remote != NULL &&
           pf_remote_fetch(remote, id, output != NULL ? output : named_after_id, partial, error);
}

const PfCommand pf_fetch_command = {
    .name = "fetch",
    .operands = "ID",
    .summary = "Write a job's result on this machine.",
    .example = "playfarm fetch 3f9c2a7e41d0 -o result.h5 --connect tcp://127.0.0.1:7700",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_link_options, pf_client_options, pf_force_options},
    .run = run,
};
