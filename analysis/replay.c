#include "analysis/replay.h"

#include "analysis/json.h"
#include "analysis/kept_run.h"
#include "analysis/selection.h"
#include "client/unpack.h"
#include "common/base/process.h"
#include "common/result/output_kind.h"
#include "common/result/write/writer.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    PfTrace trace;
    json_t *events;
    const PfEventField *fields;
} Collector;

typedef struct {
    PfTrace trace;
    FILE *out;
    const char *time_unit;
} Printer;

PfResult *pf_result_of_job(const PfCompiled *compiled, const char *name, GError **error)
{
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *path = g_strdup_printf("%s/playfarm-%s.h5", g_get_tmp_dir(), id);
    g_autoptr(PfAtomicFile) file = pf_atomic_file_new(path, &pf_result_kind, error);
    g_autoptr(PfWriter) writer = file ? pf_writer_new(compiled->job, compiled->layout, file) : NULL;
    PfResult *result = writer != NULL && pf_writer_finish(writer, false, error)
                           ? pf_result_open(path, error)
                           : NULL;
    unlink(path);
    if (result != NULL) {
        g_free(result->path);
        result->path = g_strdup(name);
    }
    return result;
}

static void print_event(PfTrace *trace, const PfEvent *event, const char *sentence)
{
    if (sentence[0] == '\0')
        return;
    const Printer *printer = (Printer *)trace;
    fprintf(printer->out, "%8.2f %s  %s\n", event->time, printer->time_unit, sentence);
    fflush(printer->out); /* The run may be one that crashes. */
}

static void collect_event(PfTrace *trace, const PfEvent *event, const char *sentence)
{
    const Collector *collector = (Collector *)trace;
    json_t *told = json_pack(
        "{s:o, s:s?, s:s?, s:s?, s:o, s:o, s:o, s:s}", "time", pf_json_number(event->time), "kind",
        event->kind, "actor", event->actor, "target", event->target, "x", pf_json_number(event->x),
        "y", pf_json_number(event->y), "amount", pf_json_number(event->amount), "text", sentence);
    for (const PfEventField *field = collector->fields; field && field->name != NULL; field++)
        json_object_set_new(told, field->name,
                            field->type == PF_FIELD_TEXT
                                ? json_pack("s?", pf_event_text(event, field))
                                : pf_json_number(pf_event_number(event, field)));
    json_array_append_new(collector->events, told);
}

/* A game that is played in turns counts rounds, and says so of its time limit. */
static const char *time_unit_of(const PfScenario *scenario)
{
    const int limit = pf_setup_find(scenario->setup, "time_limit");
    const char *unit = limit < 0 ? "" : scenario->description->parameters[limit]->unit;
    return *unit != '\0' ? unit : "s";
}

static const double *play(PfPlayback *playback, uint32_t run, PfTrace *trace, GError **error)
{
    const double *values = pf_playback_run(playback, run, trace, error);
    if (values == NULL || pf_playback_failure(playback) == NULL)
        return values;
    g_propagate_error(error, g_error_copy(pf_playback_failure(playback)));
    return NULL;
}

static bool print_text(FILE *out, PfPlayback *playback, const PfScenario *scenario,
                       const char *cell, uint32_t run, GError **error)
{
    fprintf(out, "Run %u of %s\n\n", run, cell);
    fflush(out);
    Printer printer = {{print_event}, out, time_unit_of(scenario)};
    const double *values = play(playback, run, &printer.trace, error);
    if (values == NULL)
        return false;
    fputc('\n', out);
    const PfLayout *layout = pf_playback_job(playback)->layout;
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (field->measure->n_dimensions == 0 && !isnan(values[field->slot]))
            fprintf(out, "%s = %.6g%s%s\n", field->measure->name, values[field->slot],
                    *field->measure->unit ? " " : "", field->measure->unit);
    return true;
}

