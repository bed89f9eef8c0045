#include "models/level/sim/floors.h"

#include "common/base/suggest.h"
#include "models/level/sim/formats/map.h"
#include "models/level/sim/words.h"

#include <math.h>

enum { GRID_SIDE = 256, GRID_FLOORS = 4 };

/** Two patches of a player's memory, so that none lies on two floors. */
static const double GAP_METRES = 4;

/* How far from the ground a place on a mesh may be, in metres. */
static const double MOST_ASIDE = 2.5, MOST_ABOVE = 6, MOST_BELOW = 1.5;

static uint32_t gap_of(double tile_size)
{
    return (uint32_t)fmax(ceil(GAP_METRES / tile_size), 2);
}

PfLevelPoint pf_floors_frame(const PfLevelFloor *floors, uint32_t count)
{
    PfLevelPoint size = {0};
    for (const PfLevelFloor *next = floors; next < floors + count; next++)
        size = (PfLevelPoint){fmax(size.x, next->offset_x + next->width),
                              fmax(size.y, next->offset_y + next->height)};
    return size;
}

uint32_t pf_floors_default_step(PfLevelPoint frame, uint32_t count)
{
    const double of_all = sqrt(frame.x * frame.y * count / GRID_FLOORS);
    return (uint32_t)ceil(fmax(fmax(frame.x, frame.y), of_all) / GRID_SIDE);
}

/** The first tile from @least on where a floor's squares line up with the level's. */
static uint32_t aligned(uint32_t least, uint32_t offset, uint32_t step)
{
    return least + (offset % step + step - least % step) % step;
}

bool pf_floors_arrange(PfLevelFloor *floors, uint32_t count, double tile_size, PfLevelPoint *size,
                       PfPlace place, GError **error)
{
    const uint32_t gap = gap_of(tile_size);
    const uint32_t step = pf_floors_default_step(pf_floors_frame(floors, count), count);
    double area = 0;
    for (uint32_t i = 0; i < count; i++)
        area += (double)(floors[i].width + gap) * (floors[i].height + gap);
    const double widest = sqrt(2.4 * area);

    *size = (PfLevelPoint){0};
    uint32_t left = 0, top = 0;
    for (PfLevelFloor *next = floors; next < floors + count; next++) {
        if (left > 0 && left + next->width > widest) {
            left = 0;
            top = (uint32_t)size->y + gap;
        }
        next->left = aligned(left, next->offset_x, step);
        next->top = aligned(top, next->offset_y, step);
        left = next->left + next->width + gap;
        *size = (PfLevelPoint){fmax(size->x, left - gap), fmax(size->y, next->top + next->height)};
    }
    return pf_map_check_size(size->x, size->y, place, error);
}

void pf_level_set_floors(PfLevel *level, const PfLevelFloor *floors, uint32_t n_floors,
                         uint32_t n_maps)
{
    g_free(level->floors);
    level->floors = g_memdup2(floors, (n_floors + n_maps) * sizeof *floors);
    level->n_floors = n_floors;
    level->n_joined_maps = n_maps;
    for (uint32_t i = 0; i < n_floors + n_maps; i++) {
        level->floors[i].name = g_strdup(floors[i].name);
        g_ptr_array_add(level->pool, (char *)level->floors[i].name);
    }
    if (n_floors == 1)
        return;
    const uint32_t side = level->block_side = gap_of(level->tile_size);
    const uint32_t columns = (level->width - 1) / side + 1, rows = (level->height - 1) / side + 1;
    uint16_t *blocks = g_new0(uint16_t, (size_t)columns * rows);
    for (uint32_t i = 0; i < n_floors; i++)
        for (uint32_t y = floors[i].top / side; y * side < floors[i].top + floors[i].height; y++)
            for (uint32_t x = floors[i].left / side; x * side < floors[i].left + floors[i].width;
                 x++)
                blocks[y * columns + x] = (uint16_t)i;
    g_ptr_array_add(level->pool, blocks);
    level->floor_of_block = blocks;
}

static bool find_floor(const PfLevel *level, const char *name, PfPlace place,
                       const PfLevelFloor **found, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t i = 0; i < level->n_floors + level->n_joined_maps; i++) {
        *found = &level->floors[i];
        if (pf_words_equal(level->floors[i].name, name))
            return true;
        g_ptr_array_add(names, (char *)level->floors[i].name);
    }
    return pf_refuse_unknown(error, place, "floor", name, pf_name_list(names));
}

/** Ground, and how badly it suits a place. */
typedef struct {
    PfLevelPoint at;
    double misfit;
} Foothold;

/** Improves @best with the ground of one floor, within @reach tiles of @in_frame. */
static void seek_ground(const PfLevel *level, const PfLevelFloor *storey, PfLevelPoint in_frame,
                        double height, int reach, Foothold *best)
{
    const PfLevelPoint at = {in_frame.x - storey->offset_x + storey->left,
                             in_frame.y - storey->offset_y + storey->top};
    const int column = (int)floor(at.x), row = (int)floor(at.y);
    const int right = MIN(column + reach, (int)(storey->left + storey->width) - 1);
    const int bottom = MIN(row + reach, (int)(storey->top + storey->height) - 1);
    for (int y = MAX(row - reach, (int)storey->top); y <= bottom; y++) {
        for (int x = MAX(column - reach, (int)storey->left); x <= right; x++) {
            const double above =
                isnan(height) ? 0 : height - level->heights[(size_t)y * level->width + (size_t)x];
            if (pf_level_tile(level, x, y) & PF_TILE_BLOCKS_WALKING || above > MOST_ABOVE ||
                above < -MOST_BELOW)
                continue;
            const PfLevelPoint point =
                x == column && y == row ? at : (PfLevelPoint){x + 0.5, y + 0.5};
            const double dx = point.x - at.x, dy = point.y - at.y;
            /* Things float above the ground more often than they sink into it. */
            const double misfit = sqrt(dx * dx + dy * dy) * level->tile_size +
                                  fmax(above - level->eye_height, 0) + fmax(above / 4, -above);
            if (misfit < best->misfit)
                *best = (Foothold){point, misfit};
        }
    }
}

