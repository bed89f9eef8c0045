/*
 * The maps of RPG Maker MV and MZ. The story is not played, so no event blocks the way, and every
 * transfer and battle on any of an event's pages counts.
 */
#include "models/level/sim/formats/formats.h"

#include "common/base/number.h"
#include "common/base/suggest.h"
#include "models/level/sim/formats/document.h"
#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

/* A tile's flags in its tileset. The lowest four close its sides. */
enum { SIDES = 15, STAR = 0x10, BUSH = 0x40, TILE_LAYERS = 4, REGION_LAYER = 5 };

/* Commands of events. */
enum { TEXT = 101, COMMON_EVENT = 117, GOLD = 125, ARMOUR = 128, TRANSFER = 201, BATTLE = 301 };

enum { MAX_MAP_ID = 9999, MOST_CALLS = 8 };

typedef struct {
    PfMap *map;
    PfInputs *inputs;
    PfPlace place;
    json_t *tilesets, *infos, *common_events, *troops;
    GArray *queue; /* Of int: the maps to read. */
    bool follows_transfers;
} Project;

static void clear_project(Project *project)
{
    json_decref(project->tilesets);
    json_decref(project->infos);
    json_decref(project->troops);
    json_decref(project->common_events);
    g_array_unref(project->queue);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Project, clear_project)

static json_t *open_data(const Project *project, const char *name, PfPlace *place, GError **error)
{
    const PfInput *file = pf_inputs_open(project->inputs, project->place, name, error);
    if (file != NULL && place != NULL)
        *place = pf_place(file->path, 0);
    return file != NULL ? pf_document_parse(file, error) : NULL;
}

static int whole(const json_t *value)
{
    return (int)CLAMP(json_number_value(value), -1, INT32_MAX);
}

static int member(const json_t *object, const char *key)
{
    return whole(json_object_get(object, key));
}

/** Names may repeat, so the id comes first: "12 Beach". */
static const char *name_of(const Project *project, int id)
{
    const char *own = pf_member_text(json_array_get(project->infos, (size_t)id), "name");
    g_autofree char *name = g_strdup_printf("%d%s%s", id, *own ? " " : "", own);
    return pf_map_text(project->map, name);
}

static void enqueue(Project *project, int id)
{
    for (guint i = 0; i < project->queue->len; i++)
        if (g_array_index(project->queue, int, i) == id)
            return;
    g_array_append_val(project->queue, id);
}

/** Walls and roofs of buildings, and the tops of walls, are the autotiles from A3 on. */
static bool is_high(int tile)
{
    return tile >= 4352 && tile < 8192;
}

/** The closed sides, then whether it is high and a bush, and then its region. */
static uint32_t read_tile(const json_t *data, const json_t *flags, size_t tile, size_t area)
{
    uint32_t sides = SIDES, is_tall = 0, is_bush = 0;
    for (size_t z = 0; z < TILE_LAYERS; z++) {
        const int id = whole(json_array_get(data, z * area + tile));
        const uint32_t own = (uint32_t)whole(json_array_get(flags, (size_t)id));
        sides = own & STAR ? sides : own & SIDES;
        is_tall |= is_high(id);
        is_bush |= (own & BUSH) != 0;
    }
    const uint32_t region = (uint32_t)whole(json_array_get(data, REGION_LAYER * area + tile)) & 255;
    return sides | is_tall << 4 | is_bush * PF_ZONING_BUSH | region << PF_ZONING_REGION_SHIFT;
}

static bool read_ground(const Project *project, const json_t *root, GError **error)
{
    PfMap *map = project->map;
    const json_t *data = json_object_get(root, "data");
    const json_t *tileset = json_array_get(project->tilesets, (size_t)member(root, "tilesetId"));
    if (!pf_map_set_size(map, member(root, "width"), member(root, "height"), map->place, error))
        return false;
    const size_t area = (size_t)map->width * map->height;
    if (json_array_size(data) < TILE_LAYERS * area)
        return pf_refuse(error, map->place, "the map's data is too short for %u x %u tiles",
                         map->width, map->height);
    if (!json_is_object(tileset))
        return pf_refuse(error, map->place, "Tilesets.json has no tileset %d",
                         member(root, "tilesetId"));
    PfLayer *layer = pf_map_add_layer(map, PF_LAYER_VALUES, "passage", error);
    if (layer == NULL || !pf_layer_allocate(map, layer, map->width, map->height, error))
        return false;
    for (size_t i = 0; i < area; i++) {
        const uint32_t key = read_tile(data, json_object_get(tileset, "flags"), i, area);
        PfPaint *fresh;
        if (!pf_layer_paint(map, layer, i, key, &fresh, error))
            return false;
        if (fresh != NULL && (key & SIDES) == SIDES)
            fresh->flags = key & 1 << 4 ? PF_TILE_WALL : PF_TILE_BLOCKS_WALKING;
        else if (fresh != NULL)
            fresh->closed_sides = key & SIDES;
    }
    return true;
}

