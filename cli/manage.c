/* cancel and remove. */
#include "cli/commands.h"

#include "cli/client_options.h"
#include "common/base/message.h"
#include "common/job/job.h"

#include <stdio.h>

static bool manage(PfRemoteAction action, const char *operand, GError **error)
{
    uint64_t id;
    g_autoptr(PfRemote) remote = pf_client_connect(operand, &id, error);
    pf_automessage PfStatus *status =
        remote == NULL ? NULL : pf_remote_manage(remote, action, id, error);
    if (status != NULL && !pf_client_is_quiet())
        fprintf(stderr, "job %s is %s\n", pf_job_id_text(id).text,
                action == PF_REMOTE_REMOVE ? "removed" : pf_job_state_name(status->jobs[0]->state));
    return status != NULL;
}

static bool run_cancel(char **operands, GError **error)
{
    return manage(PF_REMOTE_CANCEL, operands[0], error);
}

static bool run_remove(char **operands, GError **error)
{
    return manage(PF_REMOTE_REMOVE, operands[0], error);
}

const PfCommand pf_cancel_command = {
    .name = "cancel",
    .operands = "ID",
    .summary = "Stop a job.\nIts finished work stays, for 'fetch --partial'.",
    .example = "playfarm cancel 3f9c2a7e41d0 --connect tcp://127.0.0.1:7700",
    .min_operands = 1,
    .max_operands = 1,
    .options = {pf_link_options, pf_client_options},
    .run = run_cancel,
};

const PfCommand pf_remove_command = {
    .name = "remove",
    .operands = "ID",
    .summary = "Delete a job that has ended, with all its work.",
    .example = "playfarm remove 3f9c2a7e41d0 --connect tcp://127.0.0.1:7700",
    .min_operands = 1,
    .max_operands = 1,
    .options = {pf_link_options, pf_client_options},
    .run = run_remove,
};
