/* The general commands. Most are defined in the file of their name. */
#pragma once

#include "cli/command.h"

/* Making and running jobs. */
extern const PfCommand pf_init_command;
extern const PfCommand pf_describe_command;
extern const PfCommand pf_check_command;
extern const PfCommand pf_run_command;
extern const PfCommand pf_best_command;
extern const PfCommand pf_sensitivity_command;
extern const PfCommand pf_tune_command;

/* The service. */
extern const PfCommand pf_coordinator_command;
extern const PfCommand pf_worker_command;
extern const PfCommand pf_submit_command;
extern const PfCommand pf_status_command;
extern const PfCommand pf_wait_command;
extern const PfCommand pf_fetch_command;
extern const PfCommand pf_cancel_command;
extern const PfCommand pf_resume_command;
extern const PfCommand pf_priority_command;
extern const PfCommand pf_remove_command;
extern const PfCommand pf_keygen_command;

/* Reading results. */
extern const PfCommand pf_show_command;
extern const PfCommand pf_export_command;
extern const PfCommand pf_plot_command;
extern const PfCommand pf_findings_command;
extern const PfCommand pf_report_command;
extern const PfCommand pf_replay_command;
extern const PfCommand pf_diff_command;
extern const PfCommand pf_merge_command;
extern const PfCommand pf_unpack_command;
