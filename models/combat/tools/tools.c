/* What the combat folder adds to the program. */
#include "models/tools.h"

#include "analysis/json.h"
#include "models/combat/sim/combat.h"
#include "models/combat/sim/game.h"
#include "models/combat/tools/findings/examine.h"
#include "models/combat/tools/findings/thresholds.h"
#include "models/combat/tools/start.h"
#include "models/level/tools/level_json.h"
#include "web/report/views.h"

extern const PfCommand pf_encounter_command, pf_tiers_command;

static void add_battlefield(PfReportData *data, const PfScenario *scenario)
{
    const PfCombatGame *game = scenario->data;
    json_t *heroes = json_array();
    for (uint32_t i = 0; i < game->n_heroes; i++)
        json_array_append_new(heroes, pf_json_text(game->heroes[i].name));
    pf_report_data_set(data, "heroes", heroes);

    const PfCombatArena *arena = &game->tables->arena;
    if (arena->width == 0)
        return;
    g_autoptr(PfLevel) level = pf_level_new((uint32_t)arena->width, (uint32_t)arena->height);
    for (uint32_t y = 0; y < level->height; y++)
        for (uint32_t x = 0; x < level->width; x++)
            level->tiles[y * level->width + x] =
                arena->floor[level->height - y] >> x & 1 ? 0 : PF_TILE_WALL;
    pf_report_data_set(data, "level", pf_page_level(level));
}

static const PfReportViews views = {
    .module = "models/combat/page/report.js",
    .surveyed_runs = 256,
    .surveyed_cells = 240,
    .add_to_replay = add_battlefield,
};

static const GPtrArray *notes_of(const void *scenario)
{
    return ((const PfCombatGame *)scenario)->notes;
}

const PfModelTools pf_combat_tools = {
    .model = &pf_combat_model,
    .commands = (const PfCommand *const[]){&pf_encounter_command, &pf_tiers_command, NULL},
    .findings = &(const PfExaminer){pf_examine_fights, pf_combat_thresholds},
    .report = &views,
    .start_project = pf_start_project_job,
    .notes = notes_of,
};
