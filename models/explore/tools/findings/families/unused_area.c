/* A large part of the floor that hardly anyone walks on. */
#include "models/explore/tools/findings/families/families.h"

#include "models/explore/tools/findings/thresholds.h"

/** Ground is used by those who pass within this many seconds' walk of it. */
static const double REACH = 1.5;

/** Replaces each of @count values, @stride apart, with the sum of those within @reach of it. */
static void sum_around(float *values, size_t count, size_t stride, size_t reach, double *running)
{
    running[0] = 0;
    for (size_t i = 0; i < count; i++)
        running[i + 1] = running[i] + values[i * stride];
    for (size_t i = 0; i < count; i++)
        values[i * stride] =
            (float)(running[MIN(i + reach + 1, count)] - running[i > reach ? i - reach : 0]);
}

/** For each tile, about what share of the players cross the square around it. */
static float *traffic_of(const PfExploreVariant *variant)
{
    const PfLevel *level = variant->walkable->level;
    float *traffic = pf_variant_grid(variant, "passed_map");
    const size_t reach = (size_t)ceil(REACH * variant->speed / level->tile_size);
    g_autofree double *running = g_new(double, MAX(level->width, level->height) + 1);
    for (size_t y = 0; y < level->height; y++)
        sum_around(traffic + y * level->width, level->width, 1, reach, running);
    for (size_t x = 0; x < level->width; x++)
        sum_around(traffic + x, level->height, level->width, reach, running);
    /* One crossing marks a strip as long as the square, and as wide as the grid's step. */
    const double strip = (double)(2 * reach + 1) * variant->grid_step / level->tile_size;
    for (size_t i = 0; i < variant->walkable->n_tiles; i++)
        traffic[i] /= (float)strip;
    return traffic;
}

static GArray *largest_unused(const PfExploreVariant *variant, const float *traffic)
{
    const PfExploreFloor *walkable = variant->walkable;
    g_autofree bool *taken = pf_floor_walls(walkable);
    for (size_t i = 0; i < walkable->n_tiles; i++)
        taken[i] |= traffic[i] >= pf_variant_threshold(variant, PF_THRESHOLD_UNUSED);
    GArray *largest = g_array_new(FALSE, FALSE, sizeof(size_t));
    for (size_t i = 0; i < walkable->n_tiles; i++) {
        if (taken[i])
            continue;
        GArray *area = pf_flood_tiles(walkable->level->width, walkable->level->height, i, taken);
        const bool is_larger = area->len > largest->len;
        g_array_unref(is_larger ? largest : area);
        largest = is_larger ? area : largest;
    }
    return largest;
}

void pf_find_unused_area(const PfExploreVariant *variant)
{
    const PfExploreFloor *walkable = variant->walkable;
    g_autofree float *traffic = traffic_of(variant);
    g_autoptr(GArray) area = largest_unused(variant, traffic);
    double passing = 0;
    for (guint i = 0; i < area->len; i++)
        passing += fmaxf(traffic[g_array_index(area, size_t, i)], 0) / (double)area->len;
    const PfEstimate passed = pf_variant_share(variant, passing);
    const double part = (double)area->len / (double)walkable->n_floor;
    if (part <= pf_variant_threshold(variant, PF_THRESHOLD_LARGE_AREA) ||
        !pf_surely_below(passed, pf_variant_threshold(variant, PF_THRESHOLD_UNUSED)))
        return;
    const double size = area->len * walkable->level->tile_size * walkable->level->tile_size;
    const bool is_most = part > pf_variant_threshold(variant, PF_THRESHOLD_MOST);
    PfFinding *finding = pf_finding_raise(variant->context, "unused-area",
                                          is_most ? PF_SEVERITY_MEDIUM : PF_SEVERITY_LOW, part,
                                          "An area of %s m², %s of the floor, is hardly used: %s "
                                          "of players pass a typical spot in it.",
                                          pf_count_text((uint64_t)round(size)).text,
                                          pf_share_text(part).text, pf_share_text(passing).text);
    pf_finding_figure(finding, "pass_a_typical_spot", passed, "share");
    pf_finding_figure(finding, "part_of_the_floor", pf_exactly(part), "share");
    finding->place = pf_floor_place(walkable, area);
    pf_variant_name_everyone(variant, finding, "coverage", 0);
}