static bool print_json(FILE *out, PfPlayback *playback, const char *cell, uint32_t run,
                       GError **error)
{
    json_auto_t *events = json_array(), *measures = json_object();
    Collector collector = {{collect_event}, events, pf_playback_job(playback)->model->event_fields};
    const double *values = play(playback, run, &collector.trace, error);
    if (values == NULL)
        return false;
    const PfLayout *layout = pf_playback_job(playback)->layout;
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (field->measure->n_dimensions == 0)
            json_object_set_new(measures, field->measure->name,
                                pf_json_number(values[field->slot]));
    json_auto_t *replay = json_pack("{s:s, s:i, s:O, s:O}", "cell", cell, "run", (int)run,
                                    "measures", measures, "events", events);
    json_dumpf(replay, out, 0);
    fputc('\n', out);
    return true;
}

static bool play_again(FILE *out, const PfResult *result, const PfModel *const *models,
                       const PfReplayOptions *options, size_t cell, GError **error)
{
    g_autoptr(PfPlayback) playback = pf_playback_open(result, models, error);
    const PfScenario *scenario = playback ? pf_playback_seek(playback, cell, NULL, error) : NULL;
    if (scenario == NULL)
        return false;
    const PfCompiled *compiled = pf_playback_job(playback);
    if (options->run < 0 || (uint32_t)options->run >= compiled->layout->runs.max)
        return pf_refuse(error, PF_NOWHERE, "--run must be from 0 to %u",
                         compiled->layout->runs.max - 1);
    g_autofree char *name = pf_job_cell_name(compiled->job, compiled->layout, cell);
    const uint32_t run = (uint32_t)options->run;
    return options->json ? print_json(out, playback, name, run, error)
                         : print_text(out, playback, scenario, name, run, error);
}

static bool show_kept(FILE *out, const PfResult *result, const PfKeptRun *run,
                      const PfReplayOptions *options, GError **error)
{
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, run->cell, indices);
    g_autoptr(GString) name = g_string_new(result->n_axes > 0 ? "the cell" : "the only cell");
    PfNumberText buffer;
    for (size_t i = 0; i < result->n_axes; i++)
        g_string_append_printf(name, "%s %s = %s", i > 0 ? "," : "", result->axes[i]->name,
                               pf_result_column_text(result->axes[i], indices[i], &buffer));
    if (options->files != NULL)
        return pf_unpack_run(run, options->files, error);
    (options->json ? pf_kept_run_print_json : pf_kept_run_print)(out, run,
                                                                 pf_make_printable(name->str));
    return true;
}

bool pf_replay_print(FILE *out, const PfResult *result, const PfModel *const *models,
                     const PfReplayOptions *options, GError **error)
{
    g_autoptr(PfSelection) selection = pf_selection_parse(result, options->cell, "--cell", error);
    size_t cell;
    double n_runs;
    if (selection == NULL || !pf_selection_cell(selection, &cell, error) ||
        !pf_result_read(result, "runs", "", cell, 1, &n_runs, error))
        return false;
    const PfModel *model = pf_model_find(models, result->model, PF_NOWHERE, NULL);
    const bool can_play = model != NULL && g_str_equal(model->version, result->model_version);
    const bool wants_kept = options->shows_kept || options->files != NULL;
    if (can_play && !wants_kept && (result->repeatable || n_runs == 0))
        return play_again(out, result, models, options, cell, error);

    g_autoptr(GPtrArray) kept = pf_result_kept_runs(result, error);
    if (kept == NULL)
        return false;
    for (size_t i = 0; i < kept->len; i++) {
        const PfKeptRun *run = kept->pdata[i];
        if (run->cell == cell && (int64_t)run->run == options->run)
            return show_kept(out, result, run, options, error);
    }
    g_autofree char *remark = pf_kept_runs_remark(kept, cell);
    if (wants_kept || (!result->repeatable && !can_play))
        return pf_refuse(error, pf_place(result->path, 0), "it keeps nothing of run %d. %s",
                         options->run, remark);
    if (!result->repeatable)
        pf_caution("'%s' does not repeat, so this is a new run, and not the one in %s. %s",
                   result->model, result->path, remark);
    return play_again(out, result, models, options, cell, error);
}
