/* What the logs folder adds to the program. */
#include "models/tools.h"

#include "models/level/tools/plot/map_plot.h"
#include "models/level/tools/report.h"
#include "models/logs/sim/logs.h"
#include "models/logs/tools/export.h"
#include "models/logs/tools/likeness.h"

extern const PfCommand pf_import_command;

/* Its events are explore's, and so is its viewer. */
static const PfReportViews views = {
    .module = "models/explore/page/report.js",
    .parts = (const PfReportPart *const[]){&pf_map_part, &pf_paths_part, NULL},
    .kind_of = pf_level_kind_of,
    .surveyed_runs = 100,
    .surveyed_cells = 10,
    .add_to_replay = pf_level_add_to_replay,
};

const PfModelTools pf_logs_tools = {
    .model = &pf_logs_model,
    .commands = (const PfCommand *const[]){&pf_import_command, NULL},
    .pictures = &pf_map_pictures,
    .report = &views,
    .liken = pf_logs_liken,
    .write_logs = pf_write_pathos_logs,
};
