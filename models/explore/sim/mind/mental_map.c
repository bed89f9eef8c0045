#include "models/explore/sim/mind/mental_map.h"

#include <string.h>

enum { MAX_CAST_SAMPLES = 127 };

void pf_map_init(PfExploreMentalMap *map, const PfExplorePatches *patches)
{
    /* pf_map_walk works in whole words. */
    *map = (PfExploreMentalMap){.patches = patches,
                                .marks = g_malloc0(patches->count + sizeof(uint64_t))};
}

void pf_map_clear(PfExploreMentalMap *map)
{
    g_free(map->marks);
}

void pf_map_span(const PfExploreMentalMap *map, uint32_t *first, uint32_t *end)
{
    const uint32_t reach = (uint32_t)(map->reach * (map->patches->columns + 1));
    *end = MIN(map->highest_walked + reach + 1, map->patches->count);
    *first = MIN(map->lowest_walked - MIN(map->lowest_walked, reach), *end);
}

void pf_map_box(const PfExploreMentalMap *map, PfTile *first, PfTile *last)
{
    const PfExplorePatches *patches = map->patches;
    const int top = pf_patch_place_of(patches, map->lowest_walked).y;
    const int bottom = pf_patch_place_of(patches, map->highest_walked).y;
    *first = (PfTile){MAX(map->westmost - map->reach, 0), MAX(top - map->reach, 0)};
    *last = (PfTile){MIN(map->eastmost + map->reach, patches->columns - 1),
                     MIN(bottom + map->reach, patches->rows - 1)};
}

void pf_map_begin(PfExploreMentalMap *map, const PfExplorePatches *patches)
{
    uint32_t first = 0, end = 0;
    pf_map_span(map, &first, &end);
    memset(map->marks + first, PF_MAP_UNKNOWN, end - first);
    map->last_walked = map->lowest_walked = UINT32_MAX;
    map->highest_walked = 0;
    map->westmost = INT_MAX;
    map->eastmost = 0;
    map->patches = patches;
}

void pf_map_walk(PfExploreMentalMap *map, uint32_t patch)
{
    const uint64_t five_familiar = GUINT64_TO_LE(0x0101010101 * (uint64_t)PF_MAP_FAMILIAR);
    const size_t columns = (size_t)map->patches->columns;
    const size_t corner =
        MAX(patch, PF_PATCH_MARGIN * (columns + 1)) - PF_PATCH_MARGIN * (columns + 1);
    for (size_t at = corner, rows = 0; rows < 5 && at < map->patches->count;
         rows++, at += columns) {
        uint64_t word = 0;
        memcpy(&word, &map->marks[at], sizeof word);
        word |= five_familiar;
        memcpy(&map->marks[at], &word, sizeof word);
    }
    map->marks[patch] |= PF_MAP_WALKED;
    map->last_walked = patch;
    map->lowest_walked = MIN(map->lowest_walked, patch);
    map->highest_walked = MAX(map->highest_walked, patch);
    const int column = pf_patch_place_of(map->patches, patch).x;
    map->westmost = MIN(map->westmost, column);
    map->eastmost = MAX(map->eastmost, column);
}

G_NO_INLINE static bool shows_well(const PfExploreSightLine *sight, PfVector point)
{
    return pf_view_contains(&sight->gaze, point) &&
           pf_line_is_clear(sight->opaque, sight->from, point);
}

/** A glimpse of a sliver will not do for a patch beside a wall, whose corners hold things. */
static inline int mark_seen(const PfExplorePatches *patches, uint8_t *marks,
                            const PfExploreSightLine *sight, size_t patch)
{
    if (G_LIKELY(marks[patch] & PF_MAP_SEEN))
        return 0;
    const unsigned floor_and_sides = patches->ground[patch] % (2 * PF_GROUND_FLOOR);
    if (floor_and_sides - PF_GROUND_FLOOR < PF_GROUND_FLOOR - 1 &&
        !shows_well(sight, patches->anchors[patch]))
        return 0;
    marks[patch] |= PF_MAP_SEEN;
    return 1;
}

int pf_map_reveal(PfExploreMentalMap *map, const PfExploreSightLine *sight, float dark_range)
{
    PfExplorePatchLine line = sight->patches;
    int step = sight->n_seen;
    const float clear = sight->length - 0.01F;
    const int steps = (int)(clear / line.step), columns = map->patches->columns;
    const PfExplorePatches *patches = map->patches;
    uint8_t *marks = map->marks;
    int discovered = 0;
    for (const int lit = (int)(pf_lesser(clear, dark_range) / line.step); step < lit; step++)
        discovered += mark_seen(patches, marks, sight, pf_patch_line_next(&line, columns));
    for (; step <= steps; step++) {
        const size_t patch =
            step < steps
                ? pf_patch_line_next(&line, columns)
                : pf_patch_at(map->patches, pf_along(sight->from, sight->direction, clear));
        if (clear <= dark_range || !(map->patches->ground[patch] & PF_GROUND_DARK))
            discovered += mark_seen(patches, marks, sight, patch);
    }
    return discovered;
}

float pf_map_familiar_metres(const PfExploreMentalMap *map, PfVector from, PfVector direction,
                             float length)
{
    PfExplorePatchLine line = pf_patch_line(map->patches, from, direction);
    int sum = 0;
    for (int steps = (int)(length / line.step); steps > 0; steps--)
        sum += map->marks[pf_patch_line_next(&line, map->patches->columns)] & PF_MAP_FAMILIAR;
    return (float)sum * line.step / PF_MAP_FAMILIAR;
}

PfExploreMapCast pf_map_cast(PfExploreMentalMap *map, PfVector from, PfVector direction,
                             float limit, PfExploreMapState mark)
{
    const PfExplorePatches *patches = map->patches;
    PfExplorePatchLine line = pf_patch_line(map->patches, from, direction);
    const int samples = (int)pf_lesser(limit / line.step - 1e-4F, MAX_CAST_SAMPLES);
    int passed = 0, unknown = 0, obstacles = 0;
    for (; passed < samples; passed++, line.at += line.stride) {
        const PfTile place = pf_patch_line_place(&line);
        if (place.x >= patches->columns || place.y >= patches->rows)
            break;
        uint8_t *patch = &map->marks[pf_patch_numbered(patches, place)];
        const int state = *patch & PF_MAP_STATE;
        if (obstacles >= 2 && (state == PF_MAP_SEEN || state == PF_MAP_WALKED))
            break;
        unknown += state == PF_MAP_UNKNOWN;
        obstacles += state == PF_MAP_OBSTACLE;
        *patch |= (uint8_t)mark;
    }
    return (PfExploreMapCast){unknown, (float)passed * line.step};
}
