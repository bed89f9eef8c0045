/* cancel, resume, priority and remove. */
#include "cli/commands.h"

#include "cli/client_options.h"
#include "common/base/message.h"
#include "common/job/failures.h"
#include "common/job/job.h"

#include <stdio.h>

static char *max_failures;

static const GOptionEntry resume_options[] = {
    {"max-failures", 0, 0, G_OPTION_ARG_FILENAME, &max_failures,
     "How many of its runs may fail, in all", "N|N%"},
    {0},
};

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

static bool run_resume(char **operands, GError **error)
{
    uint64_t id;
    g_autoptr(PfRemote) remote = pf_client_connect(operands[0], &id, error);
    if (remote == NULL ||
        !pf_allowance_parse(max_failures ?: "", PF_NOWHERE, &(PfAllowance){0}, error))
        return false;
    pf_automessage PfStatus *asked = pf_remote_resume(remote, id, max_failures, error);
    pf_automessage PfStatus *status =
        asked ? pf_remote_manage(remote, PF_REMOTE_QUERY, id, error) : NULL;
    if (status == NULL ||
        (pf_job_has_ended(status->jobs[0]) && !pf_job_succeeded(status->jobs[0], error)))
        return false;
    if (!pf_client_is_quiet())
        fprintf(stderr, "job %s is %s, with %s runs done\n", pf_job_id_text(id).text,
                pf_job_state_name(status->jobs[0]->state),
                pf_count_text(status->jobs[0]->runs_done).text);
    return true;
}

static bool run_priority(char **operands, GError **error)
{
    int64_t priority;
    if (!g_ascii_string_to_signed(operands[1], 10, -PF_MAX_PRIORITY, PF_MAX_PRIORITY, &priority,
                                  NULL))
        return pf_refuse(error, PF_NOWHERE, "the priority must be a whole number from %d to %d",
                         -PF_MAX_PRIORITY, PF_MAX_PRIORITY);
    uint64_t id;
    g_autoptr(PfRemote) remote = pf_client_connect(operands[0], &id, error);
    pf_automessage PfStatus *status =
        remote ? pf_remote_set_priority(remote, id, (int)priority, error) : NULL;
    if (status != NULL && !pf_client_is_quiet())
        fprintf(stderr, "job %s has priority %d\n", pf_job_id_text(id).text,
                status->jobs[0]->priority);
    return status != NULL;
}

const PfCommand pf_resume_command = {
    .name = "resume",
    .operands = "ID",
    .summary = "Let a failed or cancelled job go on.\nOnly what is left is played.",
    .example = "playfarm resume 3f9c2a7e41d0 --max-failures 2% --connect tcp://127.0.0.1:7700",
    .min_operands = 1,
    .max_operands = 1,
    .options = {resume_options, pf_link_options, pf_client_options},
    .run = run_resume,
};

const PfCommand pf_priority_command = {
    .name = "priority",
    .operands = "ID N",
    .summary = "Change a job's share of its owner's time.\nN gives N + 1 shares, and -N gives 1 / "
               "(N + 1).",
    .example = "playfarm priority 3f9c2a7e41d0 3 --connect tcp://127.0.0.1:7700",
    .min_operands = 2,
    .max_operands = 2,
    .options = {pf_link_options, pf_client_options},
    .run = run_priority,
};

const PfCommand pf_cancel_command = {
    .name = "cancel",
    .operands = "ID",
    .summary = "Stop a job.\nIts finished work stays, for 'resume' and 'fetch --partial'.",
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
