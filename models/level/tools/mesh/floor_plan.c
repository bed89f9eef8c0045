#include "models/level/tools/mesh/floor_plan.h"

#include "models/level/sim/level.h"

#include <string.h>

typedef struct {
    const PfVoxels *voxels;
    const PfVoxelSettings *settings;
    int left, top, width, height;
    uint8_t *tiles;
    uint16_t *heights;
} Plan;

/** The box around the floor, with a margin that holds its walls. */
static void measure(Plan *plan, const PfStoreys *storeys, uint8_t number, uint32_t n_footings)
{
    const int width = plan->settings->width, margin = plan->settings->radius + 3;
    int left = INT_MAX, top = INT_MAX, right = 0, bottom = 0;
    for (uint32_t i = 0; i < n_footings; i++) {
        const int column = (int)plan->voxels->footings[i].column;
        if (storeys->floor_of[i] != number)
            continue;
        left = MIN(left, column % width);
        right = MAX(right, column % width);
        top = MIN(top, column / width);
        bottom = MAX(bottom, column / width);
    }
    plan->left = MAX(left - margin, 0);
    plan->top = MAX(top - margin, 0);
    plan->width = MIN(right + margin + 1, width) - plan->left;
    plan->height = MIN(bottom + margin + 1, plan->settings->depth) - plan->top;
}

/** The top of what stands in @tile up to the height of an eye that is at @level. */
static int top_of(const Plan *plan, int tile, int level)
{
    const int column =
        (plan->top + tile / plan->width) * plan->settings->width + plan->left + tile % plan->width;
    int top = 0;
    for (uint32_t i = plan->voxels->first_solid[column]; i < plan->voxels->first_solid[column + 1];
         i++)
        if (plan->voxels->solids[i].low <= level)
            top = plan->voxels->solids[i].high;
    return top;
}

/**
 * Spreads from the ground over whatever can be seen across, and takes along the height of the
 * ground that it came from. The rest is wall. @queue starts with the ground.
 */
static void spread_sight(Plan *plan, GArray *queue, int eye)
{
    g_autofree uint16_t *grounds =
        g_memdup2(plan->heights, (size_t)(plan->width * plan->height) * sizeof(uint16_t));
    for (guint head = 0; head < queue->len; head++) {
        const int tile = g_array_index(queue, int, head), x = tile % plan->width,
                  y = tile / plan->width;
        const int neighbours[] = {x > 0 ? tile - 1 : tile, x + 1 < plan->width ? tile + 1 : tile,
                                  y > 0 ? tile - plan->width : tile,
                                  y + 1 < plan->height ? tile + plan->width : tile};
        for (size_t i = 0; i < G_N_ELEMENTS(neighbours); i++) {
            const int next = neighbours[i];
            if (plan->tiles[next] != PF_TILE_WALL)
                continue;
            const int top = top_of(plan, next, grounds[tile] + eye);
            plan->heights[next] = grounds[next] = grounds[tile];
            if (top > grounds[tile] + eye)
                continue;
            plan->tiles[next] = PF_TILE_BLOCKS_WALKING;
            plan->heights[next] = (uint16_t)MAX(top, grounds[tile] - eye);
            g_array_append_val(queue, next);
        }
    }
}

GVariant *pf_bake_floor(const PfVoxels *voxels, const PfVoxelSettings *settings,
                        const PfStoreys *storeys, uint8_t number, int eye)
{
    const uint32_t n_footings =
        voxels->first_footing[(size_t)settings->width * (size_t)settings->depth];
    Plan plan = {.voxels = voxels, .settings = settings};
    measure(&plan, storeys, number, n_footings);
    const size_t size = (size_t)plan.width * (size_t)plan.height;
    g_autofree uint8_t *tiles = plan.tiles = memset(g_malloc(size), PF_TILE_WALL, size);
    g_autofree uint16_t *heights = plan.heights = g_new0(uint16_t, size);
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
    for (uint32_t i = 0; i < n_footings; i++) {
        if (storeys->floor_of[i] != number)
            continue;
        const int column = (int)voxels->footings[i].column;
        const int tile = (column / settings->width - plan.top) * plan.width +
                         column % settings->width - plan.left;
        tiles[tile] = 0;
        heights[tile] = voxels->footings[i].height;
        g_array_append_val(queue, tile);
    }
    /* A navigation mesh says nothing of what lies beside it, and most of that is wall. */
    if (!settings->is_navigation)
        spread_sight(&plan, queue, eye);
    return g_variant_new("(uuuu@ay@aq)", plan.left, plan.top, plan.width, plan.height,
                         g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, tiles, size, 1),
                         g_variant_new_fixed_array(G_VARIANT_TYPE_UINT16, heights, size, 2));
}
