#include "models/level/tools/mesh/storeys.h"

#include "models/level/sim/formats/mesh.h"

#include <math.h>
#include <string.h>

static const double PIECE_METRES = 3, LEAST_ISLAND = 1.5; /* Square metres. */

#define NONE UINT32_MAX

typedef struct {
    uint32_t size;          /* Footings; once merged, those of its whole group. */
    double heights;         /* Their sum. */
    uint32_t group, island; /* Parents, up to a piece that is its own. */
    uint32_t island_size;
    GArray *clashes; /* Of uint32_t: the pieces that cannot share its group's floor. */
    uint32_t floor;
} Piece;

/** Two footings side by side, of two pieces. */
typedef struct {
    uint32_t pieces[2], footings[2];
    double steepness;
} Border;

typedef struct {
    const PfVoxels *voxels;
    const PfVoxelSettings *settings;
    uint32_t n_footings;
    uint32_t *piece_of; /* By footing. */
    GArray *pieces, *borders;
} Ground;

static Piece *piece_at(const Ground *ground, uint32_t index)
{
    return &g_array_index(ground->pieces, Piece, index);
}

/** The column on @side of @column, or NONE. */
static uint32_t column_beside(const Ground *ground, uint32_t column, int side)
{
    const uint32_t width = (uint32_t)ground->settings->width;
    const uint32_t x = column % width + (side == 2) - (side == 0),
                   y = column / width + (side == 1) - (side == 3);
    return x < width && y < (uint32_t)ground->settings->depth ? y * width + x : NONE;
}

/** Lists the footings that cannot share a floor with this one: those above, below or off its edge.
 */
static size_t list_rivals(const Ground *ground, uint32_t index, uint32_t *rivals, size_t room)
{
    const PfVoxels *voxels = ground->voxels;
    const PfFooting *footing = &voxels->footings[index];
    size_t count = 0;
    for (int side = 0; side <= 4; side++) {
        const uint32_t column =
            side < 4 ? column_beside(ground, footing->column, side) : footing->column;
        if (column == NONE)
            continue;
        for (uint32_t i = voxels->first_footing[column];
             i < voxels->first_footing[column + 1] && count < room; i++)
            if (i != (side < 4 ? footing->neighbours[side] : index))
                rivals[count++] = i;
    }
    return count;
}

enum { MOST_RIVALS = 5 * PF_MESH_MAX_FLOORS };

static bool fits_piece(const Ground *ground, uint32_t footing, uint32_t piece)
{
    uint32_t rivals[MOST_RIVALS];
    for (size_t i = list_rivals(ground, footing, rivals, MOST_RIVALS); i-- > 0;)
        if (ground->piece_of[rivals[i]] == piece)
            return false;
    return true;
}

static uint32_t block_of(const Ground *ground, uint32_t footing, uint32_t side)
{
    const uint32_t column = ground->voxels->footings[footing].column,
                   width = (uint32_t)ground->settings->width;
    return column / width / side * width + column % width / side;
}

static void grow_piece(Ground *ground, uint32_t seed, GArray *queue)
{
    const uint32_t side = (uint32_t)ceil(PIECE_METRES / ground->settings->tile_size);
    const uint32_t number = ground->pieces->len, block = block_of(ground, seed, side);
    Piece piece = {.group = number,
                   .island = number,
                   .clashes = g_array_new(false, false, sizeof(uint32_t)),
                   .floor = NONE};
    g_array_set_size(queue, 0);
    g_array_append_val(queue, seed);
    ground->piece_of[seed] = number;
    for (; piece.size < queue->len; piece.size++) {
        const PfFooting *footing =
            &ground->voxels->footings[g_array_index(queue, uint32_t, piece.size)];
        piece.heights += footing->height;
        for (int i = 0; i < 4; i++) {
            const uint32_t next = footing->neighbours[i];
            if (next == NONE || ground->piece_of[next] != NONE ||
                block_of(ground, next, side) != block || !fits_piece(ground, next, number))
                continue;
            ground->piece_of[next] = number;
            g_array_append_val(queue, next);
        }
    }
    piece.island_size = piece.size;
    g_array_append_val(ground->pieces, piece);
}

static void add_clash(Piece *piece, uint32_t other)
{
    for (guint i = piece->clashes->len; i-- > 0;)
        if (g_array_index(piece->clashes, uint32_t, i) == other)
            return;
    g_array_append_val(piece->clashes, other);
}

