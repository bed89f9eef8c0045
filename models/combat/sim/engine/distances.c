#include "models/combat/sim/engine/distances.h"

#include "models/combat/sim/engine/geometry.h"

#include <string.h>

/* A wall can be crossed at a price, so that one who is cut off still comes as near as it can. */
enum { STRAIGHT = 5, DIAGONAL = 7, WALL = 900, MOST_FIELDS = 1024 };

G_STATIC_ASSERT((WALL + DIAGONAL) * (PF_COMBAT_MAX_SIDE + 1) < UINT16_MAX);

struct PfCombatDistances {
    const PfCombatArena *arena;
    size_t n_fields, field_size;
    PfCombatTile goals[MOST_FIELDS];
    uint16_t *fields;
};

PfCombatDistances *pf_distances_new(const PfCombatArena *arena)
{
    PfCombatDistances *distances = g_new0(PfCombatDistances, 1);
    distances->arena = arena;
    distances->n_fields = (size_t)CLAMP(arena->width * arena->height, 1, MOST_FIELDS);
    distances->field_size = (size_t)(arena->height + 2) * PF_GRID_STRIDE;
    distances->fields = g_new(uint16_t, distances->n_fields * distances->field_size);
    return distances;
}

void pf_distances_free(PfCombatDistances *distances)
{
    g_free(distances->fields);
    g_free(distances);
}

/** Looks at the neighbours that a sweep in the @direction 1 or -1 has just passed. */
static int32_t distance_through(const PfCombatArena *arena, const uint16_t *field,
                                PfCombatTile cell, int32_t direction)
{
    const PfCombatTile behind = cell - direction * PF_GRID_STRIDE;
    int32_t least = MIN(field[cell - direction], field[behind]) + STRAIGHT;
    for (int32_t side = -1; side <= 1; side += 2) {
        const int32_t across = field[behind + side] + DIAGONAL;
        if (across < least && (!pf_is_floor(arena, cell) ||
                               (pf_is_floor(arena, behind) && pf_is_floor(arena, cell + side))))
            least = across;
    }
    return least + (pf_is_floor(arena, cell) ? 0 : WALL);
}

/** Returns whether any tile has come nearer. */
static bool sweep(const PfCombatArena *arena, uint16_t *field, int32_t direction)
{
    const PfCombatTile corner =
        direction > 0 ? PF_GRID_STRIDE + 1 : arena->height * PF_GRID_STRIDE + arena->width;
    bool has_changed = false;
    for (int32_t y = 0; y < arena->height; y++)
        for (int32_t x = 0; x < arena->width; x++) {
            const PfCombatTile cell = corner + direction * (y * PF_GRID_STRIDE + x);
            const int32_t distance = distance_through(arena, field, cell, direction);
            has_changed |= distance < field[cell];
            field[cell] = (uint16_t)MIN(distance, field[cell]);
        }
    return has_changed;
}

const uint16_t *pf_distances_to(PfCombatDistances *distances, PfCombatTile goal)
{
    const PfCombatArena *arena = distances->arena;
    const size_t place =
        (size_t)(pf_cell_y(goal) * arena->width + pf_cell_x(goal)) % distances->n_fields;
    uint16_t *field = distances->fields + place * distances->field_size;
    if (distances->goals[place] == goal)
        return field;
    distances->goals[place] = goal;
    memset(field, 0xff, distances->field_size * sizeof *field);
    field[goal] = 0;
    sweep(arena, field, 1);
    for (int32_t direction = -1; sweep(arena, field, direction);)
        direction = -direction;
    return field;
}

bool pf_is_behind_walls(PfCombatDistances *distances, PfCombatTile cell, PfCombatTile goal)
{
    const PfCombatArena *arena = distances->arena;
    const int32_t dx = abs(pf_cell_x(cell) - pf_cell_x(goal)),
                  dy = abs(pf_cell_y(cell) - pf_cell_y(goal));
    return arena->n_tiles < arena->width * arena->height &&
           pf_distances_to(distances, goal)[cell] >
               DIAGONAL * MIN(dx, dy) + STRAIGHT * abs(dx - dy);
}
