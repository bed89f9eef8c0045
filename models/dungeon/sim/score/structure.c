#include "models/dungeon/sim/score/structure.h"

void pf_dissect(const PfDungeonFrame *frame, const uint8_t *tiles, unsigned wanted,
                PfDungeonStructure *structure)
{
    if (frame->area <= 128)
        pf_dissect_128(frame, tiles, wanted, structure);
    else if (frame->area <= 256)
        pf_dissect_256(frame, tiles, wanted, structure);
    else
        pf_dissect_1024(frame, tiles, wanted, structure);
}

typedef struct {
    int16_t items[PF_ROOM_MAX_TILES];
    int length;
    bool has_held[PF_ROOM_MAX_TILES];
} Queue;

static void clear(Queue *queue, int limit)
{
    queue->length = 0;
    memset(queue->has_held, 0, (size_t)limit);
}

static void offer(Queue *queue, int item)
{
    if (!queue->has_held[item]) {
        queue->has_held[item] = true;
        queue->items[queue->length++] = (int16_t)item;
    }
}

void pf_rank_regions(const PfDungeonFrame *frame, const uint8_t *tiles,
                     const PfDungeonStructure *structure, int16_t *ranks)
{
    Queue regions, flood;
    clear(&regions, structure->n_regions);
    clear(&flood, frame->area);
    for (int i = 0; i < structure->n_roots; i++)
        offer(&regions, structure->region_of[structure->roots[i]]);

    for (int rank = 0, next = 0; rank < regions.length; rank++) {
        const int region = regions.items[rank];
        ranks[region] = (int16_t)rank;
        for (offer(&flood, structure->regions[region].first); next < flood.length; next++) {
            for (int side = 0; side < 4; side++) {
                const int tile = frame->neighbours[flood.items[next]][side];
                if (tile == PF_NO_TILE || tiles[tile] == PF_ROOM_TILE_WALL)
                    continue;
                if (structure->region_of[tile] == region)
                    offer(&flood, tile);
                else
                    offer(&regions, structure->region_of[tile]);
            }
        }
    }
}

int pf_tiles_until(const PfDungeonFrame *frame, const uint8_t *tiles, int start, PfRoomTile goal)
{
    Queue flood;
    clear(&flood, frame->area);
    offer(&flood, start);
    for (int next = 0; next < flood.length; next++) {
        const PfRoomTile here = tiles[flood.items[next]];
        if (here == goal || (goal == PF_ROOM_TILE_ENEMY && here == PF_ROOM_TILE_BOSS))
            return next + 1;
        for (int side = 0; side < 4; side++) {
            const int tile = frame->neighbours[flood.items[next]][side];
            if (tile != PF_NO_TILE && tiles[tile] != PF_ROOM_TILE_WALL)
                offer(&flood, tile);
        }
    }
    return flood.length;
}
