#include "models/dungeon/tools/designer/playtest/playtest.h"

#include "analysis/findings/findings.h"
#include "analysis/json.h"
#include "models/dungeon/sim/plan.h"
#include "models/dungeon/tools/designer/playtest/job.h"
#include "models/dungeon/tools/designer/playtest/run.h"
#include "models/dungeon/tools/designer/request.h"
#include "models/dungeon/tools/room/json.h"
#include "models/explore/sim/explore.h"
#include "models/level/tools/cell_scenario.h"
#include "models/level/tools/flat_grid.h"
#include "web/page/recording.h"
#include "worker/cell_runner.h"

static const char *const SHOWN[] = {
    "finished",  "died",       "timeout", "health",           "coverage",      "heat",
    "death_map", "damage_map", "visited", "fight_difficulty", "fight_reached", NULL};

static double step_of(const PfResultMeasure *grid)
{
    const PfResultColumn *x = grid->dimensions[grid->n_dimensions - 1];
    return x->length > 1 ? x->numbers[1] - x->numbers[0] : 2 * x->numbers[0];
}

/** Adds @measure to @answer; a grid as it lies on @level, and with its shape. */
static bool add_measure(json_t *answer, const PfResult *result, const PfResultMeasure *measure,
                        const PfLevel *level, GError **error)
{
    json_t *cells = json_array();
    json_object_set_new(json_object_get(answer, "measures"), measure->name, cells);
    for (size_t cell = 0; cell < result->n_cells; cell++) {
        g_autofree double *values = g_new(double, measure->size + 1);
        size_t count = measure->size;
        if (!pf_result_read(result, measure->name, "", cell, 1, values, error))
            return false;
        if (measure->kind == PF_RESULT_GRID && count == pf_place_size(measure)) {
            const PfFlatGrid flat = pf_grid_flatten(level, measure, step_of(measure), values);
            g_free(values);
            values = flat.values;
            count = flat.columns * flat.rows;
            json_object_set_new(answer, "columns", pf_json_count(flat.columns));
            json_object_set_new(answer, "step", json_real(step_of(measure)));
        }
        json_t *list = json_array();
        for (size_t i = 0; i < count; i++)
            json_array_append_new(list, pf_json_number(values[i]));
        json_array_append_new(cells, list);
    }
    return true;
}

static json_t *summary_of(const PfResult *result, const PfFindingsRequest *wanted, GError **error)
{
    g_autoptr(PfFindings) findings = pf_findings_of(result, wanted, error);
    g_autoptr(PfCellScenarios) scenarios =
        findings != NULL ? pf_cell_scenarios_new(&pf_explore_model, result, error) : NULL;
    g_autoptr(PfScenario) scenario =
        scenarios != NULL ? pf_cell_scenario(scenarios, 0, error) : NULL;
    if (scenario == NULL)
        return NULL;
    json_auto_t *answer =
        json_pack("{s:{},s:o}", "measures", "findings", pf_findings_json(findings, result));
    for (size_t i = 0; i < result->n_measures; i++)
        if (g_strv_contains(SHOWN, result->measures[i].name) &&
            !add_measure(answer, result, &result->measures[i], pf_scenario_level(scenario), error))
            return NULL;
    return g_steal_pointer(&answer);
}

/** For a drawing that has been played, and so has a floor plan. */
static json_t *corners_of(const json_t *document)
{
    g_autoptr(PfDungeon) dungeon = pf_dungeon_from_json(document, "the drawing", NULL);
    g_autoptr(PfDungeonFloorPlan) plan = pf_floor_plan_new(dungeon, PF_NOWHERE, NULL);
    json_t *corners = json_object();
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        if (!pf_dungeon_room(dungeon, i)->is_disabled)
            json_object_set_new(corners, pf_dungeon_room(dungeon, i)->name,
                                pf_spot_json(plan->corners[i]));
    return corners;
}

json_t *pf_playtest(const PfDesignDocument *design, const json_t *request, PfRemote *remote,
                    const PfFindingsRequest *findings, const gint *cancelled, GError **error)
{
    json_auto_t *parsed = NULL;
    g_autoptr(PfCompiled) compiled = pf_playtest_compile(design, request, &parsed, error);
    g_autoptr(PfResult) result =
        compiled != NULL ? pf_playtest_run(compiled, remote, cancelled, error) : NULL;
    json_t *answer = result != NULL ? summary_of(result, findings, error) : NULL;
    json_object_set(answer, "level", json_object_get(parsed, "level"));
    if (answer != NULL && !design->is_map)
        json_object_set_new(answer, "corners", corners_of(json_object_get(request, "document")));
    return answer;
}

json_t *pf_playtest_replay(const PfDesignDocument *design, const json_t *request, GError **error)
{
    json_auto_t *parsed = NULL;
    g_autoptr(PfCompiled) compiled = pf_playtest_compile(design, request, &parsed, error);
    g_autoptr(PfLoadedJob) loaded =
        compiled != NULL ? pf_loaded_job_of(compiled->model, compiled->job, error) : NULL;
    if (loaded == NULL)
        return NULL;
    const int cell = pf_asked_number(request, "cell", 0, (int)compiled->layout->n_cells - 1);
    const int run = pf_asked_number(request, "run", 0, PF_PLAYTEST_MAX_RUNS);
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    g_autoptr(PfRecording) recording = pf_recording_new(compiled->model->event_fields);
    if (pf_cell_runner_seek_cell(runner, compiled->job, (uint64_t)cell, error) == NULL ||
        pf_cell_runner_run(runner, (uint32_t)run, 0, &recording->trace, error) == NULL)
        return NULL;
    return json_pack("{s:O,s:O}", "level", json_object_get(parsed, "level"), "events",
                     recording->columns);
}
