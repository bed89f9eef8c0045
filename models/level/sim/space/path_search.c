#include "models/level/sim/space/path_search.h"

#include "models/level/sim/space/open_list.h"

#include <stdlib.h>
#include <string.h>

enum {
    SCAN_WIDTH = 56,    /* The tiles that one unaligned load is sure to hold, less one behind. */
    DIAGONAL_STRIDE = 6 /* Then a diagonal waits its turn, lest it sweep a hall for nothing. */
};

/** Reached from its parent by diagonal steps, and then straight ones. */
typedef struct {
    double cost;
    uint32_t parent;
    int16_t x, y;
    int8_t dx, dy; /* The step into it. */
    bool closed;
} Node;

/* The search runs from the goal to the start, so that parents lead the way. */
struct PfPathSearch {
    const PfObstacles *obstacles;
    PfTile end;
    Node *nodes;
    uint32_t n_nodes, found;
    uint32_t *node_at; /* Per tile. Never cleared: an entry holds if its node agrees. */
    PfOpenList open;
};

PfPathSearch *pf_path_search_new(const PfObstacles *obstacles)
{
    const size_t tiles = (size_t)obstacles->width * (size_t)obstacles->height;
    PfPathSearch *search = g_new0(PfPathSearch, 1);
    search->nodes = g_new(Node, tiles);
    search->node_at = g_new0(uint32_t, tiles);
    search->open = pf_open_list_new(tiles);
    return search;
}

void pf_path_search_free(PfPathSearch *search)
{
    if (search == NULL)
        return;
    g_free(search->nodes);
    g_free(search->node_at);
    pf_open_list_clear(&search->open);
    g_free(search);
}

static double octile_distance(PfTile a, PfTile b)
{
    const int across = abs(a.x - b.x), down = abs(a.y - b.y);
    return MAX(across, down) + (M_SQRT2 - 1) * MIN(across, down);
}

static PfTile tile_of(const Node *node)
{
    return (PfTile){node->x, node->y};
}

static void reach(PfPathSearch *search, uint32_t parent, PfTile tile, int dx, int dy, double cost)
{
    uint32_t *slot = &search->node_at[pf_tile_index(search->obstacles, tile)];
    const bool is_known = *slot < search->n_nodes && search->nodes[*slot].x == tile.x &&
                          search->nodes[*slot].y == tile.y;
    if (!is_known)
        *slot = search->n_nodes++;
    Node *node = &search->nodes[*slot];
    if (is_known && (node->closed || cost >= node->cost - 1e-7))
        return;
    *node = (Node){cost, parent, (int16_t)tile.x, (int16_t)tile.y, (int8_t)dx, (int8_t)dy, false};

    /* The slight excess breaks ties towards the end. */
    const double key = cost + octile_distance(tile, search->end) * (1 + 1e-10);
    if (is_known)
        pf_open_list_lower(&search->open, *slot, key);
    else
        pf_open_list_push(&search->open, *slot, key);
}

static uint64_t load_bits(const uint8_t *line, unsigned position)
{
    uint64_t word = 0;
    memcpy(&word, line + position / 8, sizeof word);
    return GUINT64_FROM_LE(word) >> position % 8;
}

/** The steps along a line to where a side opens up, or to the end at @steps_to_end; else 0. */
static inline int scan(const PfBitLines *lines, int line, int position, int steps_to_end)
{
    const uint8_t *own = lines->bits + (size_t)line * lines->pitch;
    for (unsigned at = (unsigned)position;; at += SCAN_WIDTH) {
        const uint64_t left = load_bits(own - lines->pitch, at);
        const uint64_t right = load_bits(own + lines->pitch, at);
        const uint64_t blocked = load_bits(own, at) >> 1;
        const uint64_t openings = (left & ~(left >> 1)) | (right & ~(right >> 1));
        const uint64_t stops = (blocked | openings) & (((uint64_t)1 << SCAN_WIDTH) - 1);
        if (stops == 0)
            continue;
        const int first = __builtin_ctzll(stops);
        const int steps = (int)at - position + first + 1;
        if (steps_to_end > 0 && steps_to_end < steps)
            return steps_to_end;
        return blocked >> first & 1 ? 0 : steps;
    }
}

static inline void jump_across(PfPathSearch *search, uint32_t parent, PfTile from, int dx,
                               double cost)
{
    const PfObstacles *obstacles = search->obstacles;
    const int steps = scan(&obstacles->lines[dx > 0 ? PF_EAST : PF_WEST], from.y + 1,
                           dx > 0 ? from.x + 1 : obstacles->width - from.x,
                           from.y == search->end.y ? (search->end.x - from.x) * dx : 0);
    if (steps > 0)
        reach(search, parent, (PfTile){from.x + steps * dx, from.y}, dx, 0, cost + steps);
}

