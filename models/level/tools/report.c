#include "models/level/tools/report.h"

#include "analysis/json.h"
#include "models/level/tools/cell_scenario.h"
#include "models/level/tools/level_json.h"
#include "web/report/parts.h"

#include <math.h>

enum { MOST_MAPS = 30, PATHS_IN_FILE = 200, PATHS_IN_CELL = 40 };
static const double AT_LINK = -1; /* In place of health: the path goes on elsewhere. */
static const double PATH_STEP_SECONDS = 0.5;

static double grid_step(const PfScenario *scenario)
{
    for (size_t i = 0; i < scenario->description->n_dimensions; i++)
        if (g_str_equal(scenario->description->dimensions[i]->name, "x"))
            return scenario->description->dimensions[i]->step;
    return NAN;
}

static bool lies_on_level(const PfResultMeasure *measure)
{
    return measure->kind == PF_RESULT_GRID ||
           (measure->n_dimensions == 1 && g_str_equal(measure->dimensions[0]->name, "entity"));
}

static bool add_values(PfReportData *data, json_t *measures, const PfResult *result,
                       const PfResultMeasure *measure, size_t cell, GError **error)
{
    g_autofree double *values = g_new(double, measure->size);
    if (!pf_result_read(result, measure->name, "", cell, 1, values, error))
        return false;
    json_object_set_new(measures, measure->name,
                        pf_report_data_numbers(data, values, measure->size));
    return true;
}

static PfReportData *make_map(const PfReport *report, size_t cell, G_GNUC_UNUSED size_t n_cells,
                              GError **error)
{
    const PfResult *result = report->result;
    g_autoptr(PfCellScenarios) scenarios = pf_cell_scenarios_new(report->model, result, error);
    g_autoptr(PfScenario) scenario = scenarios ? pf_cell_scenario(scenarios, cell, error) : NULL;
    if (scenario == NULL)
        return NULL;
    g_autoptr(PfReportData) data = pf_report_data_new();
    json_t *measures = json_object(), *earlier = json_object();
    pf_report_data_set(data, "measures", measures);
    pf_report_data_set(data, "earlier", earlier);
    const size_t partner = pf_report_partner(report, cell);
    pf_report_data_set(data, "level", pf_page_level(pf_scenario_level(scenario)));
    pf_report_data_set(data, "step", pf_json_number(grid_step(scenario)));
    for (size_t m = 0; m < result->n_measures; m++) {
        const PfResultMeasure *measure = &result->measures[m];
        if (!lies_on_level(measure))
            continue;
        const bool has_partner = partner != PF_UNMATCHED && pf_report_can_compare(report, measure);
        if (!add_values(data, measures, result, measure, cell, error) ||
            (has_partner && !add_values(data, earlier, report->compared, measure, partner, error)))
            return NULL;
    }
    return g_steal_pointer(&data);
}

typedef struct {
    PfTrace trace;
    const PfEventField *health;
    GArray *points; /* Time, x, y and health, in turn. */
    double next_time;
    const char *outcome;
    bool is_stuck;
} Walker;

static void add_point(GArray *points, const PfEvent *event, double last)
{
    const double point[] = {event->time, round(event->x * 16) / 16, round(event->y * 16) / 16,
                            last};
    g_array_append_vals(points, point, G_N_ELEMENTS(point));
}

static void follow(PfTrace *trace, const PfEvent *event, G_GNUC_UNUSED const char *sentence)
{
    Walker *walker = (Walker *)trace;
    if (walker->outcome != NULL)
        return;
    walker->is_stuck |= g_str_equal(event->kind, "stuck");
    if (g_str_equal(event->kind, "link")) {
        add_point(walker->points, event, AT_LINK);
        walker->next_time = event->time + 1e-6;
    }
    walker->outcome = g_str_equal(event->kind, "death")    ? "died"
                      : g_str_equal(event->kind, "finish") ? "finished"
                      : g_str_equal(event->kind, "end")    ? "timeout"
                                                           : NULL;
    if (walker->outcome != NULL && walker->is_stuck && !g_str_equal(walker->outcome, "finished"))
        walker->outcome = "stuck";
    if (event->time < walker->next_time && walker->outcome == NULL)
        return;
    add_point(walker->points, event, round(pf_event_number(event, walker->health)));
    walker->next_time = event->time + PATH_STEP_SECONDS - 1e-6;
}

static json_t *array_json(PfReportData *data, const GArray *numbers)
{
    return pf_report_data_numbers(data, (const double *)numbers->data, numbers->len);
}

static PfReportData *make_paths(const PfReport *report, size_t cell, size_t n_cells, GError **error)
{
    size_t n_runs;
    if (pf_report_seek(report, cell, &n_runs, error) == NULL)
        return NULL;
    g_autoptr(PfReportData) data = pf_report_data_new();
    json_t *paths = json_array();
    pf_report_data_set(data, "paths", paths);
    const size_t most = MIN(PATHS_IN_FILE / n_cells, PATHS_IN_CELL);
    const PfEventField *health = pf_event_field(report->model->event_fields, "health");
    for (uint32_t run = 0; run < MIN(n_runs, most); run++) {
        g_autoptr(GArray) points = g_array_new(false, false, sizeof(double));
        Walker walker = {{follow}, health, .points = points};
        if (pf_playback_run(report->playback, run, &walker.trace, error) == NULL)
            return NULL;
        json_t *path = json_pack("{s:o,s:i,s:s?,s:o}", "cell", pf_json_count(cell), "run", (int)run,
                                 "outcome", walker.outcome, "points", array_json(data, points));
        json_array_append_new(paths, path);
    }
    return g_steal_pointer(&data);
}

const PfReportPart pf_map_part = {"map", "maps", MOST_MAPS, .make = make_map};
const PfReportPart pf_paths_part = {"paths", NULL, MOST_MAPS, .needs_runs = true,
                                    .make = make_paths};

const char *pf_level_kind_of(const PfResultMeasure *measure)
{
    return measure->kind == PF_RESULT_GRID ? "grid" : NULL;
}

void pf_level_add_to_replay(PfReportData *replay, const PfScenario *scenario)
{
    pf_report_data_set(replay, "level", pf_page_level(pf_scenario_level(scenario)));
}
