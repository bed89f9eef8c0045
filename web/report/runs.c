#include "web/report/parts.h"

#include "analysis/json.h"
#include "models/combat/sim/game.h"
#include "models/level/tools/level_json.h"
#include "web/page/recording.h"

#include <math.h>

/** What a report needs to know of a model's runs. */
typedef struct {
    const char *model;
    uint32_t n_surveyed;      /* Runs of a cell that are played again, to choose among them. */
    const char *harm, *worst; /* The scalar that is greatest in the worst run, and its label. */
    const char *loss, *lost;  /* The scalar that is 1 in a lost run, and such a run's label. */

    /** Adds what the model's viewer needs beside the events and the level; or NULL. */
    void (*add_stage)(PfReportData *data, const PfScenario *scenario);
} Habits;

static void add_battlefield(PfReportData *data, const PfScenario *scenario)
{
    const PfGame *game = scenario->data;
    json_t *heroes = json_array();
    for (uint32_t i = 0; i < game->n_heroes; i++)
        json_array_append_new(heroes, pf_json_text(game->heroes[i].name));
    pf_report_data_set(data, "heroes", heroes);

    const PfArenaMap *arena = &game->tables.arena;
    if (arena->width == 0)
        return;
    g_autoptr(PfLevel) level = pf_level_new((uint32_t)arena->width, (uint32_t)arena->height);
    for (uint32_t y = 0; y < level->height; y++)
        for (uint32_t x = 0; x < level->width; x++)
            level->cells[y * level->width + x] = arena->floor[y + 1] >> x & 1 ? 0 : PF_CELL_WALL;
    pf_report_data_set(data, "level", pf_page_level(level));
}

static const Habits HABITS[] = {
    {"arena", 16, "time", "Longest", "timeout", "Out of time", NULL},
    {"combat", 256, "difficulty", "Worst", "wipe", "A wipe", add_battlefield},
    {"explore", 100, "damage", "Worst", "died", "A death", NULL},
    {"logs", 100, "damage", "Worst", "died", "A death", NULL},
    {NULL, 8, "", NULL, "", NULL, NULL},
};

static const Habits *habits_of(const PfReport *report)
{
    const Habits *habits = HABITS;
    while (habits->model != NULL && !g_str_equal(habits->model, report->result->model))
        habits++;
    return habits;
}

bool pf_report_knows_model(const PfReport *report)
{
    return habits_of(report)->model != NULL;
}

const PfScenario *pf_report_seek(const PfReport *report, size_t cell, size_t *n_runs,
                                 GError **error)
{
    double runs;
    if (report->playback == NULL) {
        pf_refuse(error, PF_NOWHERE, "the runs of this result cannot be replayed");
        return NULL;
    }
    if (!pf_result_read(report->result, "runs", "", cell, 1, &runs, error))
        return NULL;
    *n_runs = runs > 0 ? (size_t)fmin(runs, PF_MAX_RUNS) : 0;
    return pf_playback_seek(report->playback, cell, NULL, error);
}

/** The scalars of a cell's first runs. */
typedef struct {
    const PfLayout *layout;
    size_t n_runs;
    double *values; /* By field, then by run; NAN for what is no scalar. */
} Survey;

static const double *surveyed(const Survey *survey, const char *name)
{
    for (size_t f = 0; f < survey->layout->n_fields; f++)
        if (g_str_equal(survey->layout->fields[f].measure->name, name))
            return survey->values + f * survey->n_runs;
    return NULL;
}

/** Adds each run's squared distance from the mean, in standard deviations. */
static void add_oddness(const double *values, size_t count, double *oddness)
{
    double sum = 0, squares = 0;
    for (size_t run = 0; run < count; run++)
        sum += values[run];
    const double mean = sum / (double)count;
    for (size_t run = 0; run < count; run++)
        squares += (values[run] - mean) * (values[run] - mean);
    for (size_t run = 0; squares > 0 && run < count; run++)
        oddness[run] += (values[run] - mean) * (values[run] - mean) / squares;
}

static void tell(json_t *telling, const char *label, size_t run)
{
    size_t index;
    const json_t *other;
    json_array_foreach(telling, index, other)
    {
        if ((size_t)json_integer_value(json_object_get(other, "run")) == run)
            return;
    }
    json_array_append_new(telling,
                          json_pack("{s:s,s:o}", "label", label, "run", pf_json_count(run)));
}