static void relate(Ground *ground, uint32_t footing)
{
    const uint32_t own = ground->piece_of[footing];
    uint32_t rivals[MOST_RIVALS];
    for (size_t i = list_rivals(ground, footing, rivals, MOST_RIVALS); i-- > 0;)
        add_clash(piece_at(ground, own), ground->piece_of[rivals[i]]);
    for (int side = 0; side < 4; side++) {
        const uint32_t next = ground->voxels->footings[footing].neighbours[side];
        if (next == NONE || ground->piece_of[next] <= own)
            continue;
        const Piece *a = piece_at(ground, own), *b = piece_at(ground, ground->piece_of[next]);
        const Border border = {{own, ground->piece_of[next]},
                               {footing, next},
                               fabs(a->heights / a->size - b->heights / b->size)};
        g_array_append_val(ground->borders, border);
    }
}

static int most_level_first(const void *first, const void *second)
{
    const Border *a = first, *b = second;
    if (a->steepness != b->steepness)
        return a->steepness < b->steepness ? -1 : 1;
    const int side = a->pieces[0] == b->pieces[0];
    return (a->pieces[side] > b->pieces[side]) - (a->pieces[side] < b->pieces[side]);
}

/** Keeps the middle one of the footings along each border. */
static void thin_borders(GArray *borders)
{
    g_array_sort(borders, most_level_first);
    Border *all = (Border *)borders->data;
    guint kept = 0;
    for (guint first = 0, end = 0; first < borders->len; first = end) {
        while (end < borders->len && most_level_first(&all[first], &all[end]) == 0)
            end++;
        all[kept++] = all[(first + end) / 2];
    }
    g_array_set_size(borders, kept);
}

static uint32_t group_of(const Ground *ground, uint32_t piece)
{
    while (piece_at(ground, piece)->group != piece)
        piece = piece_at(ground, piece)->group;
    return piece;
}

static uint32_t island_of(const Ground *ground, uint32_t piece)
{
    while (piece_at(ground, piece)->island != piece)
        piece = piece_at(ground, piece)->island;
    return piece;
}

static void merge_islands(const Ground *ground, const Border *border)
{
    const uint32_t a = island_of(ground, border->pieces[0]),
                   b = island_of(ground, border->pieces[1]);
    const uint32_t large =
        piece_at(ground, a)->island_size >= piece_at(ground, b)->island_size ? a : b;
    if (a == b)
        return;
    piece_at(ground, large)->island_size += piece_at(ground, a + b - large)->island_size;
    piece_at(ground, a + b - large)->island = large;
}

static void merge_groups(const Ground *ground, const Border *border)
{
    const uint32_t a = group_of(ground, border->pieces[0]), b = group_of(ground, border->pieces[1]);
    const uint32_t number = piece_at(ground, a)->size >= piece_at(ground, b)->size ? a : b;
    Piece *large = piece_at(ground, number), *small = piece_at(ground, a + b - number);
    if (a == b)
        return;
    for (guint i = 0; i < small->clashes->len; i++)
        if (group_of(ground, g_array_index(small->clashes, uint32_t, i)) == number)
            return;
    small->group = number;
    large->size += small->size;
    large->heights += small->heights;
    g_array_append_vals(large->clashes, small->clashes->data, small->clashes->len);
    g_array_set_size(small->clashes, 0);
}

typedef struct {
    uint32_t number, size;
    double heights;
    bool is_main; /* Of the largest island. Roofs and the like never share its floors. */
} Share;

static int largest_first(const void *first, const void *second)
{
    const Share *a = first, *b = second;
    return (a->size < b->size) - (a->size > b->size);
}

static int lowest_first(const void *first, const void *second)
{
    const Share *a = first, *b = second;
    const double above = a->heights / a->size - b->heights / b->size;
    return a->is_main != b->is_main ? b->is_main - a->is_main : (above > 0) - (above < 0);
}

static GArray *list_groups(const Ground *ground)
{
    const double tile_area = (double)ground->settings->tile_size * ground->settings->tile_size;
    uint32_t main = 0;
    for (uint32_t i = 0; i < ground->pieces->len; i++)
        main = piece_at(ground, i)->island_size > piece_at(ground, main)->island_size ? i : main;
    GArray *groups = g_array_new(false, false, sizeof(Share));
    for (uint32_t i = 0; i < ground->pieces->len; i++) {
        const Piece *piece = piece_at(ground, i);
        const uint32_t island = island_of(ground, i);
        if (piece->group == i && piece_at(ground, island)->island_size * tile_area >= LEAST_ISLAND)
            g_array_append_vals(
                groups, &(Share){i, piece->size, piece->heights, island == island_of(ground, main)},
                1);
    }
    g_array_sort(groups, largest_first);
    return groups;
}

