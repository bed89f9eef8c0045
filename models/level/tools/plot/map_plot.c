#include "models/level/tools/plot/map_plot.h"

#include "analysis/phrase.h"
#include "common/base/suggest.h"
#include "models/level/sim/words.h"
#include "models/level/tools/flat_grid.h"
#include "models/level/tools/plot/gather.h"

#include <math.h>

#include <string.h>

typedef enum { ANY = -1, MAP, PATHS, ENTITIES } Kind;
static const char *const KINDS[] = {"map", "paths", "entities", NULL};

typedef struct {
    const PfPlotRequest *request;
    const PfResultMeasure *measure; /* NULL for paths. */
    PfSlicing *slicing;
    const PfCellScenarios *scenarios;
    PfPlayback *playback;   /* Only for paths. */
    GPtrArray *panel_cells; /* They own the panels' levels. */
    GArray *panels;
    const char *run_noun;
    double least_runs, most_runs;
} Plot;

static Kind kind_of(const PfResultMeasure *measure)
{
    const PfResultColumn *last =
        measure->n_dimensions > 0 ? measure->dimensions[measure->n_dimensions - 1] : NULL;
    if (measure->kind == PF_RESULT_GRID)
        return MAP;
    return last != NULL && last->is_text && strcmp(last->name, "entity") == 0 ? ENTITIES : ANY;
}

static const PfResultMeasure *first_of_kind(const PfResult *result, Kind kind)
{
    const PfResultMeasure *first = NULL;
    for (size_t i = 0; i < result->n_measures; i++)
        if (kind_of(&result->measures[i]) == kind &&
            (first == NULL || strcmp(result->measures[i].name, "visited") == 0))
            first = &result->measures[i];
    return first;
}

static bool suits(const PfResult *result, const PfPlotRequest *request)
{
    if (request->minus != NULL || request->runs != NULL)
        return true;
    if (request->kind != NULL)
        return pf_name_index(request->kind, KINDS) != ANY;
    if (request->view->x != NULL || request->view->y != NULL)
        return false;
    if (request->view->measure == NULL)
        return first_of_kind(result, MAP) != NULL;
    const PfResultMeasure *measure =
        pf_result_measure(result, request->view->measure, PF_NOWHERE, NULL);
    return measure != NULL && kind_of(measure) != ANY;
}

static bool choose_measure(Plot *plot, const PfResult *result, GError **error)
{
    const PfPlotRequest *request = plot->request;
    const PfPlace place = pf_place("--measure", 0);
    const Kind kind = request->kind != NULL   ? pf_name_index(request->kind, KINDS)
                      : request->runs != NULL ? PATHS
                                              : ANY;
    if (request->kind != NULL && kind == ANY)
        return pf_refuse_unknown(error, pf_place("--kind", 0), "kind of map", request->kind, KINDS);
    if (request->view->x != NULL || request->view->y != NULL)
        return pf_refuse(error, PF_NOWHERE, "a map has no --x or --y; compare cells with --panels");
    if (kind == PATHS)
        return (request->minus == NULL && request->view->measure == NULL) ||
               pf_refuse(error, PF_NOWHERE, "paths take neither --measure nor --minus");
    if (request->runs != NULL)
        return pf_refuse(error, pf_place("--runs", 0), "only paths are drawn run by run");
    if (request->view->measure == NULL) {
        plot->measure = first_of_kind(result, kind == ANY ? MAP : kind);
        return plot->measure != NULL ||
               pf_refuse(error, pf_place(result->path, 0), "the result has no %s",
                         kind == ENTITIES ? "measure of entities" : "grid");
    }
    plot->measure = pf_result_measure(result, request->view->measure, place, error);
    if (plot->measure == NULL)
        return false;
    return (kind_of(plot->measure) != ANY && (kind == ANY || kind == kind_of(plot->measure))) ||
           pf_refuse(error, place, "'%s' is not a %s", plot->measure->name,
                     kind == ENTITIES ? "measure of entities" : "grid");
}

