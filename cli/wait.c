#include "cli/commands.h"

#include "cli/client_options.h"
#include "cli/terminal.h"
#include "client/farm/fetch.h"
#include "client/farm/output.h"
#include "common/base/process.h"

static char *output;

static const GOptionEntry options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output, "Then fetch the result", "FILE"},
    {0},
};

static bool run(char **operands, GError **error)
{
    uint64_t id;
    g_autoptr(PfRemote) remote = pf_client_connect(operands[0], &id, error);
    pf_catch_stop_signals();
    return remote != NULL && (output == NULL || pf_output_check(output, NULL, error)) &&
           pf_remote_wait(remote, id, pf_client_is_quiet(), error) &&
           (output == NULL || pf_remote_fetch(remote, id, output, false, error));
}

const PfCommand pf_wait_command = {
    .name = "wait",
    .operands = "ID",
    .summary = "Wait until a job has ended.\nThe exit status is 0 only if it is done.",
    .example = "playfarm wait 3f9c2a7e41d0 --connect tcp://127.0.0.1:7700",
    .min_operands = 1,
    .max_operands = 1,
    .options = {options, pf_link_options, pf_client_options, pf_force_options},
    .run = run,
};