static inline void jump_down(PfPathSearch *search, uint32_t parent, PfTile from, int dy,
                             double cost)
{
    const PfObstacles *obstacles = search->obstacles;
    const int steps = scan(&obstacles->lines[dy > 0 ? PF_SOUTH : PF_NORTH], from.x + 1,
                           dy > 0 ? from.y + 1 : obstacles->height - from.y,
                           from.x == search->end.x ? (search->end.y - from.y) * dy : 0);
    if (steps > 0)
        reach(search, parent, (PfTile){from.x, from.y + steps * dy}, 0, dy, cost + steps);
}

static bool is_open(const PfPathSearch *search, int x, int y)
{
    return !pf_is_blocked(search->obstacles, (PfTile){x, y});
}

static void jump_diagonally(PfPathSearch *search, uint32_t parent, int dx, int dy)
{
    PfTile at = tile_of(&search->nodes[parent]);
    double cost = search->nodes[parent].cost;
    for (int steps = 1;; steps++) {
        if (!is_open(search, at.x + dx, at.y) || !is_open(search, at.x, at.y + dy) ||
            !is_open(search, at.x + dx, at.y + dy))
            return;
        at = (PfTile){at.x + dx, at.y + dy};
        cost += M_SQRT2;
        const PfTile left = {(search->end.x - at.x) * dx, (search->end.y - at.y) * dy};
        const bool has_strayed = steps >= DIAGONAL_STRIDE && (left.x < 0 || left.y < 0);
        if (has_strayed || (left.x == 0 && left.y == 0)) {
            reach(search, parent, at, dx, dy, cost);
            return;
        }
        jump_across(search, parent, at, dx, cost);
        jump_down(search, parent, at, dy, cost);
    }
}

static void expand(PfPathSearch *search, uint32_t index)
{
    const Node node = search->nodes[index];
    const PfTile at = tile_of(&node);
    if (node.dx != 0)
        jump_across(search, index, at, node.dx, node.cost);
    if (node.dy != 0)
        jump_down(search, index, at, node.dy, node.cost);
    if (node.dx != 0 && node.dy != 0) {
        jump_diagonally(search, index, node.dx, node.dy);
        return;
    }
    for (int side = -1; side <= 1; side += 2) {
        if (node.dx == 0 && node.dy == 0) {
            jump_across(search, index, at, side, node.cost);
            jump_down(search, index, at, side, node.cost);
            jump_diagonally(search, index, side, side);
            jump_diagonally(search, index, side, -side);
        } else if (node.dx != 0 && !is_open(search, at.x - node.dx, at.y + side)) {
            jump_down(search, index, at, side, node.cost);
            jump_diagonally(search, index, node.dx, side);
        } else if (node.dy != 0 && !is_open(search, at.x + side, at.y - node.dy)) {
            jump_across(search, index, at, side, node.cost);
            jump_diagonally(search, index, side, node.dy);
        }
    }
}

double pf_path_find(PfPathSearch *search, const PfObstacles *obstacles, PfTile from, PfTile to)
{
    if (pf_is_blocked(obstacles, from) || pf_is_blocked(obstacles, to))
        return -1;
    search->obstacles = obstacles;
    search->end = from;
    search->n_nodes = 0;
    search->open.length = 0;
    reach(search, 0, to, 0, 0, 0);
    while (search->open.length > 0) {
        search->found = pf_open_list_pop(&search->open);
        Node *node = &search->nodes[search->found];
        if (node->x == from.x && node->y == from.y)
            return node->cost;
        node->closed = true;
        expand(search, search->found);
    }
    return -1;
}

size_t pf_path_turns(const PfPathSearch *search, PfTile *turns, size_t capacity)
{
    size_t count = 0;
    for (uint32_t index = search->found; index != 0 && count + 2 <= capacity;) {
        const Node *node = &search->nodes[index];
        index = node->parent;
        const PfTile parent = tile_of(&search->nodes[index]);
        const int straight = abs(abs(node->x - parent.x) - abs(node->y - parent.y));
        if (straight > 0 && node->x != parent.x && node->y != parent.y)
            turns[count++] = (PfTile){node->x - straight * node->dx, node->y - straight * node->dy};
        turns[count++] = parent;
    }
    return count;
}