static bool fill(Plot *plot, const PfSlice *slice, PfMapPanel *panel, GError **error)
{
    PfMapCells *map_cells = pf_map_cells_new(plot->slicing, slice, plot->scenarios, error);
    if (map_cells == NULL)
        return false;
    plot->least_runs =
        plot->panel_cells->len > 0 ? MIN(plot->least_runs, map_cells->runs) : map_cells->runs;
    plot->most_runs = MAX(plot->most_runs, map_cells->runs);
    g_ptr_array_add(plot->panel_cells, map_cells);
    return plot->measure != NULL
               ? pf_gather_values(map_cells, plot->measure, panel, error)
               : pf_gather_trails(map_cells, plot->playback, plot->request->runs, panel, error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfMapPanel, pf_map_panel_clear)

static bool add_panel(Plot *plot, const PfPanelSlices *slices, GError **error)
{
    g_array_append_vals(plot->panels, &(PfMapPanel){.title = g_strdup(slices->title)}, 1);
    PfMapPanel *panel = &g_array_index(plot->panels, PfMapPanel, plot->panels->len - 1);
    g_auto(PfMapPanel) other = {0};
    return fill(plot, &slices->shown, panel, error) &&
           (plot->slicing->minus == NULL || (fill(plot, &slices->subtracted, &other, error) &&
                                             pf_subtract_panel(panel, &other, error)));
}

static void add_clause(GString *text, const char *clause)
{
    if (*clause != '\0')
        g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", clause);
}

static char *subtitle_of(const Plot *plot)
{
    const PfMapPanel *panels = (const PfMapPanel *)plot->panels->data;
    GString *text = g_string_new(NULL);
    bool is_one_map = panels[0].level->place.file != NULL;
    for (guint i = 0; i < plot->panels->len; i++)
        is_one_map &= panels[i].level->place.file == panels[0].level->place.file;
    g_autofree char *map =
        is_one_map ? g_path_get_basename(panels[0].level->place.file) : g_strdup("");
    add_clause(text, map);
    add_clause(text, pf_selection_text(plot->slicing->where));
    if (plot->panels->len == 1 && plot->slicing->minus != NULL &&
        *pf_selection_text(plot->slicing->where) == '\0')
        add_clause(text, panels[0].title);
    if (plot->slicing->minus != NULL)
        g_string_append_printf(text, "%s %s", text->len > 0 ? ", minus" : "Minus",
                               pf_selection_text(plot->slicing->minus));

    g_autofree char *runs = pf_phrase_count((uint64_t)plot->most_runs, plot->run_noun);
    g_autofree char *amount =
        plot->measure == NULL ? g_strdup_printf("%u of %s", panels[0].trails->len, runs)
        : plot->least_runs < plot->most_runs
            ? g_strdup_printf("%s to %s", pf_count_text((uint64_t)plot->least_runs).text, runs)
            : g_strdup(runs);
    add_clause(text, amount);
    g_string_append(text, plot->panel_cells->len > 1 ? " each" : "");
    add_clause(text, plot->slicing->result->complete ? "" : "partial result");
    return g_string_free(text, false);
}

static double square_of(const PfMapPanel *panel)
{
    return panel->grid_step * panel->level->tile_size;
}

static char *footnote_of(const Plot *plot)
{
    const PfMapPanel *panels = (const PfMapPanel *)plot->panels->data;
    g_autofree char *remarks = pf_slicing_remarks(plot->slicing);
    if (panels[0].grid == NULL)
        return g_steal_pointer(&remarks);
    for (guint i = 1; i < plot->panels->len; i++)
        if (square_of(&panels[i]) != square_of(&panels[0]))
            return g_strconcat("The mean per run. The maps' squares differ in size; set "
                               "grid.cell_size to compare them. ",
                               remarks, NULL);
    return g_strdup_printf("The mean per run, in each square of %g m. %s", square_of(&panels[0]),
                           remarks);
}

/** Whether harm is done in a few places, as by entities, and not all over the floor. */
static bool is_spotty(const Plot *plot)
{
    if (plot->measure == NULL || !pf_words_contain("death_map damage_map", plot->measure->name))
        return false;
    size_t in_use = 0, squares = 0;
    for (guint p = 0; p < plot->panels->len; p++) {
        const PfMapPanel *panel = &g_array_index(plot->panels, PfMapPanel, p);
        for (size_t i = 0; i < panel->columns * panel->rows; i++, squares++)
            in_use += fabs(panel->grid[i]) > 0;
    }
    return in_use < squares / 8;
}

static bool save(const Plot *plot, const char *path, GError **error)
{
    const PfResultMeasure *measure = plot->measure;
    const PfMapPanel *panels = (const PfMapPanel *)plot->panels->data;
    const bool is_difference = plot->slicing->minus != NULL;
    g_autofree char *title = g_strconcat(measure != NULL ? measure->long_name : "Paths",
                                         is_difference ? ": difference" : "", NULL);
    g_autofree char *subtitle = subtitle_of(plot);
    g_autofree char *caption =
        measure != NULL ? pf_phrase_caption(measure->name, measure->units) : NULL;
    g_autofree char *footnote = footnote_of(plot);
    const PfMapFigure figure = {
        .title = title,
        .subtitle = subtitle,
        .footnote = g_strchomp(footnote),
        .panels = panels,
        .n_panels = plot->panels->len,
        .caption = caption,
        .is_difference = is_difference,
        .is_spotty = is_spotty(plot),
        .is_share = measure != NULL && measure->low == 0 && measure->high == 1,
    };
    return pf_map_figure_save(&figure, path, error);
}

static bool draw(const PfModel *model, const PfResult *result, const PfPlotRequest *request,
                 const char *path, GError **error)
{
    g_autoptr(PfCellScenarios) scenarios = pf_cell_scenarios_new(model, result, error);
    if (scenarios == NULL)
        return false;
    g_autoptr(GPtrArray) panel_cells =
        g_ptr_array_new_with_free_func((GDestroyNotify)pf_map_cells_free);
    g_autoptr(GArray) panels = g_array_new(false, false, sizeof(PfMapPanel));
    g_array_set_clear_func(panels, pf_map_panel_clear);
    Plot plot = {.run_noun = model->roles.run ?: "run",
                 .request = request,
                 .scenarios = scenarios,
                 .panel_cells = panel_cells,
                 .panels = panels};
    if (!pf_canvas_check_name(path, error) || !choose_measure(&plot, result, error))
        return false;

    const PfResultMeasure *measure = plot.measure;
    const size_t n_own =
        measure == NULL
            ? 0
            : measure->n_dimensions -
                  MIN(measure->n_dimensions, kind_of(measure) == MAP ? pf_place_rank(measure) : 1);
    g_autoptr(PfSlicing) slicing = plot.slicing =
        pf_slicing_new(result, request, measure ? measure->dimensions : NULL, n_own, error);
    if (slicing == NULL)
        return false;
    g_autoptr(PfPlayback) playback = plot.playback =
        measure == NULL ? pf_playback_open(result, (const PfModel *const[]){model, NULL}, error)
                        : NULL;
    if (measure == NULL && playback == NULL)
        return false;
    for (guint i = 0; i < slicing->panels->len; i++)
        if (!add_panel(&plot, &g_array_index(slicing->panels, PfPanelSlices, i), error))
            return false;
    return save(&plot, path, error);
}

const PfPictures pf_map_pictures = {suits, draw};
