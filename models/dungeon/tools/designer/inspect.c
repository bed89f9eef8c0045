#include "models/dungeon/tools/designer/inspect.h"

#include "models/dungeon/tools/room/json.h"

/** Marks the walls that touch @first, by corners too. Returns whether they reach the border. */
static bool take_walls(const PfRoom *room, int first, PfRoomTileSet *seen)
{
    int queue[PF_ROOM_MAX_TILES], length = 0;
    bool reaches_border = false;
    queue[length++] = first;
    pf_tile_set_add(seen, first);
    for (int next = 0; next < length; next++) {
        const PfRoomSpot from = pf_room_spot(room, queue[next]);
        for (int i = 0; i < 9; i++) {
            const PfRoomSpot to = {from.x + i % 3 - 1, from.y + i / 3 - 1};
            const int tile = pf_room_index(room, to);
            if (!pf_room_contains(room, to)) {
                reaches_border = true;
            } else if (room->tiles[tile] == PF_ROOM_TILE_WALL && !pf_tile_set_has(seen, tile)) {
                pf_tile_set_add(seen, tile);
                queue[length++] = tile;
            }
        }
    }
    return reaches_border;
}

static int count_loops(const PfRoom *room)
{
    PfRoomTileSet seen = {0};
    int loops = 0;
    for (int i = 0; i < pf_room_area(room); i++)
        if (room->tiles[i] == PF_ROOM_TILE_WALL && !pf_tile_set_has(&seen, i))
            loops += !take_walls(room, i, &seen);
    return loops;
}

json_t *pf_design_inspect(const PfDungeon *dungeon)
{
    g_autofree PfDungeonTraversal *traversal = pf_traversal_dungeon(dungeon);
    const PfRoomOverrides overrides = pf_room_overrides_none();
    json_t *answer = pf_traversal_json(traversal, dungeon, &overrides);
    const json_t *scores = json_object_get(answer, "rooms");
    size_t enabled = 0;
    for (int i = 0; i < pf_dungeon_size(dungeon); i++)
        if (!pf_dungeon_room(dungeon, i)->is_disabled)
            json_object_set_new(json_array_get(scores, enabled++), "loops",
                                json_integer(count_loops(&pf_dungeon_room(dungeon, i)->room)));
    return answer;
}
