#include "models/dungeon/tools/room/result_rooms.h"

#include "analysis/selection.h"
#include "client/playback.h"
#include "models/dungeon/sim/model.h"

#include <math.h>

enum { MOST_ROOMS = 60 };

/** One of the two measures that hold rooms, with the measure that ranks them. */
typedef struct {
    const PfResult *result;
    const char *ranking;
    const PfResultMeasure *rooms;
    size_t n_bins;
    PfSelection *selection;
    double *fitness; /* Of each bin, in the cell that was read last. */
} Shelf;

static void shelf_clear(Shelf *shelf)
{
    g_clear_pointer(&shelf->selection, pf_selection_free);
    g_free(shelf->fitness);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shelf, shelf_clear)

static bool open_shelf(Shelf *shelf, const PfResult *result, bool of_elites, char *const *where,
                       GError **error)
{
    const PfPlace place = pf_place(result->path, 0);
    *shelf = (Shelf){.result = result, .ranking = of_elites ? "elite_fitness" : "fitness"};
    shelf->rooms = pf_result_measure(result, of_elites ? "elite_room" : "best_room", place, error);
    if (shelf->rooms == NULL)
        return false;
    shelf->n_bins = pf_result_width(result, shelf->ranking, "_max");
    if (shelf->rooms->n_dimensions != (of_elites ? 4 : 2) ||
        shelf->n_bins !=
            (of_elites ? shelf->rooms->dimensions[0]->length * shelf->rooms->dimensions[1]->length
                       : 1))
        return pf_refuse(error, place, "this result holds no rooms");
    shelf->fitness = g_new(double, shelf->n_bins);
    shelf->selection = pf_selection_parse(result, where, "--where", error);
    return shelf->selection != NULL;
}

static bool is_selected(const Shelf *shelf, size_t cell)
{
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(shelf->result, cell, indices);
    for (size_t i = 0; i < shelf->result->n_axes; i++)
        if (pf_selection_next(shelf->selection, shelf->result->axes[i], indices[i]) != indices[i])
            return false;
    return true;
}

static bool read_fitness(const Shelf *shelf, size_t cell, GError **error)
{
    return pf_result_read(shelf->result, shelf->ranking, "_max", cell, 1, shelf->fitness, error);
}

/** Rooms smaller than the largest are padded with NaN. */
static bool read_room(const Shelf *shelf, size_t cell, size_t bin, PfRoom *room, GError **error)
{
    g_autofree double *values = g_new(double, shelf->rooms->size);
    if (!pf_result_read(shelf->result, shelf->rooms->name, "", cell, 1, values, error))
        return false;
    const size_t area = shelf->rooms->size / shelf->n_bins;
    const size_t stride = shelf->rooms->dimensions[shelf->rooms->n_dimensions - 1]->length;
    const double *tiles = values + bin * area;
    const PfPlace place = pf_place(shelf->result->path, 0);
    size_t width = 0, height = 0;
    while (width < stride && !isnan(tiles[width]))
        width++;
    while (height * stride < area && !isnan(tiles[height * stride]))
        height++;
    if (!pf_room_check_size((int64_t)width, (int64_t)height, place, error))
        return false;
    *room = pf_room_blank((int)width, (int)height, 0);
    for (size_t i = 0; i < width * height; i++) {
        const double tile = tiles[i % height * stride + i / height];
        if (!(tile >= 0 && tile < PF_ROOM_TILE_KINDS))
            return pf_refuse(error, place, "a room in this result is damaged");
        room->tiles[i] = (uint8_t)tile;
    }
    return pf_room_check(room, place, error);
}

/** Finds the selected cell with the fittest room in each bin; *@best stays NAN where none has one.
 */
static bool find_best(const Shelf *shelf, size_t *cells, double *best, GError **error)
{
    for (size_t bin = 0; bin < shelf->n_bins; bin++)
        best[bin] = NAN;
    for (size_t cell = 0; cell < shelf->result->n_cells; cell++) {
        if (!is_selected(shelf, cell))
            continue;
        if (!read_fitness(shelf, cell, error))
            return false;
        for (size_t bin = 0; bin < shelf->n_bins; bin++) {
            if (isnan(best[bin]) || shelf->fitness[bin] > best[bin]) {
                best[bin] = shelf->fitness[bin];
                cells[bin] = cell;
            }
        }
    }
    return true;
}

static void name_cell(const PfResult *result, size_t cell, PfDungeonPanel *panel)
{
    size_t indices[PF_RESULT_MAX_RANK];
    pf_result_locate(result, cell, indices);
    g_autoptr(GString) text = g_string_new(NULL);
    PfNumberText buffer;
    for (size_t i = 0; i < result->n_axes; i++)
        g_string_append_printf(text, "%s%s",
                               pf_result_column_text(result->axes[i], indices[i], &buffer),
                               i + 1 < result->n_axes ? ", " : ": ");
    g_snprintf(panel->caption, sizeof panel->caption, "%s%.3f", text->str, panel->fitness);
}

