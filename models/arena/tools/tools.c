/* What the arena folder adds to the program. */
#include "models/tools.h"

#include "models/arena/sim/arena.h"
#include "models/arena/sim/world/arena_level.h"
#include "models/arena/tools/findings/examine.h"
#include "models/arena/tools/findings/thresholds.h"
#include "models/level/tools/describe/starter.h"
#include "models/level/tools/plot/map_plot.h"
#include "models/level/tools/report.h"

static const PfReportViews views = {
    .module = "models/arena/page/report.js",
    .parts = (const PfReportPart *const[]){&pf_map_part, NULL},
    .kind_of = pf_level_kind_of,
    .surveyed_runs = 16,
    .surveyed_cells = 10,
    .add_to_replay = pf_level_add_to_replay,
};

static char *start_job(const char *map, char **settings, const char *folder, GError **error)
{
    return pf_start_match_job(map, settings, folder, "spawn " PF_SPAWN_ALIASES, error);
}

const PfModelTools pf_arena_tools = {
    .model = &pf_arena_model,
    .findings = &(const PfExaminer){pf_examine_matches, pf_arena_thresholds},
    .pictures = &pf_map_pictures,
    .report = &views,
    .start_job = start_job,
};
