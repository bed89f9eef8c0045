#include "search/tune/goals.h"

#include "analysis/matrix/grouping.h"
#include "analysis/replay.h"
#include "analysis/selection.h"
#include "client/compile/job_builder.h"
#include "client/playback.h"
#include "common/base/suggest.h"

#include <math.h>

enum { MOST_PLAYERS = 2000 };

typedef struct {
    const PfDescription *description;
    const PfResult *cells; /* The job's, with no runs. */
    GArray *goals;
    const PfModel *const *models;
} Reader;

static void clear_goal(void *data)
{
    PfTuneGoal *goal = data;
    g_free(goal->name);
    g_free(goal->where);
    g_free(goal->observed);
    for (size_t axis = 0; axis < PF_RESULT_MAX_RANK; axis++)
        g_free((size_t *)goal->cells.positions[axis]);
}

/* The labels of a vector along one dimension, NULL-terminated; none for any other measure. */
static const char **labels_of(const PfDescription *description, const PfMeasure *measure)
{
    const PfDimension *dimension = measure->n_dimensions == 1 && !measure->grid
                                       ? description->dimensions[measure->dimensions[0]]
                                       : NULL;
    const size_t count = dimension == NULL ? 0 : dimension->n_labels;
    const char **labels = g_new0(const char *, count + 1);
    for (size_t i = 0; i < count; i++)
        labels[i] = dimension->labels[i];
    return labels;
}

/** Adds a goal for all cells, and returns it. @label is NULL for a scalar. */
static PfTuneGoal *add_goal(Reader *reader, const char *name, const char *label, PfPlace place,
                            GError **error)
{
    const PfMeasure *measure = pf_builder_measure(reader->description, name, place, error);
    if (measure == NULL)
        return NULL;
    g_autofree const char **labels = labels_of(reader->description, measure);
    const int element = label == NULL ? 0 : pf_name_index(label, labels);
    if (element < 0)
        pf_refuse_unknown(error, place, "label", label, labels);
    else if (label == NULL && !pf_measure_is_scalar(measure))
        pf_refuse(error, place, "'%s' has several values; aim at a scalar, or at MEASURE[LABEL]",
                  measure->name);
    else if (reader->goals->len == PF_TUNE_MAX_GOALS)
        pf_refuse(error, place, "more than %d targets; give one for several cells",
                  PF_TUNE_MAX_GOALS);
    else {
        const PfTuneGoal goal = {measure->name, (size_t)element,
                                 label == NULL
                                     ? g_strdup(measure->name)
                                     : g_strdup_printf("%s[%s]", measure->name, labels[element]),
                                 .where = g_strdup("")};
        g_array_append_val(reader->goals, goal);
        return &g_array_index(reader->goals, PfTuneGoal, reader->goals->len - 1);
    }
    return NULL;
}

/** Likewise, from "MEASURE" or "MEASURE[LABEL]". */
static PfTuneGoal *add_named_goal(Reader *reader, const char *text, PfPlace place, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([^[]+)\\[(.+)\\]$", text, G_REGEX_RAW, 0);
    const bool has_label = g_strv_length(parts) >= 3;
    return add_goal(reader, has_label ? parts[1] : text, has_label ? parts[2] : NULL, place, error);
}

static void keep_positions(PfTuneGoal *goal, size_t axis, size_t length, const bool *mask)
{
    GArray *positions = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < length; i++)
        if (mask[i])
            g_array_append_val(positions, i);
    goal->cells.counts[axis] = positions->len;
    goal->cells.positions[axis] = (size_t *)(void *)g_array_free(positions, FALSE);
}

/** The value at @share of the way along evenly spaced @points. */
static double on_curve(const GArray *points, double share)
{
    const double *values = (const void *)points->data, at = share * (points->len - 1);
    const size_t before = (size_t)at, after = MIN(before + 1, points->len - 1);
    return values[before] + (values[after] - values[before]) * (at - (double)before);
}