/** One event, and what its commands have come to so far. */
typedef struct {
    Project *project;
    PfLayer *layer;
    PfMapObject object;
    GHashTable *done; /* The transfers and battles, which several pages may repeat. */
    GError **error;
    bool gives, talks;
} Event;

static bool add_object(Event *event, const char *type, const char *const *names,
                       const char *const *texts)
{
    PfMap *map = event->project->map;
    g_autofree char *values = g_strjoinv("\n", (char **)texts);
    if (!g_hash_table_add(event->done, g_strconcat(type, values, NULL)))
        return true;
    g_autoptr(GArray) list = g_array_new(false, false, sizeof(PfLevelProperty));
    for (; *names != NULL; names++)
        pf_map_add_property(map, list, *names, *texts++);
    PfMapObject object = event->object;
    object.type = type;
    return pf_map_keep_properties(map, list, &object.properties, event->error) &&
           pf_map_add_object(map, event->layer, &object, event->error);
}

#define TEXTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/** Where variables say the place, it is unknown, and the transfer is left out. */
static bool add_transfer(Event *event, const json_t *given)
{
    const int id = whole(json_array_get(given, 0)) == 0 ? whole(json_array_get(given, 1)) : 0;
    if (id > 0 && id <= MAX_MAP_ID && event->project->follows_transfers)
        enqueue(event->project, id);
    return add_object(event, "transfer", TEXTS("to_map", "to_x", "to_y"),
                      TEXTS(name_of(event->project, id),
                            pf_number_text(whole(json_array_get(given, 2))).text,
                            pf_number_text(whole(json_array_get(given, 3))).text));
}

static bool read_commands(Event *event, const json_t *list, int *calls_left)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const int code = member(json_array_get(list, i), "code");
        const json_t *given = json_object_get(json_array_get(list, i), "parameters");
        const int first = whole(json_array_get(given, 0)), second = whole(json_array_get(given, 1));
        const json_t *called = json_array_get(event->project->common_events, (size_t)first);
        event->talks |= code == TEXT;
        event->gives |= code >= GOLD && code <= ARMOUR && (code == GOLD ? first : second) == 0;
        if ((code == TRANSFER && !add_transfer(event, given)) ||
            (code == BATTLE && !add_object(event, "enemy", TEXTS("troop"),
                                           TEXTS(first == 0 ? pf_number_text(second).text : ""))) ||
            (code == COMMON_EVENT && (*calls_left)-- > 0 &&
             !read_commands(event, json_object_get(called, "list"), calls_left)))
            return false;
    }
    return true;
}

static bool read_event(Project *project, PfLayer *layer, const json_t *source, GError **error)
{
    g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Event event = {project,
                   layer,
                   {.name = pf_map_text(project->map, pf_member_text(source, "name")),
                    .at = {member(source, "x") + 0.5, member(source, "y") + 0.5},
                    .place = project->map->place},
                   done,
                   .error = error};
    const json_t *pages = json_object_get(source, "pages");
    bool shows = false;
    for (size_t i = 0; i < json_array_size(pages); i++) {
        const json_t *page = json_array_get(pages, i);
        int calls_left = MOST_CALLS;
        shows |= *pf_member_text(json_object_get(page, "image"), "characterName") != '\0';
        if (!read_commands(&event, json_object_get(page, "list"), &calls_left))
            return false;
    }
    if (g_hash_table_size(done) > 0 || !shows || !(event.gives || event.talks))
        return true;
    return add_object(&event, event.gives ? "collectible" : "npc", (const char *const[]){NULL},
                      (const char *const[]){NULL});
}

/** Each entry of the map's list is an enemy that lurks all over the map. */
static bool read_encounters(Project *project, PfLayer *layer, const json_t *root, GError **error)
{
    const json_t *list = json_object_get(root, "encounterList");
    const PfLevelBox whole_map = {0, 0, project->map->width, project->map->height};
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i), *set = json_object_get(entry, "regionSet");
        const int troop = member(entry, "troopId");
        g_autoptr(GString) regions = g_string_new(NULL);
        for (size_t n = 0; n < json_array_size(set); n++)
            g_string_append_printf(regions, "%s%d", n > 0 ? " " : "",
                                   whole(json_array_get(set, n)));
        g_autoptr(GHashTable) done = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        Event event = {project,
                       layer,
                       {.name = pf_map_text(
                            project->map,
                            pf_member_text(json_array_get(project->troops, (size_t)troop), "name")),
                        .at = {whole_map.right / 2, whole_map.bottom / 2},
                        .area = whole_map,
                        .has_area = true,
                        .place = project->map->place},
                       done,
                       .error = error};
        if (member(entry, "weight") > 0 &&
            !add_object(&event, "enemy",
                        TEXTS("troop", "encounter_steps", "encounter_weight", "encounter_regions"),
                        TEXTS(pf_number_text(troop).text,
                              pf_number_text(MAX(member(root, "encounterStep"), 1)).text,
                              pf_number_text(member(entry, "weight")).text, regions->str)))
            return false;
    }
    return true;
}

