/* Micro patterns: corridors, connectors, chambers, and the filler between them. */
#pragma once

#include "models/dungeon/sim/score/kernel/board.h"

typedef struct {
    PfDungeonStructure *structure;
    Bits tiles[PF_BITS]; /* Of each region. */
} Regions;

PF_KERNEL PfDungeonRegion *open_region(Regions *regions, PfDungeonRegionKind kind, Bits tiles,
                                       int first)
{
    const int index = regions->structure->n_regions++;
    PfDungeonRegion *region = &regions->structure->regions[index];
    *region = (PfDungeonRegion){.first = (int16_t)first,
                                .area = 1,
                                .depth = PF_FAR,
                                .first_link = PF_NO_EDGE,
                                .kind = (uint8_t)kind};
    regions->tiles[index] = tiles;
    regions->structure->region_of[first] = (int16_t)index;
    return region;
}

PF_KERNEL PfDungeonRegion *add_region(Regions *regions, PfDungeonRegionKind kind, Bits tiles)
{
    const int16_t index = (int16_t)regions->structure->n_regions;
    PfDungeonRegion *region = open_region(regions, kind, tiles, first_of(tiles));
    int area = 0;
    FOR_EACH_MEMBER (tile, tiles) {
        regions->structure->region_of[tile] = index;
        area++;
    }
    region->area = (int16_t)area;
    return region;
}

PF_KERNEL void add_singles(Regions *regions, PfDungeonRegionKind kind, Bits tiles)
{
    FOR_EACH_MEMBER (tile, tiles)
        open_region(regions, kind, only(tile), tile);
}

PF_KERNEL void add_groups(const Board *board, Regions *regions, PfDungeonRegionKind kind,
                          Bits tiles)
{
    while (any(tiles))
        add_region(regions, kind, take_connected(board, only(first_of(tiles)), &tiles));
}

PF_KERNEL Bits majority(Bits a, Bits b, Bits c)
{
    return (a & b) | (c & (a | b));
}

/** The tiles outside @chamber that touch it, and have at least three of eight neighbours in it. */
PF_KERNEL Bits fringe_of(const Board *board, Bits chamber)
{
    /* Each column of three is summed to two bits, and then three such sums are added. */
    const Bits above = down(board, chamber), below = up(board, chamber);
    const Bits ones = above ^ below ^ chamber, twos = majority(above, below, chamber);
    const Bits ones_left = right(board, ones), ones_right = left(board, ones);
    const Bits twos_left = right(board, twos), twos_right = left(board, twos);
    const Bits odd = ones ^ ones_left ^ ones_right, carry = majority(ones, ones_left, ones_right);
    const Bits some_two = twos | twos_left | twos_right;
    const Bits three = majority(twos, twos_left, twos_right) | majority(some_two, carry, odd);
    return three & (above | below | left(board, chamber) | right(board, chamber));
}

/** The centres of the blocks of 3 x 3 that lie in @tiles. */
PF_KERNEL Bits cores_of(const Board *board, Bits tiles)
{
    const Bits tall = tiles & up(board, tiles) & down(board, tiles);
    return tall & left(board, tall) & right(board, tall);
}

PF_KERNEL int box_area(const Board *board, Bits chamber, int first)
{
    const uint64_t line_mask = ((uint64_t)1 << board->line) - 1;
    uint64_t rows = 0;
    int columns = 0;
    for (; any(chamber); chamber = left(board, chamber), columns++)
        rows |= word_of(chamber, 0) & line_mask;
    return (columns - first / board->line) * (64 - __builtin_clzll(rows) - __builtin_ctzll(rows));
}

/** Returns what is left of @free. */
PF_KERNEL Bits add_chambers(const Board *board, Regions *regions, Bits free)
{
    for (Bits cores = cores_of(board, free); any(cores); cores = cores_of(board, free)) {
        Bits chamber = NO_BITS;
        for (Bits fresh = around(board, only(first_of(cores))); any(fresh);
             fresh = fringe_of(board, chamber) & free) {
            chamber |= fresh;
            free ^= fresh;
        }
        PfDungeonRegion *region = add_region(regions, PF_REGION_CHAMBER, chamber);
        region->box = (int16_t)box_area(board, chamber, region->first);
    }
    return free;
}

PF_KERNEL void find_regions(const Board *board, Regions *regions)
{
    /* The tiles that have an open neighbour on each side. */
    const Bits open = board->open;
    const Bits north = down(board, open), south = up(board, open);
    const Bits west = right(board, open) & open, east = left(board, open);

    const Bits flanked = open & (~(north | south) | ~(west | east));
    const Bits corridors = flanked & beside(board, flanked);
    const Bits open_corner =
        (north & ((west & right(board, north)) | (east & left(board, north)))) |
        (south & ((west & right(board, south)) | (east & left(board, south))));
    const Bits turns = open & (north ^ south) & (west ^ east) & ~open_corner;
    const Bits intersections = open & ~corridors & ~turns & ~beside(board, open & ~flanked);

    regions->structure->n_regions = 0;
    const Bits filler = add_chambers(board, regions, open & ~(corridors | turns | intersections));
    add_groups(board, regions, PF_REGION_CORRIDOR, corridors);
    add_singles(regions, PF_REGION_TURN, turns);
    add_singles(regions, PF_REGION_INTERSECTION, intersections);
    add_groups(board, regions, PF_REGION_FILLER, filler);
}

PF_KERNEL void furnish_regions(const Board *board, const PfDungeonFrame *frame,
                               PfDungeonStructure *structure)
{
    PfDungeonRegion *regions = structure->regions;
    FOR_EACH_MEMBER (tile, board->enemies)
        regions[structure->region_of[tile]].enemies++;
    FOR_EACH_MEMBER (tile, board->treasures)
        regions[structure->region_of[tile]].treasures++;
    for (int i = 0; i < frame->n_doors; i++)
        regions[structure->region_of[frame->doors[i]]].has_door = true;
    for (int i = 0; i < frame->n_bosses; i++) {
        PfDungeonRegion *lair = &regions[structure->region_of[frame->bosses[i]]];
        lair->has_boss = true;
        lair->enemies += PF_ENEMIES_PER_BOSS;
    }
}
