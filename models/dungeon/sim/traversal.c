#include "models/dungeon/sim/traversal.h"

static void reach(PfDungeonTraversal *traversal, const PfDungeon *dungeon, GArray *queue,
                  PfDungeonSpot spot, int steps)
{
    const PfRoom *room = &pf_dungeon_room(dungeon, spot.room)->room;
    PfDungeonTraversedRoom *toured = &traversal->rooms[spot.room];
    const int index = pf_room_index(room, spot.at);
    if (pf_room_tile(room, spot.at) == PF_ROOM_TILE_WALL ||
        toured->tile_steps[index] != PF_NOT_REACHED)
        return;
    toured->tile_steps[index] = traversal->longest_walk = steps;
    if (toured->steps == PF_NOT_REACHED)
        toured->steps = steps;
    if (room->tiles[index] == PF_ROOM_TILE_DOOR) {
        pf_tile_set_add(&toured->open_doors, index);
        if (toured->arrival == PF_NO_TILE)
            toured->arrival = index;
    }
    g_array_append_val(queue, spot);
}

static void walk(PfDungeonTraversal *traversal, const PfDungeon *dungeon)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(PfDungeonSpot));
    g_autofree PfRoomTileSet *linked = pf_dungeon_linked_doors(dungeon);
    reach(traversal, dungeon, queue, traversal->start, 0);
    for (guint next = 0; next < queue->len; next++) {
        const PfDungeonSpot here = g_array_index(queue, PfDungeonSpot, next);
        const PfRoom *room = &pf_dungeon_room(dungeon, here.room)->room;
        const int steps = traversal->rooms[here.room].tile_steps[pf_room_index(room, here.at)] + 1;
        for (PfRoomSide side = 0; side < PF_NO_SIDE; side++)
            reach(traversal, dungeon, queue,
                  (PfDungeonSpot){here.room, pf_spot_beside(here.at, side)}, steps);
        if (!pf_tile_set_has(&linked[here.room], pf_room_index(room, here.at)))
            continue;
        for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++) {
            const PfDungeonSpot *ends = pf_dungeon_link_at(dungeon, i / 2)->ends;
            if (ends[i % 2].room == here.room && pf_spot_equal(ends[i % 2].at, here.at))
                reach(traversal, dungeon, queue, ends[1 - i % 2], steps);
        }
    }
}

static void find_flaw(PfDungeonTraversedRoom *toured, const PfRoom *room)
{
    PfRoomTileSet lost = {0};
    for (int i = 0; i < pf_room_area(room); i++) {
        if (room->tiles[i] != PF_ROOM_TILE_WALL && toured->tile_steps[i] == PF_NOT_REACHED) {
            pf_tile_set_add(&lost, i);
            toured->has_flaw = true;
        }
    }
    if (toured->has_flaw)
        toured->flaw = pf_flaw_unreachable(room, &lost, "the start");
}

PfDungeonTraversal *pf_traversal_dungeon(const PfDungeon *dungeon)
{
    PfDungeonTraversal *traversal =
        g_malloc0(sizeof *traversal + dungeon->rooms->len * sizeof *traversal->rooms);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        traversal->rooms[i].steps = PF_NOT_REACHED;
        traversal->rooms[i].arrival = PF_NO_TILE;
        for (int tile = 0; tile < PF_ROOM_MAX_TILES; tile++)
            traversal->rooms[i].tile_steps[tile] = PF_NOT_REACHED;
    }
    traversal->start = pf_dungeon_start(dungeon);
    if (traversal->start.room == PF_NO_ROOM)
        traversal->reason = "there is no start, and no door to start at";
    else if (pf_room_tile(&pf_dungeon_room(dungeon, traversal->start.room)->room,
                          traversal->start.at) == PF_ROOM_TILE_WALL)
        traversal->reason = "the start is in a wall";
    if (traversal->reason != NULL)
        return traversal;

    walk(traversal, dungeon);
    traversal->is_feasible = true;
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        if (!pf_dungeon_room(dungeon, i)->is_disabled)
            find_flaw(&traversal->rooms[i], &pf_dungeon_room(dungeon, i)->room);
        traversal->is_feasible &= !traversal->rooms[i].has_flaw;
    }
    return traversal;
}

PfRoom pf_traversal_room(const PfDungeonTraversal *traversal, const PfDungeon *dungeon, int index)
{
    PfRoom room = pf_dungeon_room(dungeon, index)->room;
    if (room.entrance == PF_NO_TILE)
        room.entrance = traversal->rooms[index].arrival;
    return room;
}

PfDungeonScore *pf_traversal_score(const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                                   int index, const PfRoomOverrides *overrides,
                                   const PfRoom *reference)
{
    const PfRoomObjective objective =
        pf_objective_of(overrides, pf_dungeon_room(dungeon, index)->preset);
    if (overrides->scoring == PF_SCORING_EDDY)
        return pf_score_room(&pf_dungeon_room(dungeon, index)->room, &objective, reference, NULL);
    const PfRoom room = pf_traversal_room(traversal, dungeon, index);
    return pf_score_room(&room, &objective, reference, &traversal->rooms[index].open_doors);
}