static bool read_one(Project *project, int id, const json_t *root, const json_t *system,
                     GError **error)
{
    PfMap *map = project->map;
    PfLayer *layer = read_ground(project, root, error)
                         ? pf_map_add_layer(map, PF_LAYER_OBJECTS, "events", error)
                         : NULL;
    const json_t *events = json_object_get(root, "events");
    for (size_t i = 0; layer != NULL && i < json_array_size(events); i++) {
        const json_t *event = json_array_get(events, i);
        const bool is_on_map =
            (uint32_t)member(event, "x") < map->width && (uint32_t)member(event, "y") < map->height;
        if (json_is_object(event) && is_on_map && !read_event(project, layer, event, error))
            return false;
    }
    const PfMapObject start = {
        .name = "",
        .type = "start",
        .at = {member(system, "startX") + 0.5, member(system, "startY") + 0.5},
        .place = map->place};
    const int scrolls = member(root, "scrollType");
    return layer != NULL && read_encounters(project, layer, root, error) &&
           (member(system, "startMapId") != id || pf_map_add_object(map, layer, &start, error)) &&
           pf_map_end_part(
               map, (PfMapPart){name_of(project, id), .wraps = {scrolls & 2, scrolls & 1}}, error);
}

static bool choose_maps(Project *project, PfAssignment name, GError **error)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (size_t id = 0; id < json_array_size(project->infos); id++)
        g_ptr_array_add(known, (char *)pf_member_text(json_array_get(project->infos, id), "name"));
    g_auto(GStrv) names = pf_words_split(name.text);
    for (char **next = names; *next != NULL; next++) {
        guint64 number;
        const int id = g_ascii_string_to_unsigned(*next, 10, 1, MAX_MAP_ID, &number, NULL)
                           ? (int)number
                           : pf_name_index(*next, pf_name_list(known));
        if (id < 0)
            return pf_refuse_unknown(error, name.place, "map", *next, pf_name_list(known));
        enqueue(project, id);
    }
    return true;
}

/** A map that a transfer names and the project lacks is left out, like any link to nowhere. */
static bool read_queue(Project *project, const json_t *system, GError **error)
{
    const guint n_named = project->queue->len;
    for (guint i = 0; i < project->queue->len; i++) {
        const int id = g_array_index(project->queue, int, i);
        g_autofree char *name = g_strdup_printf("Map%03d.json", id);
        if (i >= n_named && pf_inputs_open(project->inputs, project->place, name, NULL) == NULL)
            continue;
        g_autoptr(json_t) root = open_data(project, name, &project->map->place, error);
        if (root == NULL || !read_one(project, id, root, system, error))
            return false;
    }
    project->map->place = project->place;
    return true;
}

bool pf_read_rpg_maker(PfMap *map, const json_t *root, PfInputs *inputs, PfAssignment name,
                       GError **error)
{
    map->format = "rpg_maker";
    map->knows_walls = true;
    g_auto(Project)
        project = {map, inputs, map->place, .queue = g_array_new(false, false, sizeof(int))};
    project.tilesets = open_data(&project, "Tilesets.json", NULL, error);
    project.infos = open_data(&project, "MapInfos.json", NULL, NULL);
    project.common_events = open_data(&project, "CommonEvents.json", NULL, NULL);
    project.troops = open_data(&project, "Troops.json", NULL, NULL);
    if (project.tilesets == NULL)
        return false;
    if (json_object_get(root, "tilesetId") != NULL) {
        g_autofree char *file = pf_map_name_of(map->place.file);
        g_autoptr(json_t) system = open_data(&project, "System.json", NULL, NULL);
        const gint64 id = g_ascii_strtoll(file + strcspn(file, "0123456789"), NULL, 10);
        return read_one(&project, (int)CLAMP(id, 1, MAX_MAP_ID), root, system, error);
    }
    project.follows_transfers = !pf_is_given(name);
    if (project.follows_transfers)
        enqueue(&project, member(root, "startMapId"));
    return choose_maps(&project, name, error) && read_queue(&project, root, error);
}
