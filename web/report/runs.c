#include "web/report/parts.h"

#include "analysis/json.h"
#include "web/page/recording.h"

#include <math.h>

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
    double *values;     /* By field, then by run; NAN for what is no scalar. */
    double *deviations; /* By run; infinite for one that failed. */
} Survey;

static const double *surveyed(const Survey *survey, const char *name)
{
    for (size_t f = 0; f < survey->layout->n_fields; f++)
        if (g_strcmp0(survey->layout->fields[f].measure->name, name) == 0)
            return survey->values + f * survey->n_runs;
    return NULL;
}

/** Adds each run's squared distance from the mean, in standard deviations. */
static void add_deviations(const double *values, size_t count, double *deviations)
{
    double sum = 0, squares = 0;
    for (size_t run = 0; run < count; run++)
        sum += values[run];
    const double mean = sum / (double)count;
    for (size_t run = 0; run < count; run++)
        squares += (values[run] - mean) * (values[run] - mean);
    for (size_t run = 0; squares > 0 && run < count; run++)
        deviations[run] += (values[run] - mean) * (values[run] - mean) / squares;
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

/** The run whose @deviations is least, among those that @marks has at @mark; or n_runs. */
static size_t most_usual(const double *deviations, const double *marks, double mark, size_t n_runs)
{
    size_t best = n_runs;
    for (size_t run = 0; run < n_runs; run++)
        if ((marks == NULL || marks[run] == mark) &&
            (best == n_runs || deviations[run] < deviations[best]))
            best = run;
    return best;
}

/* The result itself knows it, so it needs no replay. */
static void tell_worst(const PfReport *report, size_t cell, json_t *telling)
{
    const PfRoles *roles = pf_roles_of(report->result, report->model);
    const char *harm = roles->measures[PF_MEASURE_HARM],
               *name = harm ?: roles->measures[PF_MEASURE_SCORE];
    const char *suffix = harm != NULL ? "_max_run" : "_min_run";
    double worst = -1;
    if (name != NULL && pf_result_width(report->result, name, suffix) == 1 &&
        pf_result_read(report->result, name, suffix, cell, 1, &worst, NULL) && worst >= 0)
        tell(telling, roles->worst_run ?: "Worst", (size_t)worst);
}

static void tell_failure(const PfReport *report, const Survey *survey, const double *deviations,
                         json_t *telling)
{
    const PfRoles *roles = pf_roles_of(report->result, report->model);
    const char *failure = roles->measures[PF_MEASURE_FAILURE];
    const double *marks = surveyed(survey, failure ?: roles->measures[PF_MEASURE_SUCCESS]);
    const size_t run = most_usual(deviations, marks, failure != NULL, survey->n_runs);
    g_autofree char *label = g_strdup(roles->failed_run ?: "a failure");
    label[0] = g_ascii_toupper(label[0]);
    if (marks != NULL && run < survey->n_runs)
        tell(telling, label, run);
}

static json_t *choose_telling(const PfReport *report, size_t cell, const Survey *survey)
{
    const size_t n_runs = survey->n_runs;
    json_t *telling = json_array();
    if (n_runs == 0)
        return telling;
    double *deviations = survey->deviations;
    for (size_t f = 0; f < survey->layout->n_fields; f++)
        add_deviations(survey->values + f * n_runs, n_runs, deviations);
    tell(telling, "Typical", most_usual(deviations, NULL, 0, n_runs));
    tell_worst(report, cell, telling);
    tell_failure(report, survey, deviations, telling);
    return telling;
}

static PfReportData *survey_without_runs(const PfReport *report, size_t cell)
{
    PfReportData *data = pf_report_data_new();
    json_t *telling = json_array();
    tell_worst(report, cell, telling);
    pf_report_data_set(data, "measures", json_object());
    pf_report_data_set(data, "telling", telling);
    return data;
}

PfReportData *pf_part_survey(const PfReport *report, size_t cell, GError **error)
{
    if (report->playback == NULL)
        return survey_without_runs(report, cell);
    size_t n_runs;
    if (pf_report_seek(report, cell, &n_runs, error) == NULL)
        return NULL;
    n_runs = MIN(n_runs, report->views->surveyed_runs);
    const PfLayout *layout = pf_playback_job(report->playback)->layout;
    g_autofree double *values = g_new0(double, layout->n_fields *n_runs + 1);
    g_autofree double *deviations = g_new0(double, n_runs + 1);
    for (uint32_t run = 0; run < n_runs; run++) {
        const double *played = pf_playback_run(report->playback, run, NULL, error);
        if (played == NULL)
            return NULL;
        deviations[run] = pf_playback_failure(report->playback) != NULL ? INFINITY : 0;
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
                       choose_telling(report, cell, &(Survey){layout, n_runs, values, deviations}));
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
    g_autoptr(PfRecording) recording = pf_recording_new(scenario->model->event_fields);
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
    const GError *failure = pf_playback_failure(report->playback);
    pf_report_data_set(data, "failure", pf_json_text(failure != NULL ? failure->message : NULL));
    if (report->views->add_to_replay != NULL)
        report->views->add_to_replay(data, scenario);
    return data;
}
