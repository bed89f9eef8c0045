#include "models/level/sim/formats/formats.h"

#include "common/base/number.h"
#include "models/level/sim/formats/legend.h"
#include "models/level/sim/words.h"

#include <string.h>

/** Added to a code point, for a wall that has been opened between two doors. */
enum { OPENED = 1 << 24 };

typedef struct {
    const char *text;
    size_t length; /* In bytes. */
    uint32_t number;
} Line;

typedef struct {
    PfMap *map;
    GArray *lines;
    guint first; /* The line of the top row. */
    PfGridLegend *legend;
    PfLayer *layer;
} Grid;

static Line *line_at(const Grid *grid, guint index)
{
    return &g_array_index(grid->lines, Line, index);
}

static PfPlace place_of(const Grid *grid, const Line *line)
{
    return (PfPlace){grid->map->place.file, line->number};
}

/** Collects the lines that are not blank, without the blanks that end them. */
static bool split_lines(Grid *grid, const char *text, size_t length, GError **error)
{
    const char *end = text + length;
    for (uint32_t number = 1; text < end; number++) {
        const char *stop = text;
        while (stop < end && *stop != '\n' && *stop != '\r')
            stop++;
        Line line = {text, (size_t)(stop - text), number};
        while (line.length > 0 && g_ascii_isspace(text[line.length - 1]))
            line.length--;
        if (line.length > 0)
            g_array_append_val(grid->lines, line);
        if (grid->lines->len > PF_LEVEL_MAX_SIDE + 4)
            return pf_refuse(error, place_of(grid, &line), "the map is too large: over %s rows",
                             pf_count_text(PF_LEVEL_MAX_SIDE).text);
        text = stop + (stop < end) + (end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
    }
    return grid->lines->len > 0 || pf_refuse(error, grid->map->place, "the map is empty");
}

static bool starts_with(const Line *line, const char *word)
{
    return line->length >= strlen(word) && g_ascii_strncasecmp(line->text, word, strlen(word)) == 0;
}

static bool read_moving_ai_header(Grid *grid, GError **error)
{
    double width = 0, height = 0;
    for (grid->first = 1; grid->first < MIN(grid->lines->len, 3); grid->first++) {
        const Line *line = line_at(grid, grid->first);
        const bool is_width = starts_with(line, "width");
        g_autofree char *text = g_strndup(line->text, line->length);
        if (!(is_width || starts_with(line, "height")) ||
            !pf_number_parse(g_strstrip(text + (is_width ? 5 : 6)), is_width ? &width : &height))
            return pf_refuse(error, place_of(grid, line), "expected 'height N' or 'width N'");
    }
    if (grid->lines->len < 4 || !starts_with(line_at(grid, grid->first++), "map"))
        return pf_refuse(error, grid->map->place, "the header must end with the line 'map'");
    if (!pf_map_set_size(grid->map, width, height, place_of(grid, line_at(grid, 1)), error))
        return false;
    return grid->lines->len - grid->first == grid->map->height ||
           pf_refuse(error, grid->map->place, "the header says %u rows, but there are %u",
                     grid->map->height, grid->lines->len - grid->first);
}

/** Where a blank has a meaning, a line of nothing else is a row like any other. */
static void restore_blank_rows(Grid *grid)
{
    const uint32_t last = line_at(grid, grid->lines->len - 1)->number;
    for (guint i = 1; i <= PF_LEVEL_MAX_SIDE && line_at(grid, i - 1)->number < last; i++) {
        const Line blank = {"", 0, line_at(grid, i - 1)->number + 1};
        if (line_at(grid, i)->number > blank.number)
            g_array_insert_val(grid->lines, i, blank);
    }
}

static bool measure(Grid *grid, GError **error)
{
    const bool is_ragged = pf_grid_legend_find(grid->legend, ' ') != NULL;
    if (is_ragged)
        restore_blank_rows(grid);
    glong width = 0;
    for (guint i = 0; i < (is_ragged ? grid->lines->len : 1); i++)
        width = MAX(width, g_utf8_strlen(line_at(grid, i)->text, (gssize)line_at(grid, i)->length));
    return pf_map_set_size(grid->map, (double)width, grid->lines->len, grid->map->place, error);
}

static bool paint(Grid *grid, size_t tile, uint32_t key, const Line *line, GError **error)
{
    PfPaint *fresh;
    if (!pf_layer_paint(grid->map, grid->layer, tile, key, &fresh, error))
        return false;
    if (fresh == NULL)
        return true;
    char name[8] = {0};
    fresh->id = key % OPENED;
    g_unichar_to_utf8(fresh->id, name);
    fresh->name = pf_map_text(grid->map, name);
    const PfGridLegendEntry *entry = pf_grid_legend_find(grid->legend, fresh->id);
    if (entry == NULL)
        return pf_refuse(error, place_of(grid, line),
                         "'%s' in column %zu is not in the legend; give it a meaning, as in "
                         "level.legend.%s=wall, or set level.legend to zelda, doom or a file",
                         name, tile % grid->map->width + 1, fresh->id == ' ' ? "space" : name);
    fresh->flags = key >= OPENED ? 0 : entry->flags;
    fresh->type = entry->type != NULL ? pf_map_text(grid->map, entry->type) : NULL;
    return true;
}

static bool read_row(Grid *grid, uint32_t y, GError **error)
{
    const Line *line = line_at(grid, grid->first + y);
    const uint32_t width = grid->map->width;
    const glong length = g_utf8_strlen(line->text, (gssize)line->length);
    if (length > width || (length < width && pf_grid_legend_find(grid->legend, ' ') == NULL))
        return pf_refuse(error, place_of(grid, line),
                         "this row has %ld cells, but the map is %u wide", length, width);
    const char *at = line->text;
    for (uint32_t x = 0; x < width; x++) {
        if (!paint(grid, (size_t)y * width + x, x < length ? g_utf8_get_char(at) : ' ', line,
                   error))
            return false;
        if (x < length)
            at = g_utf8_next_char(at);
    }
    return true;
}

static bool spells(const PfLayer *layer, size_t tile, size_t step, const char *word)
{
    for (; *word != '\0'; word++, tile += step)
        if (pf_layer_paint_at(layer, layer->tiles[tile] - 1)->id != (uint32_t)*word)
            return false;
    return true;
}

/** In the VGLC's Zelda levels, two tiles of wall part the two halves of every door. */
static bool join_doors(Grid *grid, GError **error)
{
    const PfGridLegendEntry *door = pf_grid_legend_find(grid->legend, 'D');
    if (door == NULL ||
        (!pf_words_equal(door->type, "door") && !pf_words_equal(grid->map->legend, "zelda")))
        return true;
    const size_t width = grid->map->width, height = grid->map->height;
    for (size_t tile = 0; tile < width * height; tile++) {
        const size_t steps[] = {tile % width + 3 < width ? 1 : 0,
                                tile / width + 3 < height ? width : 0};
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
            if (spells(grid->layer, tile, steps[i], "DWWD") &&
                (!paint(grid, tile + steps[i], OPENED + 'W', line_at(grid, 0), error) ||
                 !paint(grid, tile + 2 * steps[i], OPENED + 'W', line_at(grid, 0), error)))
                return false;
    }
    return true;
}

/** In a legend of the user's own, links that are drawn with one character lead to each other. */
static const char *pair_of(const Grid *grid, const PfPaint *paint)
{
    return pf_words_contain("zelda doom", grid->map->legend) ? NULL : paint->name;
}

static bool add_objects(Grid *grid, GError **error)
{
    const size_t width = grid->map->width, size = width * grid->map->height;
    g_autofree bool *seen = g_new0(bool, size);
    for (size_t tile = 0; tile < size; tile++) {
        const char *type = pf_layer_paint_at(grid->layer, grid->layer->tiles[tile] - 1)->type;
        if (type == NULL || seen[tile])
            continue;
        const size_t y = tile / width;
        PfMapObject object = {.name = "",
                              .type = type,
                              .at = {(double)(tile % width) + 0.5, (double)y + 0.5},
                              .place = place_of(grid, line_at(grid, grid->first + (guint)y))};
        /* A door three tiles wide is one door; three enemies in a row are three. */
        object.has_area = pf_words_contain(
            "door lockeddoor gate start exit link teleport_destination " PF_LINK_ALIASES, type);
        object.pair = pair_of(grid, pf_layer_paint_at(grid->layer, grid->layer->tiles[tile] - 1));
        if (object.has_area)
            object.at = pf_layer_patch(grid->layer, tile, true, seen, &object.area);
        if (!pf_map_add_object(grid->map, grid->layer, &object, error))
            return false;
    }
    return true;
}

static const char *recognise_legend(const char *text, size_t length)
{
    bool used[128] = {0};
    for (size_t i = 0; i < length; i++)
        used[MIN((unsigned char)text[i], 127)] = true;
    return pf_grid_legend_recognise(used);
}

bool pf_read_text_grid(PfMap *map, const PfInput *file, PfInputs *inputs,
                       const PfLevelSettings *settings, GError **error)
{
    g_autoptr(GArray) lines = g_array_new(false, false, sizeof(Line));
    Grid grid = {.map = map, .lines = lines};
    size_t length;
    const char *text = pf_file_text(file->bytes, file->path, &length, error);
    if (text == NULL || !split_lines(&grid, text, length, error))
        return false;

    const bool has_header = starts_with(line_at(&grid, 0), "type ");
    map->format = has_header ? "movingai" : "text";
    map->knows_walls = true;
    map->legend = pf_is_given(settings->legend) ? pf_map_text(map, settings->legend.text)
                  : has_header                  ? "movingai"
                                                : recognise_legend(text, length);
    g_autoptr(PfGridLegend) legend = grid.legend =
        pf_grid_legend_read(settings, map->legend, inputs, error);
    if (legend == NULL || !(has_header ? read_moving_ai_header : measure)(&grid, error))
        return false;
    grid.layer = pf_map_add_layer(map, PF_LAYER_CHARACTERS, "grid", error);
    if (grid.layer == NULL || !pf_layer_allocate(map, grid.layer, map->width, map->height, error))
        return false;
    for (uint32_t y = 0; y < map->height; y++)
        if (!read_row(&grid, y, error))
            return false;
    return join_doors(&grid, error) && add_objects(&grid, error);
}
