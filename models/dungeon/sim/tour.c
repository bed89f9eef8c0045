#include "models/dungeon/sim/tour.h"

static void reach(PfTour *tour, const PfDungeon *dungeon, GArray *queue, PfDungeonSpot spot,
                  int steps)
{
    const PfRoom *room = &pf_dungeon_room(dungeon, spot.room)->room;
    PfTourRoom *toured = &tour->rooms[spot.room];
    const int index = pf_room_index(room, spot.at);
    if (pf_room_tile(room, spot.at) == PF_TILE_WALL || toured->tile_steps[index] != PF_NOT_REACHED)
        return;
    toured->tile_steps[index] = tour->longest_walk = steps;
    if (toured->steps == PF_NOT_REACHED)
        toured->steps = steps;
    if (room->tiles[index] == PF_TILE_DOOR) {
        pf_tile_set_add(&toured->open_doors, index);
        if (toured->arrival == PF_NO_TILE)
            toured->arrival = index;
    }
    g_array_append_val(queue, spot);
}

static void walk(PfTour *tour, const PfDungeon *dungeon)
{
    g_autoptr(GArray) queue = g_array_new(FALSE, FALSE, sizeof(PfDungeonSpot));
    g_autofree PfTileSet *linked = pf_dungeon_linked_doors(dungeon);
    reach(tour, dungeon, queue, tour->start, 0);
    for (guint next = 0; next < queue->len; next++) {
        const PfDungeonSpot here = g_array_index(queue, PfDungeonSpot, next);
        const PfRoom *room = &pf_dungeon_room(dungeon, here.room)->room;
        const int steps = tour->rooms[here.room].tile_steps[pf_room_index(room, here.at)] + 1;
        for (PfSide side = 0; side < PF_NO_SIDE; side++)
            reach(tour, dungeon, queue, (PfDungeonSpot){here.room, pf_spot_beside(here.at, side)},
                  steps);
        if (!pf_tile_set_has(&linked[here.room], pf_room_index(room, here.at)))
            continue;
        for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++) {
            const PfDungeonSpot *ends = pf_dungeon_link_at(dungeon, i / 2)->ends;
            if (ends[i % 2].room == here.room && pf_spot_equal(ends[i % 2].at, here.at))
                reach(tour, dungeon, queue, ends[1 - i % 2], steps);
        }
    }
}

static void find_flaw(PfTourRoom *toured, const PfRoom *room)
{
    PfTileSet lost = {0};
    for (int i = 0; i < pf_room_area(room); i++) {
        if (room->tiles[i] != PF_TILE_WALL && toured->tile_steps[i] == PF_NOT_REACHED) {
            pf_tile_set_add(&lost, i);
            toured->has_flaw = true;
        }
    }
    if (toured->has_flaw)
        toured->flaw = pf_flaw_unreachable(room, &lost, "the start");
}

PfTour *pf_tour_dungeon(const PfDungeon *dungeon)
{
    PfTour *tour = g_malloc0(sizeof *tour + dungeon->rooms->len * sizeof *tour->rooms);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        tour->rooms[i].steps = PF_NOT_REACHED;
        tour->rooms[i].arrival = PF_NO_TILE;
        for (int tile = 0; tile < PF_ROOM_MAX_TILES; tile++)
            tour->rooms[i].tile_steps[tile] = PF_NOT_REACHED;
    }
    tour->start = pf_dungeon_start(dungeon);
    if (tour->start.room == PF_NO_ROOM)
        tour->reason = "there is no start, and no door to start at";
    else if (pf_room_tile(&pf_dungeon_room(dungeon, tour->start.room)->room, tour->start.at) ==
             PF_TILE_WALL)
        tour->reason = "the start is in a wall";
    if (tour->reason != NULL)
        return tour;

    walk(tour, dungeon);
    tour->is_feasible = true;
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        if (!pf_dungeon_room(dungeon, i)->is_disabled)
            find_flaw(&tour->rooms[i], &pf_dungeon_room(dungeon, i)->room);
        tour->is_feasible &= !tour->rooms[i].has_flaw;
    }
    return tour;
}

PfRoom pf_tour_room(const PfTour *tour, const PfDungeon *dungeon, int index)
{
    PfRoom room = pf_dungeon_room(dungeon, index)->room;
    if (room.entrance == PF_NO_TILE)
        room.entrance = tour->rooms[index].arrival;
    return room;
}

PfScore *pf_tour_score(const PfTour *tour, const PfDungeon *dungeon, int index,
                       const PfWishes *wishes, const PfRoom *reference)
{
    const PfBrief brief = pf_brief_of(wishes, pf_dungeon_room(dungeon, index)->preset);
    if (wishes->scoring == PF_SCORING_EDDY)
        return pf_score_room(&pf_dungeon_room(dungeon, index)->room, &brief, reference, NULL);
    const PfRoom room = pf_tour_room(tour, dungeon, index);
    return pf_score_room(&room, &brief, reference, &tour->rooms[index].open_doors);
}
