#include "models/level/sim/formats/formats.h"

#include "models/dungeon/sim/formats/files.h"
#include "models/level/sim/formats/document.h"
#include "models/level/sim/words.h"

#include <string.h>

static bool is_png(const PfInput *file, const char *extension)
{
    size_t size;
    const char *data = g_bytes_get_data(file->bytes, &size);
    return (size >= 4 && memcmp(data, "\x89PNG", 4) == 0) || pf_words_equal(extension, "png");
}

static bool is_document(const PfInput *file, const char *extension)
{
    if (pf_words_contain("tmx tmj json xml ldtk ldtkl tsx tsj", extension))
        return true;
    size_t size;
    const char *data = g_bytes_get_data(file->bytes, &size);
    g_autofree char *head = g_strndup(size > 0 ? data : "", MIN(size, 64));
    return g_regex_match_simple("^(\xEF\xBB\xBF)?\\s*(<\\?xml|<map |\\{\\s*\")", head, G_REGEX_RAW,
                                0);
}

static bool read_document(PfMap *map, const PfInput *file, PfInputs *inputs,
                          const PfLevelSettings *settings, GError **error)
{
    g_autoptr(json_t) root = pf_document_parse(file, error);
    if (root == NULL)
        return false;
    if (json_object_get(root, "layerInstances") != NULL)
        return pf_refuse(error, map->place,
                         "this is one level of an LDtk project; name the .ldtk file instead, and "
                         "pick the level with level.name");
    if (json_object_get(root, "jsonVersion") != NULL)
        return pf_read_ldtk(map, root, inputs, settings->name, error);
    if (json_is_array(json_object_get(root, "layers")))
        return pf_read_tiled(map, root, inputs, error);
    return pf_refuse(error, map->place, "this is neither a Tiled map nor an LDtk project");
}

static bool read_map(PfMap *map, const PfInput *file, PfInputs *inputs,
                     const PfLevelSettings *settings, GError **error)
{
    const char *extension = strrchr(settings->map.text, '.');
    if (is_png(file, extension))
        return pf_read_png_mask(map, file, error);
    const bool has_legend = pf_is_given(settings->legend) || settings->characters->len > 0;
    if (!has_legend && pf_is_dungeon_file(file))
        return pf_read_dungeon_map(map, file, inputs, error);
    if (is_document(file, extension))
        return read_document(map, file, inputs, settings, error);
    return pf_read_text_grid(map, file, inputs, settings, error);
}

PfMap *pf_map_open(PfInputs *inputs, const PfLevelSettings *settings, GError **error)
{
    if (!pf_is_given(settings->map)) {
        pf_error_set(error, PF_ERROR_INPUT, settings->map.place,
                     "level.map must name the level's file");
        return NULL;
    }
    const PfInput *file = pf_inputs_open(inputs, settings->map.place, settings->map.text, error);
    if (file == NULL)
        return NULL;
    g_autoptr(PfMap) map = pf_map_new(pf_place(file->path, 0));
    return read_map(map, file, inputs, settings, error) ? g_steal_pointer(&map) : NULL;
}