GArray *pf_result_best_rooms(const PfResult *result, char *const *where, GError **error)
{
    g_auto(Shelf) shelf = {0};
    g_autoptr(GArray) panels = g_array_new(FALSE, FALSE, sizeof(PfDungeonPanel));
    if (!open_shelf(&shelf, result, false, where, error))
        return NULL;
    for (size_t cell = 0; cell < result->n_cells && panels->len < MOST_ROOMS; cell++) {
        PfDungeonPanel panel = {0};
        if (!is_selected(&shelf, cell))
            continue;
        if (!read_fitness(&shelf, cell, error))
            return NULL;
        if (isnan(*shelf.fitness))
            continue;
        if (!read_room(&shelf, cell, 0, &panel.room, error))
            return NULL;
        panel.fitness = *shelf.fitness;
        name_cell(result, cell, &panel);
        g_array_append_val(panels, panel);
    }
    pf_gallery_arrange(panels);
    return g_steal_pointer(&panels);
}

GArray *pf_result_elites(const PfResult *result, char *const *where, GError **error)
{
    g_auto(Shelf) shelf = {0};
    if (!open_shelf(&shelf, result, true, where, error))
        return NULL;
    g_autofree size_t *cells = g_new0(size_t, shelf.n_bins);
    g_autofree double *best = g_new0(double, shelf.n_bins);
    if (!find_best(&shelf, cells, best, error))
        return NULL;
    g_autoptr(GArray) panels = g_array_new(FALSE, FALSE, sizeof(PfDungeonPanel));
    const size_t rows = shelf.rooms->dimensions[0]->length,
                 columns = shelf.rooms->dimensions[1]->length;
    for (size_t bin = 0; bin < shelf.n_bins; bin++) {
        PfDungeonPanel panel = {.cell = {(int)(bin % columns), (int)(rows - 1 - bin / columns)},
                                .fitness = best[bin]};
        if (isnan(best[bin]))
            continue;
        if (!read_room(&shelf, cells[bin], bin, &panel.room, error))
            return NULL;
        g_snprintf(panel.caption, sizeof panel.caption, "bin %zu,%zu: %.3f", bin % columns,
                   bin / columns, best[bin]);
        g_array_append_val(panels, panel);
    }
    return g_steal_pointer(&panels);
}

/** Locks and the entrance are no tiles, so they come from the job that the result holds. */
static bool restore_setting(const PfResult *result, size_t cell, PfRoom *room, GError **error)
{
    g_autoptr(PfPlayback) playback =
        pf_playback_open(result, (const PfModel *[]){&pf_dungeon_model, NULL}, error);
    const PfScenario *scenario =
        playback == NULL ? NULL : pf_playback_seek(playback, cell, NULL, error);
    if (scenario == NULL)
        return false;
    const PfRoom *original = pf_dungeon_scenario_room(scenario->data);
    memcpy(room->locked, original->locked, sizeof room->locked);
    room->entrance = original->entrance;
    return pf_room_check(room, pf_place(result->path, 0), error);
}

bool pf_result_room(const PfResult *result, char *const *where, const PfRoomSpot *bin, PfRoom *room,
                    GError **error)
{
    g_auto(Shelf) shelf = {0};
    if (!open_shelf(&shelf, result, bin != NULL, where, error))
        return false;
    g_autofree size_t *cells = g_new0(size_t, shelf.n_bins);
    g_autofree double *best = g_new0(double, shelf.n_bins);
    const size_t columns = bin == NULL ? 1 : shelf.rooms->dimensions[1]->length;
    const size_t index = bin == NULL ? 0 : (size_t)bin->y * columns + (size_t)bin->x;
    if (!find_best(&shelf, cells, best, error))
        return false;
    if ((bin != NULL && (size_t)bin->x >= columns) || index >= shelf.n_bins || isnan(best[index]))
        return pf_refuse(error, pf_place(result->path, 0), "no search found a room there");
    return read_room(&shelf, cells[index], index, room, error) &&
           restore_setting(result, cells[index], room, error);
}

static bool suits(const PfResult *result, const PfPlotRequest *plot)
{
    const PfViewRequest *request = plot->view;
    const char *kind = plot->kind;
    if (kind != NULL)
        return g_ascii_strcasecmp(kind, "rooms") == 0 || g_ascii_strcasecmp(kind, "elites") == 0;
    if (request->measure != NULL)
        return g_str_has_suffix(request->measure, "_room");
    return request->x == NULL && request->y == NULL && pf_result_width(result, "best_room", "") > 0;
}

static bool draw(G_GNUC_UNUSED const PfModel *model, const PfResult *result,
                 const PfPlotRequest *plot, const char *path, GError **error)
{
    const PfViewRequest *request = plot->view;
    const bool of_elites = g_ascii_tolower(*(plot->kind ?: request->measure ?: "rooms")) == 'e';
    g_autoptr(GArray) panels =
        (of_elites ? pf_result_elites : pf_result_best_rooms)(result, request->where, error);
    if (panels == NULL)
        return false;
    if (of_elites)
        return pf_gallery_picture(
            panels, pf_result_measure(result, "elite_room", PF_NOWHERE, NULL)->long_name,
            "The best room of each bin over all runs, and its fitness", path, error);
    g_autoptr(GString) subtitle = g_string_new("Over all runs, with its fitness");
    for (size_t i = 0; i < result->n_axes; i++)
        g_string_append_printf(subtitle, "%s%s", i == 0 ? ", by " : ", ", result->axes[i]->name);
    if (panels->len == MOST_ROOMS)
        g_string_append_printf(
            subtitle, ". Only the first %d are shown; choose others with --where", MOST_ROOMS);
    return pf_gallery_picture(panels, "The best room of each cell", subtitle->str, path, error);
}

const PfPictures pf_gallery_pictures = {suits, draw};