static bool locate_on_mesh(const PfLevel *level, PfPosition position, const PfLevelFloor *only,
                           PfPlace place, PfLevelPoint *at, GError **error)
{
    const bool is_y_up = level->up == PF_UP_Y;
    const double south = is_y_up ? position.z : -position.y;
    const double height = is_y_up ? position.y : position.z;
    if (isnan(position.x + south))
        return pf_refuse(error, place, "a place on this mesh needs x, y and z, with %c up",
                         is_y_up ? 'y' : 'z');
    const PfLevelPoint in_frame = {
        CLAMP((position.x - level->origin_x) / level->tile_size, -1e6, 1e6),
        CLAMP((south + level->origin_z) / level->tile_size, -1e6, 1e6)};
    Foothold best = {.misfit = INFINITY};
    for (int pass = 0; pass < 2 && best.misfit > 0.5; pass++)
        for (uint32_t i = 0; i < level->n_floors; i++)
            if (only == NULL || only == &level->floors[i])
                seek_ground(level, &level->floors[i], in_frame, height,
                            pass * (int)ceil(MOST_ASIDE / level->tile_size), &best);
    *at = best.at;
    return isfinite(best.misfit) ||
           pf_refuse(error, place, "there is no ground to stand on near x %g, y %g, z %g",
                     position.x, position.y, position.z);
}

bool pf_level_locate(const PfLevel *level, PfPosition position, PfPlace place, PfLevelPoint *at,
                     GError **error)
{
    const bool has_choice = level->n_floors + level->n_joined_maps > 1;
    const PfLevelFloor *named = NULL;
    if (has_choice && position.floor != NULL && *position.floor != '\0' &&
        !find_floor(level, position.floor, place, &named, error))
        return false;
    if (level->up != PF_UP_NONE)
        return locate_on_mesh(level, position, named, place, at, error);
    if (named == NULL && level->n_floors > 1)
        return pf_refuse(error, place, "the level has several floors; say which, as in floor: %s",
                         level->floors->name);
    const PfLevelFloor *storey = named ?: level->floors;
    const PfLevelPoint own = {position.x * level->subdivision, position.y * level->subdivision};
    *at = (PfLevelPoint){storey->left + own.x, storey->top + own.y};
    return level->n_floors == 1 ||
           (own.x >= 0 && own.y >= 0 && own.x < storey->width && own.y < storey->height) ||
           pf_refuse(error, place, "x %g, y %g is outside '%s'", floor(position.x),
                     floor(position.y), storey->name);
}

PfPosition pf_level_position(const PfLevel *level, PfLevelPoint at)
{
    const PfLevelFloor *storey = &level->floors[pf_level_floor_at(level, at)];
    const char *name = level->n_floors > 1 ? storey->name : NULL;
    const double x = at.x - storey->left + storey->offset_x,
                 y = at.y - storey->top + storey->offset_y;
    if (level->up == PF_UP_NONE)
        return (PfPosition){x / level->subdivision, y / level->subdivision, NAN, name};
    const size_t tile = (size_t)CLAMP(at.y, 0, level->height - 1) * level->width +
                        (size_t)CLAMP(at.x, 0, level->width - 1);
    const double east = level->origin_x + x * level->tile_size,
                 north = level->origin_z - y * level->tile_size;
    return level->up == PF_UP_Y ? (PfPosition){east, level->heights[tile], -north, name}
                                : (PfPosition){east, north, level->heights[tile], name};
}

PfPlaceText pf_level_place_text(const PfLevel *level, double x, double y)
{
    const PfPosition at =
        pf_level_position(level, (PfLevelPoint){x / level->tile_size, y / level->tile_size});
    PfPlaceText place;
    if (level->up != PF_UP_NONE)
        g_snprintf(place.text, sizeof place.text, "(%.1f, %.1f, %.1f)", at.x, at.y, at.z);
    else
        g_snprintf(place.text, sizeof place.text, "(%.0f, %.0f)%s%s", floor(at.x + 1e-4),
                   floor(at.y + 1e-4), at.floor ? " on " : "", at.floor ?: "");
    return place;
}

PfPlaceText pf_position_text(const PfLevel *level, PfLevelPoint point)
{
    const PfPosition at = pf_level_position(level, point);
    PfPlaceText place;
    if (level->up != PF_UP_NONE)
        g_snprintf(place.text, sizeof place.text, "x %.1f, y %.1f, z %.1f", at.x, at.y, at.z);
    else
        g_snprintf(place.text, sizeof place.text, "x %g, y %g%s%s", floor(at.x), floor(at.y),
                   at.floor ? ", floor " : "", at.floor ?: "");
    return place;
}
