#include "models/explore/sim/world/patches.h"

#include <string.h>

static bool is_floor(const PfTerrain *terrain, int x, int y)
{
    return pf_terrain_reaches(terrain, (PfTile){x, y});
}

static PfLevelRect square_around(PfVector centre, float side)
{
    const PfVector diagonal = {0.5F, 0.5F};
    return (PfLevelRect){pf_along(centre, diagonal, -side), pf_along(centre, diagonal, side)};
}

/** Notes a patch's ground, and anchors it in the piece of floor that is nearest to its centre. */
static void inspect(PfExplorePatches *patches, const PfTerrain *terrain, PfTile place)
{
    const PfObstacles *obstacles = terrain->solid;
    const uint32_t patch = pf_patch_numbered(patches, place);
    const PfVector centre = pf_patch_centre(patches, place);
    const PfLevelRect box = square_around(centre, PF_PATCH_SIZE);
    PfTile first, last;
    pf_rect_tiles(obstacles, box, &first, &last);
    float best = INFINITY;
    unsigned shared_flags = PF_TILE_BLOCKS_SIGHT;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            shared_flags &= pf_level_tile(terrain->level, x, y);
            if (!is_floor(terrain, x, y))
                continue;
            const PfLevelRect tile =
                square_around(pf_tile_centre(obstacles, (PfTile){x, y}), obstacles->tile_size);
            const PfVector low = pf_rect_nearest(tile, box.low),
                           high = pf_rect_nearest(tile, box.high);
            const PfVector middle = pf_along(low, pf_between(low, high), 0.5F);
            if (pf_distance_squared(middle, centre) < best) {
                best = pf_distance_squared(middle, centre);
                patches->anchors[patch] = middle;
                patches->ground[patch] =
                    PF_GROUND_OPAQUE | PF_GROUND_FLOOR |
                    (pf_level_tile(terrain->level, x, y) & PF_TILE_DARK ? PF_GROUND_DARK : 0);
            }
        }
    }
    if (shared_flags == 0)
        patches->ground[patch] &= (uint8_t)~PF_GROUND_OPAQUE;
    patches->n_floor += best < INFINITY;
}

/** Links a patch to the one on its @side, west or north, if floor runs across their border. */
static void link_back(PfExplorePatches *patches, const PfTerrain *terrain, PfTile place,
                      PfSide side)
{
    const uint32_t patch = pf_patch_numbered(patches, place);
    const uint32_t other = (uint32_t)((int32_t)patch + patches->steps[side]);
    if (!(patches->ground[patch] & patches->ground[other] & PF_GROUND_FLOOR))
        return;
    const PfObstacles *obstacles = terrain->solid;
    PfTile first, last, other_first, other_last;
    pf_rect_tiles(obstacles, square_around(pf_patch_centre(patches, place), PF_PATCH_SIZE), &first,
                  &last);
    pf_rect_tiles(
        obstacles,
        square_around(pf_patch_centre(patches, pf_patch_place_of(patches, other)), PF_PATCH_SIZE),
        &other_first, &other_last);
    bool joined = false;
    for (int y = first.y; side == PF_WEST && y <= last.y; y++)
        joined = joined || (is_floor(terrain, first.x, y) && is_floor(terrain, other_last.x, y));
    for (int x = first.x; side == PF_NORTH && x <= last.x; x++)
        joined = joined || (is_floor(terrain, x, first.y) && is_floor(terrain, x, other_last.y));
    if (joined) {
        patches->ground[patch] |= (uint8_t)(1 << side);
        patches->ground[other] |= side == PF_WEST ? 1 << PF_EAST : 1 << PF_SOUTH;
    }
}

static int count_patches(double metres)
{
    return MAX((int)ceil(metres / PF_PATCH_SIZE - 1e-3), 1);
}

void pf_patches_init(PfExplorePatches *patches, int lattice, const PfTerrain *terrain)
{
    const PfLevel *level = terrain->level;
    /* In whole tiles, or thin walls would fall inside patches. */
    const double apart = floor(PF_PATCH_SIZE / 2 / level->tile_size) * level->tile_size;
    const double width = level->width * level->tile_size, height = level->height * level->tile_size;
    const double shift = lattice * apart;
    const int columns = count_patches(width + apart) + 2 * PF_PATCH_MARGIN;
    const int rows = count_patches(height + apart) + 2 * PF_PATCH_MARGIN;
    const uint32_t count = (uint32_t)(columns * rows);
    *patches = (PfExplorePatches){.lead = (float)shift + PF_PATCH_MARGIN * PF_PATCH_SIZE,
                                  .columns = columns,
                                  .rows = rows,
                                  .last = {(float)(columns - 1), (float)(rows - 1)},
                                  .count = count,
                                  .steps = {1, -1, columns, -columns},
                                  .ground = memset(g_malloc(count + PF_GROUND_SLACK),
                                                   PF_GROUND_OPAQUE, count + PF_GROUND_SLACK),
                                  .anchors = g_new0(PfVector, count)};
    for (int y = PF_PATCH_MARGIN; y < PF_PATCH_MARGIN + count_patches(height + shift); y++) {
        for (int x = PF_PATCH_MARGIN; x < PF_PATCH_MARGIN + count_patches(width + shift); x++) {
            inspect(patches, terrain, (PfTile){x, y});
            link_back(patches, terrain, (PfTile){x, y}, PF_WEST);
            link_back(patches, terrain, (PfTile){x, y}, PF_NORTH);
        }
    }
    for (uint32_t i = 0; i < terrain->n_ways; i++)
        patches->ground[pf_patch_at(patches, terrain->ways[i].from)] |= PF_GROUND_LINK;
}

void pf_patches_clear(PfExplorePatches *patches)
{
    g_free(patches->ground);
    g_free(patches->anchors);
}
