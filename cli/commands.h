/* Every subcommand. Each is defined in the file of its name. */
#pragma once

#include "cli/command.h"

/* Making and running jobs. */
extern const PfCommand pf_init_command;
extern const PfCommand pf_run_command;

/* The service. */
extern const PfCommand pf_worker_command;

/* Reading results. */
extern const PfCommand pf_show_command;
extern const PfCommand pf_export_command;
extern const PfCommand pf_plot_command;
extern const PfCommand pf_replay_command;
extern const PfCommand pf_diff_command;
extern const PfCommand pf_merge_command;

/* Tools of single models. */
extern const PfCommand pf_level_command;
extern const PfCommand pf_import_command;