/** The run whose @oddness is least, among those that @marks has at 1; or n_runs. */
static size_t most_usual(const double *oddness, const double *marks, size_t n_runs)
{
    size_t best = n_runs;
    for (size_t run = 0; run < n_runs; run++)
        if ((marks == NULL || marks[run] == 1) && (best == n_runs || oddness[run] < oddness[best]))
            best = run;
    return best;
}

static json_t *choose_telling(const PfReport *report, size_t cell, const Survey *survey)
{
    const Habits *habits = habits_of(report);
    const size_t n_runs = survey->n_runs;
    json_t *telling = json_array();
    if (n_runs == 0)
        return telling;
    g_autofree double *oddness = g_new0(double, n_runs);
    for (size_t f = 0; f < survey->layout->n_fields; f++)
        add_oddness(survey->values + f * n_runs, n_runs, oddness);
    tell(telling, "Typical", most_usual(oddness, NULL, n_runs));

    double worst = -1;
    if (pf_result_width(report->result, habits->harm, "_max_run") == 1 &&
        pf_result_read(report->result, habits->harm, "_max_run", cell, 1, &worst, NULL) &&
        worst >= 0)
        tell(telling, habits->worst, (size_t)worst);
    const double *losses = surveyed(survey, habits->loss);
    if (losses != NULL && most_usual(oddness, losses, n_runs) < n_runs)
        tell(telling, habits->lost, most_usual(oddness, losses, n_runs));
    return telling;
}

PfReportData *pf_part_survey(const PfReport *report, size_t cell, GError **error)
{
    size_t n_runs;
    if (pf_report_seek(report, cell, &n_runs, error) == NULL)
        return NULL;
    n_runs = MIN(n_runs, habits_of(report)->n_surveyed);
    const PfLayout *layout = pf_playback_job(report->playback)->layout;
    g_autofree double *values = g_new0(double, layout->n_fields *n_runs + 1);
    for (uint32_t run = 0; run < n_runs; run++) {
        const double *played = pf_playback_run(report->playback, run, NULL, error);
        if (played == NULL)
            return NULL;
        for (size_t f = 0; f < layout->n_fields; f++)
            values[f * n_runs + run] =
                layout->fields[f].measure->n_dimensions == 0 ? played[layout->fields[f].slot] : NAN;
    }
    PfReportData *data = pf_report_data_new();
    json_t *measures = json_object();
    for (size_t f = 0; f < layout->n_fields; f++)
        if (layout->fields[f].measure->n_dimensions == 0)
            json_object_set_new(measures, layout->fields[f].measure->name,
                                pf_report_data_numbers(data, values + f * n_runs, n_runs));
    pf_report_data_set(data, "measures", measures);
    pf_report_data_set(data, "telling",
                       choose_telling(report, cell, &(Survey){layout, n_runs, values}));
    return data;
}

static json_t *scalars_json(const PfLayout *layout, const double *values)
{
    json_t *scalars = json_object();
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (field->measure->n_dimensions == 0)
            json_object_set_new(scalars, field->measure->name, pf_json_number(values[field->slot]));
    return scalars;
}

PfReportData *pf_part_replay(const PfReport *report, size_t cell, uint32_t run, GError **error)
{
    size_t n_runs;
    const PfScenario *scenario = pf_report_seek(report, cell, &n_runs, error);
    if (scenario == NULL)
        return NULL;
    if (run >= n_runs) {
        pf_refuse(error, PF_NOWHERE, "this cell has %zu runs, numbered from 0", n_runs);
        return NULL;
    }
    g_autoptr(PfRecording) recording = pf_recording_new(report->result->model);
    const double *values = pf_playback_run(report->playback, run, &recording->trace, error);
    if (values == NULL)
        return NULL;
    const PfCompiled *job = pf_playback_job(report->playback);
    g_autofree char *name = pf_job_cell_name(job->job, job->layout, cell);
    PfReportData *data = pf_report_data_new();
    pf_report_data_set(data, "cellName", pf_json_text(name));
    pf_report_data_set(data, "measures", scalars_json(job->layout, values));
    pf_report_data_set(data, "events", json_incref(recording->columns));
    pf_report_data_set(data, "isCut", json_boolean(recording->n_events > PF_RECORDING_MAX_EVENTS));
    if (scenario->model->level != NULL)
        pf_report_data_set(data, "level", pf_page_level(pf_scenario_level(scenario)));
    if (habits_of(report)->add_stage != NULL)
        habits_of(report)->add_stage(data, scenario);
    return data;
}
