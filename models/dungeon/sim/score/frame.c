#include "models/dungeon/sim/score/frame.h"

static void find_neighbours(PfDungeonFrame *frame, const PfRoom *room, PfRoomSpot spot)
{
    static const PfRoomSide order[] = {PF_ROOM_WEST, PF_ROOM_EAST, PF_ROOM_NORTH, PF_ROOM_SOUTH};
    for (int i = 0; i < 4; i++) {
        const PfRoomSpot other = pf_spot_beside(spot, order[i]);
        frame->neighbours[pf_frame_index(frame, spot.x, spot.y)][i] =
            (int16_t)(pf_room_contains(room, other) ? pf_frame_index(frame, other.x, other.y)
                                                    : PF_NO_TILE);
    }
}

static void find_doors(PfDungeonFrame *frame, const PfRoom *room, const PfRoomTileSet *open_doors)
{
    const bool by_every_door = frame->scan == PF_SCAN_ROWS;
    uint8_t tiles[PF_ROOM_MAX_TILES] = {0};
    pf_frame_arrange(frame, room->tiles, tiles);
    frame->entrance = by_every_door ? PF_NO_TILE : pf_room_entrance(room);
    if (frame->entrance != PF_NO_TILE)
        frame->ways_in[frame->n_ways_in++] = (int16_t)frame->entrance;
    for (int i = 0; i < frame->area; i++) {
        if (tiles[i] != PF_ROOM_TILE_DOOR)
            continue;
        frame->doors[frame->n_doors++] = (int16_t)i;
        if (i != frame->entrance &&
            (by_every_door || (open_doors != NULL && pf_tile_set_has(open_doors, i))))
            frame->ways_in[frame->n_ways_in++] = (int16_t)i;
    }
    if (frame->n_ways_in > 0)
        frame->entrance = frame->ways_in[0];
}

void pf_frame_init(PfDungeonFrame *frame, const PfRoom *room, PfDungeonScan scan,
                   const PfRoomTileSet *open_doors)
{
    *frame = (PfDungeonFrame){.scan = scan,
                              .width = room->width,
                              .height = room->height,
                              .area = pf_room_area(room),
                              .line = scan == PF_SCAN_COLUMNS ? room->height : room->width};
    for (int i = 0; i < frame->area; i++) {
        pf_tile_set_add(&frame->all, i);
        if (i % frame->line > 0)
            pf_tile_set_add(&frame->after_first, i);
        if (i % frame->line < frame->line - 1)
            pf_tile_set_add(&frame->before_last, i);
        find_neighbours(frame, room, pf_room_spot(room, i));
    }
    find_doors(frame, room, open_doors);

    PfRoomSpot centres[PF_ROOM_MAX_BOSSES];
    frame->n_bosses = pf_room_bosses(room, centres);
    g_assert(frame->n_bosses >= 0);
    for (int i = 0; i < frame->n_bosses; i++)
        frame->bosses[i] = (int16_t)pf_frame_index(frame, centres[i].x, centres[i].y);
}

void pf_frame_arrange(const PfDungeonFrame *frame, const uint8_t *tiles, uint8_t *arranged)
{
    for (int x = 0; x < frame->width; x++)
        for (int y = 0; y < frame->height; y++)
            arranged[pf_frame_index(frame, x, y)] = *tiles++;
}