/** Puts each group on the first floor where it fits, and returns the floors. */
static GArray *deal_groups(const Ground *ground)
{
    g_autoptr(GArray) groups = list_groups(ground);
    GArray *floors = g_array_new(false, true, sizeof(Share));
    for (guint g = 0; g < groups->len && floors->len <= PF_MESH_MAX_FLOORS; g++) {
        const Share *group = &g_array_index(groups, Share, g);
        Piece *piece = piece_at(ground, group->number);
        bool is_taken[PF_MESH_MAX_FLOORS + 1] = {0};
        for (guint i = 0; i < piece->clashes->len; i++)
            is_taken[MIN(
                piece_at(ground, group_of(ground, g_array_index(piece->clashes, uint32_t, i)))
                    ->floor,
                PF_MESH_MAX_FLOORS)] = true;
        uint32_t number = 0;
        while (number < floors->len &&
               (is_taken[number] || g_array_index(floors, Share, number).is_main != group->is_main))
            number++;
        g_array_set_size(floors, MAX(floors->len, number + 1));
        Share *own = &g_array_index(floors, Share, number);
        *own =
            (Share){number, own->size + group->size, own->heights + group->heights, group->is_main};
        piece->floor = number;
    }
    g_array_sort(floors, lowest_first);
    return floors;
}

static void write_floors(PfStoreys *storeys, const Ground *ground, const GArray *floors)
{
    uint8_t ranks[PF_MESH_MAX_FLOORS];
    for (guint i = 0; i < floors->len; i++)
        ranks[g_array_index(floors, Share, i).number] = (uint8_t)i;
    for (uint32_t i = 0; i < ground->n_footings; i++) {
        const uint32_t number = piece_at(ground, group_of(ground, ground->piece_of[i]))->floor;
        storeys->floor_of[i] = number == NONE ? PF_NO_FLOOR : ranks[number];
    }
    for (guint i = 0; i < ground->borders->len; i++) {
        const uint32_t *footings = g_array_index(ground->borders, Border, i).footings;
        if (storeys->floor_of[footings[0]] != storeys->floor_of[footings[1]])
            g_array_append_vals(storeys->seams, footings, 1);
    }
}

static void clear_piece(void *piece)
{
    g_array_unref(((Piece *)piece)->clashes);
}

void pf_storeys_find(PfStoreys *storeys, const PfVoxels *voxels, const PfVoxelSettings *settings)
{
    const uint32_t count = voxels->first_footing[(size_t)settings->width * (size_t)settings->depth];
    g_autofree uint32_t *piece_of = g_new(uint32_t, count + 1);
    memset(piece_of, 0xFF, count * sizeof *piece_of);
    g_autoptr(GArray) pieces = g_array_new(false, false, sizeof(Piece));
    g_autoptr(GArray) borders = g_array_new(false, false, sizeof(Border));
    g_autoptr(GArray) queue = g_array_new(false, false, sizeof(uint32_t));
    g_array_set_clear_func(pieces, clear_piece);
    Ground ground = {voxels, settings, count, piece_of, pieces, borders};
    for (uint32_t i = 0; i < count; i++)
        if (piece_of[i] == NONE)
            grow_piece(&ground, i, queue);
    for (uint32_t i = 0; i < count; i++)
        relate(&ground, i);
    thin_borders(borders);
    for (guint i = 0; i < borders->len; i++) {
        merge_islands(&ground, &g_array_index(borders, Border, i));
        merge_groups(&ground, &g_array_index(borders, Border, i));
    }
    g_autoptr(GArray) floors = deal_groups(&ground);
    *storeys = (PfStoreys){floors->len, g_malloc(count + 1),
                           g_array_new(false, false, 2 * sizeof(uint32_t))};
    if (floors->len <= PF_MESH_MAX_FLOORS)
        write_floors(storeys, &ground, floors);
}

void pf_storeys_clear(PfStoreys *storeys)
{
    g_free(storeys->floor_of);
    g_clear_pointer(&storeys->seams, g_array_unref);
}
