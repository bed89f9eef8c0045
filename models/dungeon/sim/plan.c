#include "models/dungeon/sim/plan.h"

enum { MAX_SIDE = 2048, WIDEST_GAP = 13, ROCK = 0, SOLID = -1, OPEN = -2 };

typedef struct {
    const PfDungeon *dungeon;
    PfDungeonFloorPlan *plan;
    int *
        owners; /* Of each tile: ROCK, a room's SOLID or OPEN tile, or 1 + the link that uses it. */
    int *came_from, *queue;
} Digger;

static bool is_taken(const PfRoomSpot *cells, const bool *placed, int count, PfRoomSpot cell)
{
    for (int i = 0; i < count; i++)
        if (placed[i] && pf_spot_equal(cells[i], cell))
            return true;
    return false;
}

/** Rooms of a graph go on the side of their neighbour that the door is on. */
static void choose_cells(const PfDungeon *dungeon, PfRoomSpot *cells)
{
    const int count = pf_dungeon_size(dungeon);
    g_autofree bool *placed = g_new0(bool, count + 1);
    g_autofree int *order = g_new0(int, count + 1);
    int length = 0, lowest = -1;
    for (int i = 0; i < count; i++) {
        cells[i] = pf_dungeon_room(dungeon, i)->cell;
        if ((placed[i] = pf_dungeon_room(dungeon, i)->has_cell))
            order[length++] = i;
    }
    for (int next = 0; next < count; next++) {
        if (next == length) {
            const int loose = (int)((const bool *)memchr(placed, false, (size_t)count) - placed);
            for (int i = 0; i < length; i++)
                lowest = MAX(lowest, cells[order[i]].y);
            cells[loose] = (PfRoomSpot){0, lowest + 1};
            placed[order[length++] = loose] = true;
        }
        for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++) {
            const PfDungeonSpot *ends = pf_dungeon_link_at(dungeon, i / 2)->ends;
            const int from = ends[i % 2].room, to = ends[1 - i % 2].room;
            if (from != order[next] || placed[to])
                continue;
            const PfRoomSide side =
                pf_room_side_of(&pf_dungeon_room(dungeon, from)->room, ends[i % 2].at);
            for (cells[to] = cells[from]; is_taken(cells, placed, count, cells[to]);)
                cells[to] = pf_spot_beside(cells[to], side);
            placed[order[length++] = to] = true;
        }
    }
}

/** Centres each room in its cell, with @gap tiles between the largest. */
static bool place_rooms(const PfDungeon *dungeon, const PfRoomSpot *cells, int gap,
                        PfDungeonFloorPlan *plan)
{
    PfRoomSpot low = cells[0], high = cells[0], size = {0};
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfRoom *room = &pf_dungeon_room(dungeon, i)->room;
        low = (PfRoomSpot){MIN(low.x, cells[i].x), MIN(low.y, cells[i].y)};
        high = (PfRoomSpot){MAX(high.x, cells[i].x), MAX(high.y, cells[i].y)};
        size = (PfRoomSpot){MAX(size.x, room->width), MAX(size.y, room->height)};
    }
    const int width = (high.x - low.x + 1) * (size.x + gap) + gap,
              height = (high.y - low.y + 1) * (size.y + gap) + gap;
    if (MAX(width, height) > MAX_SIDE)
        return false;
    plan->width = width;
    plan->height = height;
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfRoom *room = &pf_dungeon_room(dungeon, i)->room;
        plan->corners[i] = (PfRoomSpot){
            gap + (cells[i].x - low.x) * (size.x + gap) + size.x / 2 - room->width / 2,
            gap + (cells[i].y - low.y) * (size.y + gap) + size.y / 2 - room->height / 2};
    }
    return true;
}

static int index_of(const PfDungeonFloorPlan *plan, PfDungeonSpot spot)
{
    const PfRoomSpot at = pf_floor_plan_spot(plan, spot);
    return at.y * plan->width + at.x;
}

/** A passage keeps off the edge, and touches nothing open but itself and its own two doors. */
static bool can_dig(const Digger *digger, int tile, int owner, const int doors[2])
{
    const int width = digger->plan->width, x = tile % width, y = tile / width;
    if (x == 0 || y == 0 || x == width - 1 || y == digger->plan->height - 1 ||
        (digger->owners[tile] != ROCK && digger->owners[tile] != owner))
        return false;
    const int neighbours[] = {tile - 1, tile + 1, tile - width, tile + width};
    for (int i = 0; i < 4; i++) {
        const int other = digger->owners[neighbours[i]];
        if (other != ROCK && other != SOLID && other != owner && neighbours[i] != doors[0] &&
            neighbours[i] != doors[1])
            return false;
    }
    return true;
}

