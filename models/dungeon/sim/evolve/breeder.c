#include "models/dungeon/sim/evolve/breeder.h"

enum { PAINTS = PF_ROOM_TILE_ENEMY + 1 };

static bool is_fixed(const PfRoom *room, int index)
{
    return room->locked[index] || room->tiles[index] >= PAINTS;
}

/** Looks at the room with every free tile open: what is lost there is lost in every room. */
static bool find_free_tiles(PfDungeonBreeder *breeder, GError **error)
{
    PfRoom *room = &breeder->room;
    PfDungeonStructure *structure = &breeder->scorer.structure;
    uint8_t open[PF_ROOM_MAX_TILES] = {0};
    for (int i = 0; i < breeder->area; i++)
        open[i] = is_fixed(room, i) ? room->tiles[i] : PF_ROOM_TILE_FLOOR;
    pf_dissect(&breeder->scorer.frame, open, 0, structure);

    breeder->n_free = 0;
    for (int i = 0; i < breeder->area; i++) {
        const bool is_lost = structure->lost_tiles > 0 && pf_tile_set_has(&structure->lost, i);
        if (is_lost && is_fixed(room, i))
            return pf_refuse(error, PF_NOWHERE,
                             "no room can be feasible: locked walls cut off the %s at %d, %d from "
                             "the entrance",
                             pf_tile_names[room->tiles[i]], pf_room_spot(room, i).x,
                             pf_room_spot(room, i).y);
        if (is_lost)
            room->tiles[i] = PF_ROOM_TILE_WALL;
        breeder->is_free[i] = !is_lost && !is_fixed(room, i);
        if (breeder->is_free[i])
            breeder->free[breeder->n_free++] = (int16_t)i;
    }
    if (breeder->n_free < (structure->enemies == 0) + (structure->treasures == 0))
        return pf_refuse(error, PF_NOWHERE,
                         "no room can be feasible: the locks leave no space for "
                         "an enemy and a treasure");
    return breeder->n_free > 0 ||
           pf_refuse(error, PF_NOWHERE, "nothing can change: every tile in reach is locked");
}

bool pf_breeder_init(PfDungeonBreeder *breeder, const PfRoom *room,
                     const PfRoomObjective *objective, unsigned dimensions, GError **error)
{
    if (pf_room_entrance(room) == PF_NO_TILE)
        return pf_refuse(error, PF_NOWHERE, "no room can be feasible without a door");
    breeder->room = *room;
    breeder->area = pf_room_area(room);
    breeder->stride = pf_room_stride(room);
    breeder->folds = objective->scoring != PF_SCORING_EDDY &&
                     (objective->symmetry || (dimensions >> PF_ROOM_SYMMETRY & 1));
    breeder->evaluations = 0;
    pf_scorer_init(&breeder->scorer, room, objective, dimensions, NULL);
    return find_free_tiles(breeder, error);
}

void pf_breed_fresh(PfDungeonBreeder *breeder, uint8_t *tiles)
{
    memcpy(tiles, breeder->room.tiles, breeder->stride);
    for (int i = 0; i < breeder->n_free; i++) {
        /* Floor 70%, wall 20%, treasure 3% and enemy 7%. */
        const uint32_t draw = pf_random_below(&breeder->random, 100);
        tiles[breeder->free[i]] = (uint8_t)((draw >= 70) + (draw >= 90) + (draw >= 93));
    }
}

void pf_breed_variant(PfDungeonBreeder *breeder, const uint8_t *parent, double chance,
                      uint8_t *tiles)
{
    memcpy(tiles, parent, breeder->stride);
    for (int i = 0; i < breeder->n_free; i++)
        if (pf_random_unit(&breeder->random) < chance)
            tiles[breeder->free[i]] = (uint8_t)pf_random_below(&breeder->random, PAINTS);
}

static int any_free_tile(PfDungeonBreeder *breeder)
{
    return breeder->free[pf_random_below(&breeder->random, (uint32_t)breeder->n_free)];
}

/** Opens the free walls on a shortest way from @start to the entrance. */
static void dig(const PfDungeonBreeder *breeder, int start, uint8_t *tiles)
{
    int16_t queue[PF_ROOM_MAX_TILES], came_from[PF_ROOM_MAX_TILES];
    memset(came_from, PF_NO_TILE, sizeof came_from);
    int length = 0, tile = start;
    queue[length++] = came_from[start] = (int16_t)start;
    for (int next = 0; next < length; next++) {
        tile = queue[next];
        if (tile == breeder->scorer.frame.entrance)
            break;
        for (int side = 0; side < 4; side++) {
            const int16_t other = breeder->scorer.frame.neighbours[tile][side];
            if (other != PF_NO_TILE && came_from[other] == PF_NO_TILE &&
                (breeder->is_free[other] || tiles[other] != PF_ROOM_TILE_WALL)) {
                came_from[other] = (int16_t)tile;
                queue[length++] = other;
            }
        }
    }
    for (; tile != start; tile = came_from[tile])
        if (tiles[tile] == PF_ROOM_TILE_WALL)
            tiles[tile] = PF_ROOM_TILE_FLOOR;
}

