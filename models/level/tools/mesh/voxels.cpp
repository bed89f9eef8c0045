/* The project's one C++ file, since Recast has no C interface. */
#include "models/level/tools/mesh/voxels.h"

#include <memory>
#include <recastnavigation/Recast.h>
#include <vector>

static bool rasterise(rcContext &context, rcHeightfield &solid, const PfVoxelSettings &settings,
                      const float *corners, int n_triangles)
{
    const float low[] = {0, 0, 0};
    const float high[] = {(float)settings.width * settings.tile_size, (float)RC_SPAN_MAX_HEIGHT * settings.unit,
                          (float)settings.depth * settings.tile_size};
    std::vector<unsigned char> areas((size_t)n_triangles, settings.is_navigation ? RC_WALKABLE_AREA : RC_NULL_AREA);
    for (size_t i = 0; i < areas.size(); i++) {
        static const int OWN_CORNERS[] = {0, 1, 2};
        rcMarkWalkableTriangles(&context, settings.slope, corners + 9 * i, 3, OWN_CORNERS, 1, &areas[i]);
    }
    if (!rcCreateHeightfield(&context, solid, settings.width, settings.depth, low, high, settings.tile_size, settings.unit) ||
        !rcRasterizeTriangles(&context, corners, areas.data(), n_triangles, solid, settings.climb))
        return false;
    if (!settings.is_navigation) {
        rcFilterLowHangingWalkableObstacles(&context, settings.climb, solid);
        rcFilterLedgeSpans(&context, settings.height, settings.climb, solid);
        rcFilterWalkableLowHeightSpans(&context, settings.height, solid);
    }
    return true;
}

static void copy_solids(PfVoxels *voxels, const rcHeightfield &solid)
{
    const size_t n_columns = (size_t)solid.width * (size_t)solid.height;
    GArray *spans = g_array_new(false, false, sizeof(PfSolidSpan));
    voxels->first_solid = g_new0(uint32_t, n_columns + 1);
    for (size_t column = 0; column < n_columns; column++) {
        for (const rcSpan *span = solid.spans[column]; span != nullptr; span = span->next) {
            const PfSolidSpan copy = {(uint16_t)span->smin, (uint16_t)span->smax};
            g_array_append_val(spans, copy);
        }
        voxels->first_solid[column + 1] = spans->len;
    }
    voxels->solids = (PfSolidSpan *)(void *)g_array_free(spans, false);
}

static void copy_footings(PfVoxels *voxels, const rcCompactHeightfield &open)
{
    const int n_columns = open.width * open.height;
    std::vector<uint32_t> numbers((size_t)open.spanCount);
    uint32_t count = 0;
    for (size_t i = 0; i < numbers.size(); i++)
        numbers[i] = open.areas[i] != RC_NULL_AREA ? count++ : PF_NO_FOOTING;
    voxels->footings = g_new(PfFooting, count + 1);
    voxels->first_footing = g_new0(uint32_t, (size_t)n_columns + 1);
    count = 0;
    for (int column = 0; column < n_columns; column++) {
        const rcCompactCell &cell = open.cells[column];
        for (unsigned i = cell.index; i < unsigned(cell.index + cell.count); i++) {
            if (numbers[i] == PF_NO_FOOTING)
                continue;
            PfFooting &footing = voxels->footings[count++];
            footing.column = (uint32_t)column;
            footing.height = open.spans[i].y;
            for (int side = 0; side < 4; side++) {
                const int which = rcGetCon(open.spans[i], side);
                const int next = column + rcGetDirOffsetX(side) + rcGetDirOffsetY(side) * open.width;
                footing.neighbours[side] = which == RC_NOT_CONNECTED ? PF_NO_FOOTING : numbers[open.cells[next].index + (size_t)which];
            }
        }
        voxels->first_footing[column + 1] = count;
    }
}

bool pf_voxels_build(PfVoxels *voxels, const PfVoxelSettings *settings, const float *corners,
                     int n_triangles)
{
    rcContext context(false);
    std::unique_ptr<rcHeightfield, decltype(&rcFreeHeightField)> solid(rcAllocHeightfield(), rcFreeHeightField);
    std::unique_ptr<rcCompactHeightfield, decltype(&rcFreeCompactHeightfield)> open(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    /* Recast numbers the open spans in 24 bits. */
    if (!rasterise(context, *solid, *settings, corners, n_triangles) || rcGetHeightFieldSpanCount(&context, *solid) >= 1 << 24 ||
        !rcBuildCompactHeightfield(&context, settings->height, settings->climb, *solid, *open))
        return false;
    copy_solids(voxels, *solid);
    solid.reset();
    if (!settings->is_navigation && settings->radius > 0 && !rcErodeWalkableArea(&context, settings->radius, *open))
        return false;
    copy_footings(voxels, *open);
    return true;
}

void pf_voxels_clear(PfVoxels *voxels)
{
    g_free(voxels->first_footing);
    g_free(voxels->first_solid);
    g_free(voxels->footings);
    g_free(voxels->solids);
}
