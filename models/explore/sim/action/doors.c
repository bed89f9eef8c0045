#include "models/explore/sim/action/doors.h"

#include "models/explore/sim/record/narration.h"

#include <string.h>

void pf_doors_init(PfExploreDoors *doors, const PfExploreWorld *world)
{
    if (world->n_doors == 0)
        return;
    doors->solid = pf_obstacles_copy(world->solid_shut);
    doors->opaque = pf_obstacles_copy(world->opaque_shut);
    doors->is_reached = g_new(bool, world->regions_shut->count + 1);
    doors->opened = g_new(uint32_t, world->n_doors);
}

void pf_doors_clear(PfExploreDoors *doors)
{
    pf_obstacles_free(doors->solid);
    pf_obstacles_free(doors->opaque);
    g_free(doors->is_reached);
    g_free(doors->opened);
}

void pf_doors_configure(PfExplorePlay *play)
{
    PfExploreDoors *doors = &play->doors;
    doors->matter = play->is_standard && play->world->n_doors > 0;
    play->ground.obstacles = doors->matter ? doors->solid : play->world->terrain.solid;
    play->senses.opaque = doors->matter ? doors->opaque : play->world->terrain.opaque;
}

static void swing(PfExplorePlay *play, uint32_t door, bool shut)
{
    const PfLevelRect gate = pf_entity(play, door)->zone;
    const PfLevel *level = play->world->level;
    pf_obstacles_set_gate(play->doors.solid, level, PF_TILE_BLOCKS_WALKING, gate, shut);
    pf_obstacles_set_gate(play->doors.opaque, level, PF_TILE_BLOCKS_SIGHT, gate, shut);
}

static void reach_region_of(PfExplorePlay *play, PfTile tile)
{
    if (!pf_is_blocked(play->doors.solid, tile))
        play->doors.is_reached[pf_region_of(play->world->regions_shut, tile)] = true;
}

void pf_doors_begin(PfExplorePlay *play)
{
    PfExploreDoors *doors = &play->doors;
    while (doors->n_opened > 0)
        swing(play, doors->opened[--doors->n_opened], true);
    if (!doors->matter)
        return;
    memset(doors->is_reached, 0, (play->world->regions_shut->count + 1) * sizeof(bool));
    /* Region 0 holds the doors' own tiles, and only those that she has opened are not blocked. */
    doors->is_reached[0] = true;
    reach_region_of(play, pf_tile_at(doors->solid, play->body.at));
}

/** The tiles that share a side with a door, numbered from 0. Returns false after the last. */
static bool tile_beside(const PfExplorePlay *play, uint32_t door, int number, PfTile *tile)
{
    PfTile first, last;
    pf_rect_tiles(play->doors.solid, pf_entity(play, door)->zone, &first, &last);
    const int width = last.x - first.x + 1, along = number / 2;
    if (along < width)
        *tile = (PfTile){first.x + along, number % 2 ? last.y + 1 : first.y - 1};
    else
        *tile = (PfTile){number % 2 ? last.x + 1 : first.x - 1, first.y + along - width};
    return along - width <= last.y - first.y;
}

void pf_doors_open(PfExplorePlay *play, uint32_t door)
{
    swing(play, door, false);
    play->doors.opened[play->doors.n_opened++] = door;
    const PfObstacles *solid = play->doors.solid;
    PfTile first, last, tile;
    pf_rect_tiles(solid, pf_entity(play, door)->zone, &first, &last);
    for (int i = 0; tile_beside(play, door, i, &tile); i++) {
        /* Where a door is drawn over a wall, the wall stays. */
        const PfTile sill = {CLAMP(tile.x, first.x, last.x), CLAMP(tile.y, first.y, last.y)};
        if (!pf_is_blocked(solid, sill))
            reach_region_of(play, tile);
    }
    play->choice.has_seen_all = play->choice.has_walked_all = false;
    play->senses.scanned.range = NAN;
    pf_note(play, "open", door, 0);
}

static bool can_reach_tile(const PfExplorePlay *play, PfTile tile)
{
    const PfExploreWorld *world = play->world;
    if (!play->doors.matter)
        return pf_region_of(world->terrain.regions, tile) == world->terrain.home;
    return !pf_is_blocked(play->doors.solid, tile) &&
           play->doors.is_reached[pf_region_of(world->regions_shut, tile)];
}

bool pf_doors_can_reach(const PfExplorePlay *play, PfVector point)
{
    return can_reach_tile(play, pf_tile_at(play->world->terrain.solid, point));
}

static bool approach_door(const PfExplorePlay *play, uint32_t door, PfVector *stand)
{
    float best = INFINITY;
    PfTile tile;
    for (int i = 0; tile_beside(play, door, i, &tile); i++) {
        if (!can_reach_tile(play, tile))
            continue;
        const PfVector centre = pf_tile_centre(play->doors.solid, tile);
        const PfVector point = pf_tile_nearest(
            play->doors.solid, tile, pf_rect_nearest(pf_entity(play, door)->zone, centre));
        if (pf_distance_squared(point, play->body.at) < best) {
            best = pf_distance_squared(point, play->body.at);
            *stand = point;
        }
    }
    return best < INFINITY;
}

bool pf_doors_approach(const PfExplorePlay *play, uint32_t entity, PfVector *stand)
{
    if (pf_entity(play, entity)->base == PF_TYPE_DOOR)
        return approach_door(play, entity, stand);
    const bool moves = pf_enemy_moves(&play->enemies, entity);
    *stand = moves ? play->memory.entries[entity].at : pf_entity(play, entity)->stand;
    return (moves || pf_entity(play, entity)->is_reachable) && pf_doors_can_reach(play, *stand);
}
