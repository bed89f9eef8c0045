/* What the explore folder adds to the program. */
#include "models/tools.h"

#include "models/explore/sim/explore.h"
#include "models/explore/tools/findings/examine.h"
#include "models/explore/tools/findings/thresholds.h"
#include "models/level/tools/describe/starter.h"
#include "models/level/tools/plot/map_plot.h"
#include "models/level/tools/report.h"

static const PfReportViews views = {
    .module = "models/explore/page/report.js",
    .parts = (const PfReportPart *const[]){&pf_map_part, &pf_paths_part, NULL},
    .kind_of = pf_level_kind_of,
    .surveyed_runs = 100,
    .surveyed_cells = 10,
    .add_to_replay = pf_level_add_to_replay,
};

const PfModelTools pf_explore_tools = {
    .model = &pf_explore_model,
    .findings = &(const PfExaminer){pf_examine_levels, pf_explore_thresholds},
    .pictures = &pf_map_pictures,
    .report = &views,
    .start_job = pf_start_level_job,
};