void pf_breed_mend(PfDungeonBreeder *breeder, uint8_t *tiles)
{
    const PfDungeonStructure *structure = &breeder->scorer.structure;
    for (int i = 0; structure->lost_tiles > 0 && i < breeder->area; i++)
        if (breeder->is_free[i] && pf_tile_set_has(&structure->lost, i))
            tiles[i] = PF_ROOM_TILE_WALL;
    for (int i = 0; structure->lost_tiles > 0 && i < breeder->area; i++)
        if (!breeder->is_free[i] && pf_tile_set_has(&structure->lost, i))
            dig(breeder, i, tiles);
    if (structure->enemies == structure->lost_enemies)
        tiles[any_free_tile(breeder)] = PF_ROOM_TILE_ENEMY;
    if (structure->treasures == structure->lost_treasures)
        tiles[any_free_tile(breeder)] = PF_ROOM_TILE_TREASURE;
}

static void turn_half(const PfDungeonBreeder *breeder, uint8_t *tiles)
{
    for (int i = 0, other = breeder->area - 1; i < other; i++, other--) {
        if (breeder->is_free[i] && breeder->is_free[other]) {
            const uint8_t tile = tiles[i];
            tiles[i] = tiles[other];
            tiles[other] = tile;
        }
    }
}

/** Gives the mirror image of @tile a wall if that is one, and none if it is not. */
static void mirror(const PfDungeonBreeder *breeder, uint32_t axis, int tile, uint8_t *tiles)
{
    const PfRoom *room = &breeder->room;
    const PfRoomSpot spot = pf_room_spot(room, tile);
    const int image =
        pf_room_index(room, (PfRoomSpot){axis == 0 ? spot.x : room->width - 1 - spot.x,
                                         axis == 1 ? spot.y : room->height - 1 - spot.y});
    if (breeder->is_free[image] &&
        (tiles[tile] == PF_ROOM_TILE_WALL) != (tiles[image] == PF_ROOM_TILE_WALL))
        tiles[image] = tiles[tile] == PF_ROOM_TILE_WALL ? PF_ROOM_TILE_WALL : PF_ROOM_TILE_FLOOR;
}

static void mutate(PfDungeonBreeder *breeder, uint8_t *tiles)
{
    const uint32_t kind = pf_random_below(&breeder->random, 10);
    if (kind >= 2) {
        const int tile = any_free_tile(breeder);
        tiles[tile] = (uint8_t)pf_random_below(&breeder->random, PAINTS);
        if (breeder->folds && kind >= 5)
            mirror(breeder, pf_random_below(&breeder->random, 3), tile, tiles);
    } else if (breeder->folds && kind == 0) {
        const uint32_t way = pf_random_below(&breeder->random, 6);
        for (int i = 0; i < breeder->area; i++)
            mirror(breeder, way / 2, way % 2 ? i : breeder->area - 1 - i, tiles);
    } else {
        turn_half(breeder, tiles);
    }
}

void pf_breed_pair(PfDungeonBreeder *breeder, const uint8_t *mother, const uint8_t *father,
                   uint8_t *children)
{
    /* The parents agree on every fixed tile, so any range may be swapped. */
    const uint32_t from = pf_random_below(&breeder->random, (uint32_t)breeder->area);
    const uint32_t length = 1 + pf_random_below(&breeder->random, (uint32_t)breeder->area - from);
    const uint8_t *const parents[] = {mother, father};
    for (size_t i = 0; i < 2; i++) {
        uint8_t *child = children + i * breeder->stride;
        memcpy(child, parents[i], breeder->stride);
        memcpy(child + from, parents[1 - i] + from, length);
        if (pf_random_unit(&breeder->random) < breeder->scorer.objective.targets.mutation)
            mutate(breeder, child);
    }
}

PfRoom pf_breeder_room(const PfDungeonBreeder *breeder, const uint8_t *tiles)
{
    PfRoom room = breeder->room;
    memcpy(room.tiles, tiles, (size_t)breeder->area);
    return room;
}
