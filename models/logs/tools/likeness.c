#include "models/logs/tools/likeness.h"

#include "analysis/json.h"
#include "analysis/phrase.h"
#include "client/playback.h"
#include "models/level/sim/grid.h"
#include "models/level/tools/cell_scenario.h"
#include "models/level/tools/flat_grid.h"
#include "models/level/tools/picture/map_figure.h"
#include "models/logs/sim/logs.h"

enum { MOST_PLAYERS = 200, SPLITS = 20, MOST_CELLS = 1000, MOST_LISTED = 12 };

/** Metres to each side. Nobody walks on just the same squares as another. */
static const double WINDOW = 1;

typedef enum { PASSED, HEAT, PACE, N_SCORES } Score;
static const char *const NAMES[N_SCORES] = {"passed", "heat", "pace"};
static const char *const GRIDS[PACE] = {"passed_map", "heat"};

/** What some players did, on average. */
typedef struct {
    double *grids[PACE];
    double time;
} Traces;

typedef struct {
    const PfResult *logs;
    const PfLevel *level;
    double step;
    size_t columns, rows;
    bool *is_floor;
} Ground;

static void clear_traces(Traces *traces)
{
    for (Score score = 0; score < PACE; score++)
        g_clear_pointer(&traces->grids[score], g_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Traces, clear_traces)

static double window_sum(const Ground *ground, const double *grid, size_t square)
{
    const size_t reach = (size_t)fmin(round(WINDOW / ground->step), 8),
                 column = square % ground->columns, row = square / ground->columns;
    double sum = 0;
    for (size_t y = row - MIN(row, reach); y <= MIN(row + reach, ground->rows - 1); y++)
        for (size_t x = column - MIN(column, reach); x <= MIN(column + reach, ground->columns - 1);
             x++)
            sum += grid[y * ground->columns + x];
    return sum;
}

/** Pearson's, over the floor, of the square roots of the windows' sums. */
static double correlation(const Ground *ground, const double *first, const double *second)
{
    double n = 0, a = 0, b = 0, aa = 0, bb = 0, ab = 0;
    for (size_t square = 0; square < ground->columns * ground->rows; square++) {
        if (!ground->is_floor[square])
            continue;
        const double x = sqrt(window_sum(ground, first, square)),
                     y = sqrt(window_sum(ground, second, square));
        n++;
        a += x;
        b += y;
        aa += x * x;
        bb += y * y;
        ab += x * y;
    }
    return (n * ab - a * b) / sqrt((n * aa - a * a) * (n * bb - b * b));
}

static void compare(const Ground *ground, const Traces *first, const Traces *second, double *scores)
{
    for (Score score = 0; score < PACE; score++)
        scores[score] = correlation(ground, first->grids[score], second->grids[score]);
    scores[PACE] = fmin(first->time, second->time) / fmax(first->time, second->time);
}

/** Adds @values of @measure, which may be split by time or outcome, to a @grid of the ground's. */
static void add_grid(const Ground *ground, const PfResultMeasure *measure, const double *values,
                     double **grid)
{
    *grid = *grid ?: g_new0(double, ground->columns * ground->rows);
    for (size_t part = 0; part < measure->size; part += pf_place_size(measure)) {
        const PfFlatGrid flat =
            pf_grid_flatten(ground->level, measure, ground->step, values + part);
        for (size_t y = 0; y < MIN(flat.rows, ground->rows); y++)
            for (size_t x = 0; x < MIN(flat.columns, ground->columns); x++)
                (*grid)[y * ground->columns + x] += fmax(flat.values[y * flat.columns + x], 0);
        g_free(flat.values);
    }
}

static double step_of(const PfResultMeasure *grid)
{
    const PfResultColumn *x = grid->dimensions[grid->n_dimensions - 1];
    return x->length > 1 ? x->numbers[1] - x->numbers[0] : 2 * fabs(x->numbers[0]);
}

static bool read_traces(const Ground *ground, const PfResult *result, size_t cell, Traces *traces,
                        GError **error)
{
    for (Score score = 0; score < PACE; score++) {
        const PfResultMeasure *measure =
            pf_result_measure(result, GRIDS[score], pf_place(result->path, 0), error);
        g_autofree double *values = measure != NULL ? g_new(double, measure->size) : NULL;
        if (values == NULL || !pf_result_read(result, measure->name, "", cell, 1, values, error))
            return false;
        if (fabs(step_of(measure) / ground->step - 1) > 1e-6)
            return pf_refuse(error, pf_place(result->path, 0),
                             "its squares are %g m, and the logs' %g m; import them with --set "
                             "grid.cell_size=%g",
                             step_of(measure), ground->step, step_of(measure));
        add_grid(ground, measure, values, &traces->grids[score]);
    }
    return pf_result_read(result, "time", "", cell, 1, &traces->time, error);
}

static bool add_player(const Ground *ground, PfPlayback *playback, uint32_t run, Traces *traces,
                       GError **error)
{
    const PfLayout *layout = pf_playback_job(playback)->layout;
    if (pf_playback_run(playback, run, NULL, error) == NULL)
        return false;
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields;
         field++) {
        g_autofree double *values = g_new(double, field->size);
        pf_playback_values(playback, field, values);
        traces->time += g_str_equal(field->measure->name, "time") ? *values : 0;
        for (Score score = 0; score < PACE; score++)
            if (g_str_equal(field->measure->name, GRIDS[score]))
                add_grid(ground, pf_result_measure(ground->logs, GRIDS[score], PF_NOWHERE, NULL),
                         values, &traces->grids[score]);
    }
    return true;
}

