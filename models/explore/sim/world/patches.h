/* The squares of two metres in which players remember ground, and what is truly in each. */
#pragma once

#include "models/level/sim/space/reach.h"

#define PF_PATCH_SIZE 2.0F

enum {
    /*
     * Where walls fall among the patches sways play by several per cent, so `standard` players are
     * dealt one of two lattices, half a patch apart. Their rows and columns are equal in number.
     */
    PF_N_LATTICES = 2,
    PF_PATCH_MARGIN = 2, /* Patches beyond each edge of the level. */
    PF_GROUND_SLACK = 3, /* Bytes after the last, for those who read four at once. */
    /* Bit `1 << side` says that a player can walk into the patch on that side. Then come: */
    PF_GROUND_FLOOR = 1 << PF_N_SIDES,
    PF_GROUND_DARK = 2 << PF_N_SIDES,
    PF_GROUND_OPAQUE = 4 << PF_N_SIDES, /* All of it blocks sight, as the margin does. */
    PF_GROUND_LINK = 8 << PF_N_SIDES,   /* A link starts in it. */
};

typedef struct {
    float lead; /* Metres from the first patch's corner to the level's, both across and down. */
    int columns, rows;
    PfVector last; /* The last column and row. */
    uint32_t count;
    uint32_t n_floor;
    int32_t steps[PF_N_SIDES]; /* From a patch to its neighbours. */
    uint8_t *ground;
    PfVector *anchors; /* A point on floor, for patches that have some. */
} PfExplorePatches;

/** Only the tiles that @terrain reaches count as floor. */
void pf_patches_init(PfExplorePatches *patches, int lattice, const PfTerrain *terrain);
void pf_patches_clear(PfExplorePatches *patches);

/** The column and row at @point, or the nearest. */
static inline PfTile pf_patch_place(const PfExplorePatches *patches, PfVector point)
{
    const PfVector place = {(point.x + patches->lead) / PF_PATCH_SIZE,
                            (point.y + patches->lead) / PF_PATCH_SIZE};
    return (PfTile){(int)pf_clamp(place.x, 0, patches->last.x),
                    (int)pf_clamp(place.y, 0, patches->last.y)};
}

static inline uint32_t pf_patch_numbered(const PfExplorePatches *patches, PfTile place)
{
    return (uint32_t)(place.y * patches->columns + place.x);
}

static inline uint32_t pf_patch_at(const PfExplorePatches *patches, PfVector point)
{
    return pf_patch_numbered(patches, pf_patch_place(patches, point));
}

/** The same for a point on the level, and quicker. */
static inline uint32_t pf_patch_under(const PfExplorePatches *patches, PfVector point)
{
    return pf_patch_numbered(patches, (PfTile){(int)((point.x + patches->lead) / PF_PATCH_SIZE),
                                               (int)((point.y + patches->lead) / PF_PATCH_SIZE)});
}

static inline PfTile pf_patch_place_of(const PfExplorePatches *patches, uint32_t patch)
{
    return (PfTile){(int)patch % patches->columns, (int)patch / patches->columns};
}

static inline PfVector pf_patch_centre(const PfExplorePatches *patches, PfTile place)
{
    const float first = PF_PATCH_SIZE / 2 - patches->lead;
    return (PfVector){first + (float)place.x * PF_PATCH_SIZE,
                      first + (float)place.y * PF_PATCH_SIZE};
}

/** Columns in the lower half and rows in the upper, in 16.16 fixed point: one sum moves both. */
typedef uint64_t PfExplorePatchPoint;

static inline PfExplorePatchPoint pf_patch_point(int32_t x, int32_t y)
{
    return (uint64_t)x + ((uint64_t)y << 32);
}

/** One step along a line, by a column or a row. */
typedef struct {
    int32_t x, y;
    float metres;
} PfExplorePatchStride;

static inline PfExplorePatchStride pf_patch_stride(PfVector direction)
{
    const float stretch = 1 / pf_greater(fabsf(direction.x), fabsf(direction.y));
    return (PfExplorePatchStride){(int32_t)(direction.x * stretch * 65536),
                                  (int32_t)(direction.y * stretch * 65536),
                                  PF_PATCH_SIZE * stretch};
}

static inline PfExplorePatchPoint pf_patch_point_at(const PfExplorePatches *patches, PfVector point)
{
    const float scale = 65536 / PF_PATCH_SIZE;
    return pf_patch_point((int32_t)((point.x + patches->lead) * scale),
                          (int32_t)((point.y + patches->lead) * scale));
}

typedef struct {
    PfExplorePatchPoint at, stride;
    float step; /* In metres. */
} PfExplorePatchLine;

static inline PfExplorePatchLine pf_patch_line(const PfExplorePatches *patches, PfVector from,
                                               PfVector direction)
{
    const PfExplorePatchStride stride = pf_patch_stride(direction);
    return (PfExplorePatchLine){pf_patch_point_at(patches, from),
                                pf_patch_point(stride.x, stride.y), stride.metres};
}

/** Off the grid, the column or the row is too large. */
static inline PfTile pf_patch_line_place(const PfExplorePatchLine *line)
{
    return (PfTile){(int)((uint32_t)line->at >> 16), (int)(line->at >> 48)};
}

/** Takes a step, which must stay on the grid of @columns, and returns the patch reached. */
static inline size_t pf_patch_line_next(PfExplorePatchLine *line, int columns)
{
    line->at += line->stride;
    return (line->at >> 48) * (size_t)columns + ((uint32_t)line->at >> 16);
}
