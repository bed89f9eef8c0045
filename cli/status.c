#include "cli/commands.h"

#include "analysis/status.h"
#include "cli/client_options.h"
#include "common/base/message.h"
#include "common/job/job.h"

#include <stdio.h>
#include <unistd.h>

static gboolean watch, json;

static const GOptionEntry options[] = {
    {"watch", 0, 0, G_OPTION_ARG_NONE, &watch, "Repeat each second; with an ID, until it ends",
     NULL},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON, one line each time", NULL},
    {0},
};

static bool run(char **operands, GError **error)
{
    uint64_t id = 0;
    g_autoptr(PfRemote) remote = pf_client_connect(operands[0], operands[0] ? &id : NULL, error);
    for (; remote != NULL; sleep(1)) {
        pf_automessage PfStatus *status = pf_remote_manage(remote, PF_REMOTE_QUERY, id, error);
        if (status == NULL)
            break;
        if (watch && !json && isatty(STDOUT_FILENO))
            fputs("\033[H\033[J", stdout);
        (json ? pf_status_print_json : pf_status_print)(status);
        if (!watch || fflush(stdout) != 0 || (id != 0 && pf_job_has_ended(status->jobs[0])))
            return true;
    }
    return false;
}

const PfCommand pf_status_command = {
    .name = "status",
    .operands = "[ID]",
    .summary = "Show a coordinator's jobs and workers, or one job.",
    .example = "playfarm status --watch --connect tcp://127.0.0.1:7700",
    .max_operands = 1,
    .options = {options, pf_link_options, pf_client_options},
    .run = run,
};