/** Compares random halves of the players, and allows for their being only halves. */
static bool find_ceiling(const Ground *ground, uint32_t n_players, double *ceiling, GError **error)
{
    g_autoptr(PfPlayback) playback =
        n_players < 4
            ? NULL
            : pf_playback_open(ground->logs, (const PfModel *const[]){&pf_logs_model, NULL}, NULL);
    for (Score score = 0; score < N_SCORES; score++)
        ceiling[score] = playback != NULL ? 0 : NAN;
    if (playback == NULL || pf_playback_seek(playback, 0, NULL, error) == NULL)
        return playback == NULL;
    const uint32_t half = MIN(n_players, MOST_PLAYERS) / 2;
    for (uint32_t split = 0; split < SPLITS; split++) {
        PfRandom random = pf_random_stream(0, 0, split);
        g_auto(Traces) first = {0}, second = {0};
        for (uint32_t run = 0, left = half; run < 2 * half; run++) {
            const bool is_first = pf_random_below(&random, 2 * half - run) < left;
            left -= is_first;
            if (!add_player(ground, playback, run, is_first ? &first : &second, error))
                return false;
        }
        double scores[N_SCORES];
        compare(ground, &first, &second, scores);
        for (Score score = 0; score < N_SCORES; score++)
            ceiling[score] +=
                (score == PACE ? scores[score] : 2 * scores[score] / (1 + fabs(scores[score]))) /
                SPLITS;
    }
    return true;
}

static void survey(Ground *ground)
{
    ground->step = step_of(pf_result_measure(ground->logs, "heat", PF_NOWHERE, NULL));
    const PfLevel *level = ground->level;
    const double side = ground->step / level->tile_size;
    ground->columns = (size_t)ceil(level->width / side);
    ground->rows = (size_t)ceil(level->height / side);
    ground->is_floor = g_new0(bool, ground->columns * ground->rows);
    for (uint32_t y = 0; y < level->height; y++)
        for (uint32_t x = 0; x < level->width; x++)
            ground->is_floor[(size_t)(y / side) * ground->columns + (size_t)(x / side)] |=
                !(pf_level_tile(level, x, y) & PF_TILE_BLOCKS_WALKING);
}

static char *name_of(const PfResult *result, size_t cell)
{
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    GString *name = g_string_new(result->n_axes == 0 ? "simulated" : "");
    for (size_t axis = 0; axis < result->n_axes; axis++) {
        PfNumberText buffer;
        g_string_append_printf(name, "%s%s = %s", axis > 0 ? ", " : "", result->axes[axis]->name,
                               pf_result_column_text(result->axes[axis], indices[axis], &buffer));
    }
    return g_string_free(name, false);
}

typedef struct {
    size_t cell;
    double scores[N_SCORES];
} Row;

static int most_alike_first(const void *first, const void *second)
{
    const Row *a = first, *b = second;
    const double one = fmax(a->scores[PASSED] + a->scores[PACE], -2),
                 other = fmax(b->scores[PASSED] + b->scores[PACE], -2);
    return (one < other) - (one > other);
}

