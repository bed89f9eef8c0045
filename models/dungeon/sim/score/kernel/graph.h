/*
 * The graph of regions. Two regions share an edge for each 8-connected group of the tiles by which
 * the later one, in Eddy's search, touches the earlier. That search is slow, but its order is known
 * for regions at different depths and seldom matters for the rest, so it runs only when it does.
 */
#pragma once

#include "models/dungeon/sim/score/kernel/regions.h"

typedef struct {
    const PfDungeonFrame *frame;
    const uint8_t *tiles;
    bool is_known;
    int16_t of[PF_BITS];
} Ranks;

PF_KERNEL Bits take_group(const Board *board, Bits *contact)
{
    Bits group = NO_BITS;
    for (Bits front = only(first_of(*contact)); any(front);
         front = around(board, front) & *contact) {
        group |= front;
        *contact ^= front;
    }
    return group;
}

/** All that scoring sees of a contact: its number of edges, or 0 for one of a single tile. */
PF_KERNEL int shape_of(const Board *board, Bits contact)
{
    if (!any(contact ^ only(first_of(contact))))
        return 0;
    int groups = 0;
    for (; any(contact); groups++)
        take_group(board, &contact);
    return groups;
}

PF_KERNEL void add_edge(PfDungeonStructure *structure, int from, int to, int width, int tile)
{
    const int ends[] = {from, to};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        PfDungeonRegion *region = &structure->regions[ends[i]];
        structure->links[structure->n_links] = (PfDungeonRegionLink){
            (int16_t)ends[1 - i], region->first_link, (int16_t)width, (int16_t)tile};
        region->first_link = (int16_t)structure->n_links++;
    }
}

/** For two regions at one depth: @contact, which lies in @to, or its counterpart in @from. */
PF_KERNEL Bits later_side(const Board *board, const Regions *regions, Ranks *ranks, int from,
                          int to, Bits contact)
{
    const Bits counterpart = beside(board, contact) & regions->tiles[from];
    if (shape_of(board, contact) == shape_of(board, counterpart))
        return contact;
    if (!ranks->is_known)
        pf_rank_regions(ranks->frame, ranks->tiles, regions->structure, ranks->of);
    ranks->is_known = true;
    return ranks->of[from] < ranks->of[to] ? contact : counterpart;
}

PF_KERNEL void add_edges(const Board *board, PfDungeonStructure *structure, int from, int to,
                         Bits contact)
{
    const int first = first_of(contact);
    if (!any(contact ^ only(first))) {
        add_edge(structure, from, to, 1, first);
        return;
    }
    while (any(contact)) {
        const Bits group = take_group(board, &contact);
        add_edge(structure, from, to, count_of(group), first_of(group));
    }
}

PF_KERNEL void find_graph(const Board *board, const Regions *regions, Ranks *ranks)
{
    PfDungeonStructure *structure = regions->structure;
    PfDungeonRegion *nodes = structure->regions;
    int16_t queue[PF_BITS];
    int length = 0;
    for (int i = 0; i < structure->n_roots; i++) {
        const int16_t root = structure->region_of[structure->roots[i]];
        if (nodes[root].depth == PF_FAR)
            queue[length++] = root;
        nodes[root].depth = 0;
    }

    structure->n_links = 0;
    Bits waiting = board->open;
    for (int next = 0; next < length; next++) {
        const int from = queue[next];
        waiting ^= regions->tiles[from];
        for (Bits rim = beside(board, regions->tiles[from]) & waiting; any(rim);) {
            const int16_t to = structure->region_of[first_of(rim)];
            Bits contact = rim & regions->tiles[to];
            rim ^= contact;
            if (nodes[to].depth == PF_FAR) {
                nodes[to].depth = (int16_t)(nodes[from].depth + 1);
                queue[length++] = to;
            } else if (nodes[to].depth == nodes[from].depth) {
                contact = later_side(board, regions, ranks, from, to, contact);
            }
            add_edges(board, structure, from, to, contact);
        }
    }
    structure->n_nodes = length;
}