static double share_along(const PfGrouping *steps, size_t step)
{
    if (steps->count == 1)
        return 0;
    return steps->starts != NULL ? (steps->starts[step] - steps->starts[0]) /
                                       (steps->starts[steps->count - 1] - steps->starts[0])
                                 : (double)step / (double)(steps->count - 1);
}

static bool add_curve(Reader *reader, const char *name, const GArray *points, const char *along,
                      GError **error)
{
    const PfPlace place = pf_place("--along", 0);
    const PfResultColumn *column = pf_result_column(reader->cells, along, place, error);
    const int axis = column != NULL ? pf_result_axis_index(reader->cells, column->dimension) : -1;
    if (axis < 0)
        return column != NULL &&
               pf_refuse(error, place, "'%s' is no axis, and describes none", along);
    PfGrouping steps =
        pf_grouping_make(column, NULL, (PfGroupLimits){.most_labels = PF_TUNE_MAX_GOALS + 1});
    g_autofree bool *mask = g_new(bool, column->length);
    size_t step = 0;
    for (PfTuneGoal *goal; step < steps.count &&
                           (goal = add_named_goal(reader, name, pf_place("--target", 0), error));
         step++) {
        for (size_t i = 0; i < column->length; i++)
            mask[i] = steps.group_of[i] == step;
        keep_positions(goal, (size_t)axis, column->length, mask);
        g_free(goal->where);
        goal->where = g_strdup_printf("%s = %s", column->name, steps.labels[step]);
        goal->value = on_curve(points, share_along(&steps, step));
    }
    const bool added =
        step == steps.count && (step > 0 || pf_refuse(error, place, "no case has a '%s'", along));
    pf_grouping_clear(&steps);
    return added;
}

static bool add_target(Reader *reader, const char *text, const char *along, GError **error)
{
    const PfPlace place = pf_place("--target", 0);
    const char *equals = strrchr(text, '=');
    if (equals == NULL || equals[1] == '\0')
        return pf_refuse(error, place, "'%s' must have the form MEASURE=VALUE", text);
    g_autofree char *name = g_strstrip(g_strndup(text, (size_t)(equals - text)));
    g_auto(GStrv) numbers = g_strsplit(equals + 1, ":", -1);
    g_autoptr(GArray) points = g_array_new(FALSE, TRUE, sizeof(double));
    g_array_set_size(points, g_strv_length(numbers));
    for (guint i = 0; i < points->len; i++)
        if (!pf_text_number(g_strstrip(numbers[i]), name, place, &g_array_index(points, double, i),
                            error))
            return false;
    if (along != NULL)
        return add_curve(reader, name, points, along, error);
    if (points->len > 1)
        return pf_refuse(error, place, "'%s' is a curve; say what it runs along, with --along AXIS",
                         text);
    PfTuneGoal *goal = add_named_goal(reader, name, place, error);
    if (goal != NULL)
        goal->value = on_curve(points, 0);
    return goal != NULL;
}

/** A column that names an axis or a descriptor picks cells. Any other, but a note, has targets. */
static PfSelection *cells_of_row(const Reader *reader, const PfSheet *sheet, size_t row,
                                 GError **error)
{
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    for (size_t c = 0; c < pf_sheet_columns(sheet); c++) {
        const PfResultColumn *column =
            pf_result_column(reader->cells, pf_sheet_name(sheet, c), PF_NOWHERE, NULL);
        const char *text = pf_sheet_text(sheet, row, c);
        double number = 0;
        if (column == NULL || *text == '\0')
            continue;
        const bool is_number = !column->is_text && pf_sheet_number(sheet, row, c, &number, NULL);
        const PfNumberText plain = pf_number_text(number);
        g_ptr_array_add(conditions,
                        g_strconcat(column->name, "=", is_number ? plain.text : text, NULL));
    }
    g_ptr_array_add(conditions, NULL);
    const PfPlace place = pf_sheet_place(sheet, row);
    g_autofree char *where = g_strdup_printf("%s:%u", place.file, place.line);
    return pf_selection_parse(reader->cells, (char **)conditions->pdata, where, error);
}