static json_t *tell_row(GString *text, const char *name, const double *scores)
{
    json_t *row = json_pack("{s:o}", "name", pf_json_text(name));
    for (Score score = 0; score < N_SCORES; score++) {
        json_object_set_new(row, NAMES[score], pf_json_number(scores[score]));
        if (text != NULL)
            g_string_append_printf(text, isnan(scores[score]) ? "%8.0f" : "%8.2f", scores[score]);
    }
    g_autofree char *line = pf_phrase_line(name, 70);
    if (text != NULL)
        g_string_append_printf(text, "  %s\n", line);
    return row;
}

static bool draw(const Ground *ground, const Traces *people, const PfResult *other, size_t cell,
                 const char *path, GError **error)
{
    g_auto(Traces) agents = {0};
    if (!read_traces(ground, other, cell, &agents, error))
        return false;
    for (size_t i = 0; i < ground->columns * ground->rows; i++)
        agents.grids[PASSED][i] -= people->grids[PASSED][i];
    g_autofree char *name = name_of(other, cell);
    const PfMapPanel panel = {NULL,
                              ground->level,
                              agents.grids[PASSED],
                              ground->columns,
                              ground->rows,
                              .grid_step = ground->step / ground->level->tile_size};
    return pf_map_figure_save(&(PfMapFigure){"Share who pass through: simulated minus logged", name,
                                             NULL, &panel, 1, "passed_map", .is_difference = true,
                                             .is_share = true},
                              path, error);
}

static PfScenario *scenario_of(const PfModel *model, const PfResult *result, GError **error)
{
    g_autoptr(PfCellScenarios) scenarios = pf_cell_scenarios_new(model, result, error);
    return scenarios != NULL ? pf_cell_scenario(scenarios, 0, error) : NULL;
}

static GArray *compare_cells(const Ground *ground, const Traces *people, const PfResult *other,
                             GError **error)
{
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
    for (Row row = {0}; row.cell < MIN(other->n_cells, MOST_CELLS); row.cell++) {
        g_auto(Traces) agents = {0};
        if (!read_traces(ground, other, row.cell, &agents, error))
            return NULL;
        compare(ground, people, &agents, row.scores);
        g_array_append_val(rows, row);
    }
    g_array_sort(rows, most_alike_first);
    return g_steal_pointer(&rows);
}

static json_t *liken_on(const Ground *ground, const PfResult *other, const char *picture,
                        GString *text, GError **error)
{
    g_auto(Traces) people = {0};
    double n_players = 0, ceiling[N_SCORES];
    g_autoptr(GArray) rows = read_traces(ground, ground->logs, 0, &people, error)
                                 ? compare_cells(ground, &people, other, error)
                                 : NULL;
    if (rows == NULL || !pf_result_read(ground->logs, "runs", "", 0, 1, &n_players, error) ||
        !find_ceiling(ground, (uint32_t)n_players, ceiling, error) ||
        (picture != NULL &&
         !draw(ground, &people, other, g_array_index(rows, Row, 0).cell, picture, error)))
        return NULL;
    g_string_append_printf(
        text, "Likeness to the %.0f logged players; 1 is the same.\n\n  passed    heat    pace\n",
        n_players);
    json_t *cells = json_array(),
           *root =
               json_pack("{s:o,s:o}", "ceiling",
                         tell_row(text, "ceiling: the logged players against each other", ceiling),
                         "cells", cells);
    for (guint i = 0; i < rows->len; i++) {
        g_autofree char *name = name_of(other, g_array_index(rows, Row, i).cell);
        json_array_append_new(cells, tell_row(i < MOST_LISTED ? text : NULL, name,
                                              g_array_index(rows, Row, i).scores));
    }
    return root;
}

json_t *pf_logs_liken(const PfResult *logs, const PfResult *other, const PfModel *other_model,
                      const char *picture, GString *text, GError **error)
{
    g_autoptr(PfScenario) own = scenario_of(&pf_logs_model, logs, error);
    g_autoptr(PfScenario) theirs = own != NULL ? scenario_of(other_model, other, error) : NULL;
    if (theirs == NULL || pf_result_measure(logs, "heat", pf_place(logs->path, 0), error) == NULL)
        return NULL;
    Ground ground = {logs, .level = pf_scenario_level(own)};
    const PfLevel *level = pf_scenario_level(theirs);
    if (level->width != ground.level->width || level->height != ground.level->height ||
        level->tile_size != ground.level->tile_size) {
        pf_refuse(
            error, pf_place(logs->path, 0),
            "these logs lie on another level; import them with the job's --level and settings");
        return NULL;
    }
    survey(&ground);
    json_t *root = liken_on(&ground, other, picture, text, error);
    g_free(ground.is_floor);
    return root;
}
