/* A dungeon as a map: its floor plan, with enemies, treasure, bosses, the start and an exit. */
#include "models/dungeon/sim/formats/files.h"
#include "models/dungeon/sim/plan.h"
#include "models/dungeon/sim/traversal.h"
#include "models/level/sim/formats/formats.h"

typedef struct {
    PfMap *map;
    const PfDungeon *dungeon;
    const PfDungeonFloorPlan *plan;
    PfLayer *objects;
} Builder;

static bool add_walls(const Builder *builder, GError **error)
{
    PfMap *map = builder->map;
    const PfDungeonFloorPlan *plan = builder->plan;
    if (!pf_map_set_size(map, plan->width, plan->height, map->place, error))
        return false;
    PfLayer *layer = pf_map_add_layer(map, PF_LAYER_VALUES, "walls", error);
    if (layer == NULL || !pf_layer_allocate(map, layer, plan->width, plan->height, error))
        return false;
    for (size_t i = 0; i < (size_t)map->width * map->height; i++) {
        const bool is_wall = plan->tiles[i] == PF_ROOM_TILE_WALL;
        PfPaint *fresh;
        if (!pf_layer_paint(map, layer, i, is_wall, &fresh, error))
            return false;
        if (fresh != NULL) {
            fresh->id = is_wall;
            fresh->name = pf_tile_names[is_wall ? PF_ROOM_TILE_WALL : PF_ROOM_TILE_FLOOR];
            fresh->flags = is_wall ? PF_TILE_WALL : 0;
        }
    }
    return true;
}

/** Names it like "hall enemy 2", if it has a @number. */
static bool add_object(const Builder *builder, PfDungeonSpot spot, const char *type,
                       const char *word, int number, GError **error)
{
    const PfRoomSpot at = pf_floor_plan_spot(builder->plan, spot);
    const char *room = pf_dungeon_room(builder->dungeon, spot.room)->name;
    g_autofree char *name =
        number > 0 ? g_strdup_printf("%s %s %d", room, word, number) : g_strdup(word);
    g_autoptr(GArray) properties = g_array_new(FALSE, FALSE, sizeof(PfLevelProperty));
    pf_map_add_property(builder->map, properties, "room", room);
    PfMapObject object = {.name = pf_map_text(builder->map, name),
                          .type = type,
                          .at = {at.x + 0.5, at.y + 0.5},
                          .place = builder->map->place};
    return pf_map_keep_properties(builder->map, properties, &object.properties, error) &&
           pf_map_add_object(builder->map, builder->objects, &object, error);
}

static bool add_contents(const Builder *builder, int index, GError **error)
{
    const PfRoom *room = &pf_dungeon_room(builder->dungeon, index)->room;
    int counts[PF_ROOM_TILE_KINDS] = {0};
    for (int i = 0; i < pf_room_area(room); i++) {
        const PfRoomTile tile = room->tiles[i];
        if ((tile == PF_ROOM_TILE_ENEMY || tile == PF_ROOM_TILE_TREASURE) &&
            !add_object(builder, (PfDungeonSpot){index, pf_room_spot(room, i)},
                        tile == PF_ROOM_TILE_ENEMY ? "enemy" : "collectible", pf_tile_names[tile],
                        ++counts[tile], error))
            return false;
    }
    const PfDungeonRoom *whole = pf_dungeon_room(builder->dungeon, index);
    for (int i = 0; i < whole->n_entities; i++) {
        const char *type = pf_map_text(builder->map, whole->entities[i].type);
        if (!add_object(builder, (PfDungeonSpot){index, whole->entities[i].at}, type, type, i + 1,
                        error))
            return false;
    }
    PfRoomSpot centres[PF_ROOM_MAX_BOSSES];
    for (int i = 0, count = pf_room_bosses(room, centres); i < count; i++)
        if (!add_object(builder, (PfDungeonSpot){index, centres[i]}, "boss", "boss", i + 1, error))
            return false;
    return true;
}

/** The farthest door that leads out of the dungeon or, without one, the farthest floor. */
static PfDungeonSpot find_exit(const Builder *builder, const PfDungeonTraversal *traversal)
{
    PfDungeonSpot exit = {.room = PF_NO_ROOM};
    g_autofree PfRoomTileSet *linked = pf_dungeon_linked_doors(builder->dungeon);
    int best = 0;
    for (int index = 0; index < pf_dungeon_size(builder->dungeon); index++) {
        const PfRoom *room = &pf_dungeon_room(builder->dungeon, index)->room;
        for (int i = 0; i < pf_room_area(room); i++) {
            const PfDungeonSpot spot = {index, pf_room_spot(room, i)};
            int merit = traversal->rooms[index].tile_steps[i];
            if (room->tiles[i] == PF_ROOM_TILE_DOOR && merit > 0 &&
                !pf_tile_set_has(&linked[index], i))
                merit += traversal->longest_walk;
            else if (room->tiles[i] != PF_ROOM_TILE_FLOOR)
                continue;
            exit = merit > best ? spot : exit;
            best = MAX(best, merit);
        }
    }
    return exit;
}

static bool add_objects(Builder *builder, GError **error)
{
    builder->objects = pf_map_add_layer(builder->map, PF_LAYER_OBJECTS, "entities", error);
    if (builder->objects == NULL)
        return false;
    for (int i = 0; i < pf_dungeon_size(builder->dungeon); i++)
        if (!pf_dungeon_room(builder->dungeon, i)->is_disabled && !add_contents(builder, i, error))
            return false;
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(builder->dungeon);
    const PfDungeonSpot exit = find_exit(builder, traversal);
    return (traversal->start.room == PF_NO_ROOM ||
            add_object(builder, traversal->start, "start", "start", 0, error)) &&
           (exit.room == PF_NO_ROOM || add_object(builder, exit, "final_goal", "exit", 0, error));
}

bool pf_read_dungeon_map(PfMap *map, const PfInput *file, PfInputs *inputs, GError **error)
{
    map->format = "dungeon";
    map->knows_walls = true;
    g_autoptr(PfDungeon) dungeon = pf_dungeon_read(file, inputs, error);
    g_autoptr(PfDungeonFloorPlan) plan =
        dungeon == NULL ? NULL : pf_floor_plan_new(dungeon, map->place, error);
    if (plan == NULL)
        return false;
    if (plan->stuck_link >= 0) {
        const PfDungeonSpot *ends = pf_dungeon_link_at(dungeon, (size_t)plan->stuck_link)->ends;
        return pf_refuse(
            error, map->place,
            "a level is flat, and the passage from '%s' to '%s' would cross or touch another; "
            "move its doors, or give the rooms cells",
            pf_dungeon_room(dungeon, ends[0].room)->name,
            pf_dungeon_room(dungeon, ends[1].room)->name);
    }
    Builder builder = {.map = map, .dungeon = dungeon, .plan = plan};
    return add_walls(&builder, error) && add_objects(&builder, error);
}
