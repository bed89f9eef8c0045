#include "cli/commands.h"
#include "cli/damaged_results.h"

#include "cli/tools.h"
#include "client/workbook/workbook.h"
#include "common/input/inputs.h"

#include <stdio.h>

static const PfCommand *const commands[] = {
    /* Making and running jobs. */
    &pf_init_command,
    &pf_describe_command,
    &pf_check_command,
    &pf_run_command,

    /* Asking questions of a job. */
    &pf_best_command,
    &pf_sensitivity_command,
    &pf_tune_command,

    /* The service. */
    &pf_coordinator_command,
    &pf_worker_command,
    &pf_submit_command,
    &pf_status_command,
    &pf_wait_command,
    &pf_fetch_command,
    &pf_cancel_command,
    &pf_resume_command,
    &pf_priority_command,
    &pf_remove_command,
    &pf_keygen_command,

    /* Reading results. */
    &pf_show_command,
    &pf_export_command,
    &pf_plot_command,
    &pf_findings_command,
    &pf_report_command,
    &pf_replay_command,
    &pf_diff_command,
    &pf_merge_command,
    &pf_unpack_command,

};

int main(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--version")) {
        puts("playfarm " PF_VERSION);
        return 0;
    }
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        g_ptr_array_add(all, (void *)commands[i]);
    for (const PfModelTools *const *tools = pf_model_tools; *tools != NULL; tools++)
        for (const PfCommand *const *own = (*tools)->commands; own != NULL && *own != NULL; own++)
            g_ptr_array_add(all, (void *)*own);
    g_ptr_array_add(all, NULL);
    pf_file_set_workbook_reader(pf_workbook_read);
    pf_command_set_tools(pf_model_tools);
    pf_catch_damaged_results();
    return pf_command_choose((const PfCommand *const *)all->pdata, "playfarm",
                             "A simulation farm for game designers.", argv + 1);
}
