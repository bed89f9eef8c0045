/* Tiled's worlds: maps with places, listed or found by the pattern of their names. */
#include "models/level/sim/formats/formats.h"

#include "common/base/number.h"
#include "models/level/sim/formats/document.h"

#include <math.h>
#include <string.h>

typedef struct {
    PfMap *map;
    PfInputs *inputs;
    PfPlace place;
    const char *name;
    PfLevelPoint tile; /* Pixels; 0 until a map is read. */
} World;

static bool add_map(World *world, const char *reference, PfLevelPoint at, GError **error)
{
    PfMap *map = world->map;
    const PfInput *file = pf_inputs_open(world->inputs, world->place, reference, error);
    g_autoptr(json_t) root = file != NULL ? pf_document_parse(file, error) : NULL;
    if (root == NULL)
        return false;
    map->place = pf_place(file->path, 0);
    if (!json_is_array(json_object_get(root, "layers")))
        return pf_refuse(error, map->place, "this is not a Tiled map");
    if (!pf_read_tiled(map, root, world->inputs, error))
        return false;
    const PfLevelPoint tile = {pf_member_number(root, "tilewidth", 0),
                               pf_member_number(root, "tileheight", 0)};
    if (world->tile.x > 0 && (tile.x != world->tile.x || tile.y != world->tile.y))
        return pf_refuse(error, map->place,
                         "its tiles are %g x %g pixels, and those of the world's first map %g x %g",
                         tile.x, tile.y, world->tile.x, world->tile.y);
    if (!(fabs(at.x) + fabs(at.y) < 1e12))
        return pf_refuse(error, world->place, "'%s' has no valid position", reference);
    world->tile = tile;
    /* A world's positions are on the screen, where an isometric map's rows run at a slant. */
    const bool is_isometric = strcmp(map->orientation, "isometric") == 0;
    const double x = at.x / tile.x + (is_isometric ? map->height / 2.0 : 0), y = at.y / tile.y;
    g_autofree char *name = pf_map_name_of(reference);
    return pf_map_end_part(map,
                           (PfMapPart){name, world->name,
                                       .x = llround(is_isometric ? y + x : x) + map->left,
                                       .y = llround(is_isometric ? y - x : y) + map->top},
                           error);
}

static int compare_names(const void *first, const void *second)
{
    return strcmp(*(char *const *)first, *(char *const *)second);
}

/** The files beside the world: on the disk, or among those that a job carries. */
static GPtrArray *list_neighbours(const World *world)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_path_get_dirname(world->place.file);
    g_autoptr(GDir) folder = pf_inputs_are_sealed(world->inputs) ? NULL : g_dir_open(path, 0, NULL);
    for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;)
        g_ptr_array_add(names, g_strdup(name));
    g_autoptr(GPtrArray) files = pf_inputs_list(world->inputs);
    for (guint i = 0; folder == NULL && i < files->len; i++) {
        g_autofree char *name = g_path_get_basename(((PfInput *)files->pdata[i])->name);
        if (pf_inputs_find(world->inputs, world->place, name) == files->pdata[i])
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

static double captured(const GMatchInfo *match, int group)
{
    g_autofree char *text = g_match_info_fetch(match, group);
    double number;
    return text != NULL && pf_number_parse(text, &number) ? number : NAN;
}

static bool add_matching(World *world, const json_t *pattern, GError **error)
{
    g_autoptr(GRegex) regex = g_regex_new(pf_member_text(pattern, "regexp"), G_REGEX_RAW, 0, NULL);
    if (regex == NULL || g_regex_get_capture_count(regex) != 2)
        return pf_refuse(error, world->place,
                         "a pattern needs a regexp with two groups, for x and y");
    g_autoptr(GPtrArray) names = list_neighbours(world);
    for (guint i = 0; i < names->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(regex, names->pdata[i], 0, &match))
            continue;
        const PfLevelPoint at = {captured(match, 1) * pf_member_number(pattern, "multiplierX", 1) +
                                     pf_member_number(pattern, "offsetX", 0),
                                 captured(match, 2) * pf_member_number(pattern, "multiplierY", 1) +
                                     pf_member_number(pattern, "offsetY", 0)};
        if (!add_map(world, names->pdata[i], at, error))
            return false;
    }
    return true;
}

bool pf_read_tiled_world(PfMap *map, const json_t *root, PfInputs *inputs, GError **error)
{
    g_autofree char *name = pf_map_name_of(map->place.file);
    World world = {map, inputs, map->place, name, {0, 0}};
    const json_t *maps = json_object_get(root, "maps"),
                 *patterns = json_object_get(root, "patterns");
    for (size_t i = 0; i < json_array_size(maps); i++) {
        const json_t *entry = json_array_get(maps, i);
        const PfLevelPoint at = {pf_member_number(entry, "x", 0), pf_member_number(entry, "y", 0)};
        if (!add_map(&world, pf_member_text(entry, "fileName"), at, error))
            return false;
    }
    for (size_t i = 0; i < json_array_size(patterns); i++)
        if (!add_matching(&world, json_array_get(patterns, i), error))
            return false;
    map->place = world.place;
    return world.tile.x > 0 || pf_refuse(error, world.place, "the world has no maps");
}