static bool add_row(Reader *reader, const PfSheet *sheet, size_t row, GError **error)
{
    const PfResult *cells = reader->cells;
    g_autoptr(PfSelection) selection = cells_of_row(reader, sheet, row, error);
    for (size_t c = 0; selection != NULL && c < pf_sheet_columns(sheet); c++) {
        const char *name = pf_sheet_name(sheet, c);
        if (*pf_sheet_text(sheet, row, c) == '\0' ||
            g_ascii_strncasecmp(name, "note.", strlen("note.")) == 0 ||
            pf_result_column(cells, name, PF_NOWHERE, NULL) != NULL)
            continue;
        PfTuneGoal *goal = add_named_goal(reader, name, pf_sheet_header_place(sheet), error);
        if (goal == NULL || !pf_sheet_number(sheet, row, c, &goal->value, error))
            return false;
        g_free(goal->where);
        goal->where = g_strdup(pf_selection_text(selection));
        for (size_t axis = 0; axis < cells->n_axes; axis++)
            if (pf_selection_mask(selection, cells->axes[axis]) != NULL)
                keep_positions(goal, axis, cells->axes[axis]->length,
                               pf_selection_mask(selection, cells->axes[axis]));
    }
    return selection != NULL;
}

static bool add_table(Reader *reader, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pf_file_read(path, pf_place("--targets", 0), error);
    g_autoptr(PfSheet) sheet = bytes != NULL ? pf_sheet_parse(bytes, path, error) : NULL;
    if (sheet == NULL)
        return false;
    const guint before = reader->goals->len;
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++)
        if (!add_row(reader, sheet, row, error))
            return false;
    return reader->goals->len > before ||
           pf_refuse(error, pf_place(path, 0),
                     "has no target; add a column that is named after a measure");
}

static bool add_observed(Reader *reader, const PfResult *logs, const PfResultMeasure *observed,
                         GError **error)
{
    const int index = pf_description_find_measure(reader->description, observed->name);
    const bool is_labelled = observed->n_dimensions == 1 && observed->dimensions[0]->is_text;
    if (index < 0 || !(observed->kind == PF_RESULT_SCALAR || is_labelled))
        return true;
    /* A time that only some players have is too thinly observed, entity by entity. */
    if (is_labelled && reader->description->measures[index]->optional)
        return true;
    g_autofree double *means = g_new(double, observed->size),
                      *widths = g_new(double, observed->size);
    if (!pf_result_read(logs, observed->name, "", 0, 1, means, error) ||
        !pf_result_read(logs, observed->name, "_ci95", 0, 1, widths, error))
        return false;
    for (size_t i = 0; i < observed->size; i++) {
        const char *label = is_labelled ? observed->dimensions[0]->labels[i] : NULL;
        PfTuneGoal *goal = isfinite(means[i]) && widths[i] > 0
                               ? add_goal(reader, observed->name, label, PF_NOWHERE, NULL)
                               : NULL;
        if (goal != NULL) {
            goal->value = means[i];
            goal->ci95 = widths[i];
        }
    }
    return true;
}

/** Where @goal's value lies among a run's, or SIZE_MAX. */
static size_t slot_of(const Reader *reader, const PfResult *logs, const PfLayout *layout,
                      const PfTuneGoal *goal)
{
    const PfMeasure *own =
        reader->description
            ->measures[pf_description_find_measure(reader->description, goal->measure)];
    g_autofree const char **labels = labels_of(reader->description, own);
    const PfResultMeasure *theirs = pf_result_measure(logs, goal->measure, PF_NOWHERE, NULL);
    const int element = theirs->n_dimensions == 0
                            ? 0
                            : pf_name_index(labels[goal->element], theirs->dimensions[0]->labels);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (g_str_equal(field->measure->name, goal->measure))
            return field->slot + (size_t)element;
    return SIZE_MAX;
}

