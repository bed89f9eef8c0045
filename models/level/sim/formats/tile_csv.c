#include "models/level/sim/formats/formats.h"

#include "common/input/records.h"
#include "models/level/sim/formats/tiled/tiled.h"

#include <string.h>

bool pf_is_tile_csv(const PfInput *file)
{
    size_t length;
    const char *text = pf_file_text(file->bytes, file->path, &length, NULL);
    g_autofree char *head = g_strndup(text ?: "", text != NULL ? MIN(length, 64) : 0);
    return g_regex_match_simple("^\\s*-?\\d+ *[,;\\t] *-?\\d", head, G_REGEX_RAW, 0);
}

/** LDtk ends each row with a comma. */
static uint32_t width_of(const PfRecords *records, size_t row)
{
    const uint32_t count = pf_records_row(records, row)->count;
    return count - (*pf_records_field(records, row, count - 1) == '\0');
}

static bool read_row(PfMap *map, PfLayer *layer, const PfRecords *records, uint32_t y,
                     GError **error)
{
    const PfPlace place = {map->place.file, pf_records_row(records, y)->line};
    if (width_of(records, y) != map->width)
        return pf_refuse(error, place, "this row has %u tiles, but the first has %u",
                         width_of(records, y), map->width);
    for (uint32_t x = 0; x < map->width; x++) {
        const char *text = pf_records_field(records, y, x);
        gint64 id;
        PfPaint *fresh;
        if (!g_ascii_string_to_signed(text, 10, INT32_MIN, UINT32_MAX, &id, NULL))
            return pf_refuse(error, place, "'%s' in column %u is no tile id", text, x + 1);
        if (id != -1 && !pf_layer_paint(map, layer, (size_t)y * map->width + x,
                                        (uint32_t)id & PF_TILED_GID_MASK, &fresh, error))
            return false;
    }
    return true;
}

bool pf_read_tile_csv(PfMap *map, const PfInput *file, GError **error)
{
    map->format = "csv";
    size_t length;
    const char *text = pf_file_text(file->bytes, file->path, &length, error);
    g_autofree char *head = g_strndup(text, MIN(length, 64));
    g_autoptr(PfRecords) records =
        pf_records_split(text, length, *strpbrk(head, ",;\t"), PF_LEVEL_MAX_SIDE + 1);
    if (!pf_map_set_size(map, width_of(records, 0), records->rows->len, map->place, error))
        return false;
    /* Tiled calls the file of a layer MAP_LAYER.csv. */
    g_autofree char *name = pf_map_name_of(file->name);
    const char *mark = strrchr(name, '_');
    PfLayer *layer = pf_map_add_layer(map, PF_LAYER_TILES, mark != NULL ? mark + 1 : name, error);
    if (layer == NULL || !pf_layer_allocate(map, layer, map->width, map->height, error))
        return false;
    for (uint32_t y = 0; y < map->height; y++)
        if (!read_row(map, layer, records, y, error))
            return false;
    return true;
}