static bool dig(Digger *digger, size_t link)
{
    const PfDungeonSpot *ends = pf_dungeon_link_at(digger->dungeon, link)->ends;
    const int doors[] = {index_of(digger->plan, ends[0]), index_of(digger->plan, ends[1])};
    const int steps[] = {-1, 1, -digger->plan->width, digger->plan->width}, owner = (int)link + 1;
    int length = 0, last = -1;
    digger->queue[length++] = doors[0];
    for (int next = 0; next < length && last < 0; next++) {
        for (int i = 0; i < 4; i++) {
            const int tile = digger->queue[next] + steps[i];
            if (tile == doors[1])
                last = digger->queue[next];
            else if (digger->came_from[tile] == 0 && can_dig(digger, tile, owner, doors))
                digger->came_from[digger->queue[length++] = tile] = digger->queue[next];
        }
    }
    for (int tile = last; tile >= 0 && tile != doors[0]; tile = digger->came_from[tile]) {
        digger->owners[tile] = owner;
        digger->plan->tiles[tile] = PF_ROOM_TILE_FLOOR;
    }
    for (int i = 0; i < length; i++)
        digger->came_from[digger->queue[i]] = 0;
    return last >= 0;
}

static void carve(const PfDungeon *dungeon, PfDungeonFloorPlan *plan)
{
    const size_t area = (size_t)plan->width * (size_t)plan->height;
    g_autofree int *memory = g_new0(int, 3 * area);
    Digger digger = {dungeon, plan, memory, memory + area, memory + 2 * area};
    plan->tiles = memset(g_realloc(plan->tiles, area), PF_ROOM_TILE_WALL, area);
    for (int i = 0; i < pf_dungeon_size(dungeon); i++) {
        const PfDungeonRoom *room = pf_dungeon_room(dungeon, i);
        for (int tile = 0; tile < pf_room_area(&room->room); tile++) {
            const int index = index_of(plan, (PfDungeonSpot){i, pf_room_spot(&room->room, tile)});
            plan->tiles[index] = room->is_disabled ? PF_ROOM_TILE_WALL : room->room.tiles[tile];
            digger.owners[index] = plan->tiles[index] == PF_ROOM_TILE_WALL ? SOLID : OPEN;
        }
    }
    /* Each doorstep is kept for its own passage. */
    for (size_t i = 0; i < 2 * (size_t)dungeon->links->len; i++) {
        PfDungeonSpot end = pf_dungeon_link_at(dungeon, i / 2)->ends[i % 2];
        end.at = pf_spot_beside(end.at,
                                pf_room_side_of(&pf_dungeon_room(dungeon, end.room)->room, end.at));
        digger.owners[index_of(plan, end)] = (int)i / 2 + 1;
    }
    plan->stuck_link = -1;
    for (size_t i = 0; i < dungeon->links->len && plan->stuck_link < 0; i++)
        if (!dig(&digger, i))
            plan->stuck_link = (int)i;
}

PfDungeonFloorPlan *pf_floor_plan_new(const PfDungeon *dungeon, PfPlace place, GError **error)
{
    g_autoptr(PfDungeonFloorPlan) plan = g_new0(PfDungeonFloorPlan, 1);
    plan->corners = g_new0(PfRoomSpot, dungeon->rooms->len + 1);
    g_autofree PfRoomSpot *cells = g_new0(PfRoomSpot, dungeon->rooms->len + 1);
    choose_cells(dungeon, cells);
    for (int gap = 1; gap <= WIDEST_GAP && place_rooms(dungeon, cells, gap, plan); gap += 2) {
        carve(dungeon, plan);
        if (plan->stuck_link < 0)
            break;
    }
    if (plan->tiles != NULL)
        return g_steal_pointer(&plan);
    pf_refuse(error, place,
              "laid flat, the dungeon is over %d tiles across; bring the rooms' cells closer",
              MAX_SIDE);
    return NULL;
}

void pf_floor_plan_free(PfDungeonFloorPlan *plan)
{
    if (plan == NULL)
        return;
    g_free(plan->tiles);
    g_free(plan->corners);
    g_free(plan);
}