/** A result's interval allows for rare extremes, which would drown what the players do show. */
static void weigh_by_spread(PfTuneGoal *goal)
{
    double squares = 0, count = 0;
    for (size_t i = 0; i < goal->n_observed; i++) {
        squares += isnan(goal->observed[i]) ? 0 : pow(goal->observed[i] - goal->value, 2);
        count += !isnan(goal->observed[i]);
    }
    goal->ci95 = fmin(hypot(2 * sqrt(squares) / count, goal->ci95 / 4), goal->ci95);
}

/** Gives the goals from @first on each player's own value, if the logs can be played again. */
static bool add_players(Reader *reader, const PfResult *logs, guint first, GError **error)
{
    g_autoptr(PfPlayback) playback = pf_playback_open(logs, reader->models, NULL);
    double runs = 0;
    if (playback == NULL)
        return true;
    if (!pf_result_read(logs, "runs", "", 0, 1, &runs, error) ||
        pf_playback_seek(playback, 0, NULL, error) == NULL)
        return false;
    const uint32_t count = (uint32_t)fmin(runs, MOST_PLAYERS);
    PfTuneGoal *goals = (PfTuneGoal *)(void *)reader->goals->data;
    g_autofree size_t *slots = g_new(size_t, reader->goals->len);
    for (guint g = first; g < reader->goals->len; g++) {
        slots[g] = slot_of(reader, logs, pf_playback_job(playback)->layout, &goals[g]);
        goals[g].observed = g_new0(double, count);
    }
    for (uint32_t run = 0; run < count; run++) {
        const double *values = pf_playback_run(playback, run, NULL, error);
        if (values == NULL)
            return false;
        for (guint g = first; g < reader->goals->len; g++)
            goals[g].observed[goals[g].n_observed++] =
                slots[g] == SIZE_MAX ? NAN : values[slots[g]];
    }
    for (guint g = first; count > 1 && g < reader->goals->len; g++)
        weigh_by_spread(&goals[g]);
    return true;
}

static bool add_logs(Reader *reader, const char *path, GError **error)
{
    g_autoptr(PfResult) logs = pf_result_open(path, error);
    if (logs == NULL)
        return false;
    if (logs->n_cells != 1)
        return pf_refuse(error, pf_place(path, 0),
                         "--match needs a result of one cell, as 'import' makes");
    const guint before = reader->goals->len;
    for (size_t i = 0; i < logs->n_measures; i++)
        if (!add_observed(reader, logs, &logs->measures[i], error))
            return false;
    return reader->goals->len > before
               ? add_players(reader, logs, before, error)
               : pf_refuse(error, pf_place(path, 0), "this shares no measure with the job's model");
}

GArray *pf_tune_read_goals(const PfSearch *search, const PfTuneRequest *request, GError **error)
{
    if (request->along != NULL && request->targets == NULL) {
        pf_refuse(error, pf_place("--along", 0), "goes with --target");
        return NULL;
    }
    g_autoptr(PfResult) cells = pf_result_of_job(search->compiled, search->options.name, error);
    g_autoptr(GArray) goals = g_array_new(FALSE, FALSE, sizeof(PfTuneGoal));
    g_array_set_clear_func(goals, clear_goal);
    Reader reader = {search->scenario->description, cells, goals, search->options.models};
    bool read = cells != NULL;
    for (char **text = request->targets; read && text != NULL && *text != NULL; text++)
        read = add_target(&reader, *text, request->along, error);
    read = read && (request->table == NULL || add_table(&reader, request->table, error)) &&
           (request->match == NULL || add_logs(&reader, request->match, error));
    return read ? g_steal_pointer(&goals) : NULL;
}
