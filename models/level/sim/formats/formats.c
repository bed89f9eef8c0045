#include "models/level/sim/formats/formats.h"

#include "models/dungeon/sim/formats/files.h"
#include "models/level/sim/formats/document.h"
#include "models/level/sim/formats/mesh.h"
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
    if (pf_words_contain("world tmx tmj json xml ldtk ldtkl tsx tsj", extension))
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
    if (json_object_get(root, "maps") != NULL || json_object_get(root, "patterns") != NULL)
        return pf_read_tiled_world(map, root, inputs, error);
    if (json_object_get(root, "tilesetId") != NULL || json_object_get(root, "startMapId") != NULL)
        return pf_read_rpg_maker(map, root, inputs, settings->name, error);
    return pf_refuse(error, map->place, "this is no map of Tiled, LDtk or RPG Maker");
}

/** Formats that designers may try, and what to export instead. */
static const struct {
    const char *endings, *name, *advice;
} FOREIGN[] = {
    {"tscn scn tres escn", "a Godot scene", "glTF"},
    {"unity prefab asset", "a Unity scene", "FBX or glTF"},
    {"umap uasset t3d", "an Unreal level", "glTF or FBX"},
    {"blend", "a Blender file", "glTF"},
    {"dae stl ply 3ds usd usda usdc usdz", "a kind of mesh", "glTF, OBJ or FBX"},
    {"wad bsp vmf pk3", "a level of Doom, Quake or Source", "OBJ"},
    {"yy yyp gmx", "a GameMaker room", "a PNG mask"},
    {"ogmo oel", "an Ogmo level", "a PNG mask"},
    {"lua js", "a map as a program's source", ".tmx or .tmj"},
    {"rvdata rvdata2 rxdata lmu", "a map of an RPG Maker before MV", "a PNG mask"},
    {"jpg jpeg gif bmp webp tga psd ase aseprite svg", "a kind of picture", "a PNG mask"},
    {"xlsx xlsm ods", "a workbook", "CSV"},
};

static bool check_not_foreign(const char *path, PfPlace place, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(FOREIGN); i++)
        if (pf_words_contain(FOREIGN[i].endings, strrchr(path, '.')))
            return pf_refuse(error, place, "'%s' is %s, which is not read; export it as %s", path,
                             FOREIGN[i].name, FOREIGN[i].advice);
    return true;
}

static bool read_map(PfMap *map, const PfInput *file, PfInputs *inputs,
                     const PfLevelSettings *settings, GError **error)
{
    const char *extension = strrchr(file->name, '.');
    if (is_png(file, extension))
        return pf_read_png_mask(map, file, error);
    const bool has_legend = pf_is_given(settings->legend) || settings->characters->len > 0;
    if (!has_legend && pf_is_dungeon_file(file))
        return pf_read_dungeon_map(map, file, inputs, error);
    if (is_document(file, extension))
        return read_document(map, file, inputs, settings, error);
    if (!has_legend && pf_is_tile_csv(file))
        return pf_read_tile_csv(map, file, error);
    return pf_read_text_grid(map, file, inputs, settings, error);
}

char *pf_map_name_of(const char *path)
{
    char *name = g_filename_display_basename(path), *dot = strrchr(name, '.');
    if (dot != NULL && dot > name)
        *dot = '\0';
    return name;
}

/** A folder stands for the RPG Maker project in it. */
static const PfInput *open_map(PfInputs *inputs, PfAssignment setting, GError **error)
{
    static const char *const INSIDE[] = {"System.json", "data/System.json", "www/data/System.json"};
    g_autoptr(GError) failure = NULL;
    const PfInput *file = pf_inputs_open(inputs, setting.place, setting.text, &failure);
    for (size_t i = 0; file == NULL && i < G_N_ELEMENTS(INSIDE); i++) {
        g_autofree char *path = g_build_filename(setting.text, INSIDE[i], NULL);
        file = pf_inputs_open(inputs, setting.place, path, NULL);
    }
    if (file == NULL)
        g_propagate_error(error, g_steal_pointer(&failure));
    return file;
}

/** Reads one file as one part or more. @name is NULL to go by the file's. */
static bool add_file(PfMap *map, PfInputs *inputs, const PfLevelSettings *settings,
                     PfAssignment setting, const char *name, GError **error)
{
    if (pf_is_mesh_name(setting.text))
        return pf_refuse(error, setting.place,
                         "a mesh has its own floors; name it in level.map alone");
    const PfInput *file = check_not_foreign(setting.text, setting.place, error)
                              ? open_map(inputs, setting, error)
                              : NULL;
    if (file == NULL)
        return false;
    const guint n_parts = map->parts->len;
    map->place = pf_place(file->path, 0);
    map->knows_walls = false;
    g_autofree char *own = pf_map_name_of(file->name);
    return read_map(map, file, inputs, settings, error) &&
           (map->parts->len > n_parts ||
            pf_map_end_part(map, (PfMapPart){.name = name ?: own}, error));
}

PfMap *pf_map_open(PfInputs *inputs, const PfLevelSettings *settings, GError **error)
{
    if (!pf_level_is_given(settings)) {
        pf_error_set(error, PF_ERROR_INPUT, settings->map.place,
                     "level.map must name the level's file");
        return NULL;
    }
    g_autoptr(PfMap) map = pf_map_new(PF_NOWHERE);
    if (pf_is_given(settings->map) && !add_file(map, inputs, settings, settings->map, NULL, error))
        return NULL;
    PfPlace first = map->place;
    bool all_know_walls = map->knows_walls || map->parts->len == 0;
    for (guint i = 0; i < settings->floors->len; i++) {
        const PfAssignment file = g_array_index(settings->floors, PfAssignment, i);
        if (!add_file(map, inputs, settings, file, file.path, error))
            return NULL;
        first = first.file != NULL ? first : map->place;
        all_know_walls &= map->knows_walls;
    }
    map->place = first;
    map->knows_walls = all_know_walls;
    map->is_infinite &= map->parts->len == 1;
    return g_steal_pointer(&map);
}
