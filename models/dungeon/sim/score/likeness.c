#include "models/dungeon/sim/score/likeness.h"

#include <math.h>

/** A room's walls: bit y of column x, and the same upside down. */
typedef struct {
    uint32_t columns[PF_ROOM_MAX_SIDE], flipped[PF_ROOM_MAX_SIDE];
    int count;
} Walls;

static void find_walls(const PfDungeonFrame *frame, const uint8_t *tiles, Walls *walls)
{
    walls->count = 0;
    for (int x = 0; x < frame->width; x++, tiles += frame->height) {
        uint32_t column = 0, flipped = 0;
        for (int y = 0; y < frame->height; y++) {
            const uint32_t is_wall = tiles[y] == PF_ROOM_TILE_WALL;
            column |= is_wall << y;
            flipped = flipped << 1 | is_wall;
        }
        walls->columns[x] = column;
        walls->flipped[x] = flipped;
        walls->count += __builtin_popcount(column);
    }
}

double pf_symmetry(const PfDungeonFrame *frame, const uint8_t *tiles)
{
    Walls walls;
    find_walls(frame, tiles, &walls);
    const int right = frame->width - 1, bottom = frame->height - 1;
    int across = 0, upended = 0, turned = 0, falling = 0, rising = 0;
    for (int x = 0; x <= right; x++) {
        for (uint32_t rest = walls.columns[x]; rest != 0; rest &= rest - 1) {
            const int y = __builtin_ctz(rest);
            across += (int)(walls.columns[right - x] >> y & 1);
            upended += (int)(walls.flipped[x] >> y & 1);
            turned += (int)(walls.flipped[right - x] >> y & 1);
            if (right == bottom) {
                falling += (int)(walls.columns[y] >> x & 1);
                rising += (int)(walls.flipped[right - y] >> x & 1);
            }
        }
    }
    const int straight = MAX(across, upended), diagonal = MAX(falling, rising);
    const int mirrored = MAX(straight, diagonal);
    return walls.count == 0 ? 0 : (double)MAX(mirrored, turned) / walls.count;
}

double pf_eddy_symmetry(const PfDungeonFrame *frame, const uint8_t *tiles, bool is_later)
{
    Walls walls;
    find_walls(frame, tiles, &walls);
    if (walls.count == 0)
        return is_later ? 0 : NAN;
    const int right = frame->width - 1, bottom = frame->height - 1;
    int across = 0, upended = 0, turned = 0;
    for (int x = 0; x <= right; x++) {
        for (uint32_t rest = walls.columns[x]; rest != 0; rest &= rest - 1) {
            const int y = __builtin_ctz(rest);
            const bool counts_turn = is_later ? x < y * (frame->width / frame->height) : y < x;
            across += 2 * x != right && (walls.columns[right - x] >> y & 1);
            upended += 2 * y != bottom && (walls.flipped[x] >> y & 1);
            turned += 2 * (counts_turn && (walls.flipped[right - x] >> y & 1));
        }
    }
    const int mirrored = MAX(across, upended);
    return (double)MAX(mirrored, turned) / walls.count;
}

double pf_similarity(const uint8_t *tiles, const uint8_t *other, int area)
{
    int same = 0;
    for (int i = 0; i < area; i++)
        same += tiles[i] == other[i];
    return (double)same / area;
}

double pf_similarity_score(const uint8_t *tiles, const uint8_t *other, int area)
{
    int same = 0;
    for (int i = 0; i < area; i++)
        same += (tiles[i] == PF_ROOM_TILE_WALL) == (other[i] == PF_ROOM_TILE_WALL);
    const double share = (double)same / area;
    return share < 0.95 ? share / 0.95 : (1 - share) / 0.05;
}
