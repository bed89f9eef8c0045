/* The arena: a drawn map, or an empty floor of some size. */
#include "models/combat/sim/rules/loader.h"

#include <string.h>

typedef char Letters[PF_COMBAT_MAX_SIDE][PF_COMBAT_MAX_SIDE]; /* The top row first. */

static bool read_row(PfCombatLoader *loader, const char *row, PfPlace place, Letters letters)
{
    PfCombatArena *arena = &loader->tables->arena;
    const size_t width = strlen(row);
    for (size_t x = 0; x < width; x++)
        if (!g_ascii_isalnum(row[x]) && row[x] != '.' && row[x] != '#')
            return pf_refuse(loader->error, place,
                             "row %d of the map has a stray sign in column %zu; use '.' for floor, "
                             "'#' for an obstacle and a letter or digit for a start cell",
                             arena->height + 1, x + 1);
    if (width > PF_COMBAT_MAX_SIDE || arena->height == PF_COMBAT_MAX_SIDE)
        return pf_refuse(loader->error, place, "an arena is at most %d x %d cells",
                         PF_COMBAT_MAX_SIDE, PF_COMBAT_MAX_SIDE);
    if (arena->height > 0 && width != (size_t)arena->width)
        return pf_refuse(loader->error, place,
                         "row %d of the map has %zu cells, but the first has %d", arena->height + 1,
                         width, arena->width);
    arena->width = (int32_t)width;
    memcpy(letters[arena->height++], row, width);
    return true;
}

static bool read_map(PfCombatLoader *loader, const PfNode *map, Letters letters)
{
    g_auto(GStrv) rows = g_strsplit(map->text, "\n", -1);
    for (uint32_t i = 0; rows[i] != NULL; i++) {
        const PfPlace place = {map->place.file, map->place.line + (rows[1] != NULL ? i + 1 : 0)};
        if (*g_strstrip(rows[i]) != '\0' && !read_row(loader, rows[i], place, letters))
            return false;
    }
    return loader->tables->arena.height > 0 ||
           pf_refuse(loader->error, map->place,
                     "the arena's map is empty; draw it, or remove the key");
}

/** Heroes start in the top third, and monsters in the bottom one. */
static bool read_size(PfCombatLoader *loader, const PfNode *node, Letters letters)
{
    static const char *const keys[] = {"width", "height", NULL};
    if (!pf_node_check_keys(node, keys, loader->error))
        return false;
    double sides[2];
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        const PfNode *side = pf_node_require(node, keys[i], loader->error);
        if (side == NULL || !pf_node_expect(side, PF_NODE_SCALAR, loader->error))
            return false;
        PfParameterSpec spec = {
            pf_path_of(loader, side), PF_KIND__INTEGER, "The arena's size", "cells", (double)i + 1,
            .max = PF_COMBAT_MAX_SIDE};
        if (!pf_spec_take_default(&spec, side->text, side->place, loader->error) ||
            !pf_setup_read_number(loader->setup, &spec, &sides[i], loader->error))
            return false;
    }
    PfCombatArena *arena = &loader->tables->arena;
    arena->width = (int32_t)sides[0];
    arena->height = (int32_t)sides[1];
    const int32_t third = MAX(arena->height / 3, 1);
    for (int32_t row = 0; row < arena->height; row++)
        memset(letters[row],
               row < third                    ? 'h'
               : row >= arena->height - third ? 'm'
                                              : '.',
               (size_t)arena->width);
    return true;
}

static void compile(PfCombatArena *arena, Letters letters)
{
    for (int32_t row = 0; row < arena->height; row++)
        for (int32_t x = 0; x < arena->width; x++)
            arena->zones[(uint8_t)letters[row][x]].count++;
    int32_t first = 0;
    for (int32_t zone = 0; zone < PF_COMBAT_MAX_ZONES; zone++) {
        const int32_t count = arena->zones[zone].count;
        arena->zones[zone] = (PfCombatSpan){first, 0};
        first += count;
    }
    for (int32_t y = 1; y <= arena->height; y++)
        for (int32_t x = 1; x <= arena->width; x++) {
            const char letter = letters[arena->height - y][x - 1];
            if (letter == '#')
                continue;
            PfCombatSpan *zone = &arena->zones[(uint8_t)letter];
            arena->n_tiles++;
            arena->floor[y] |= (uint64_t)1 << (x - 1);
            arena->start_tiles[zone->first + zone->count++] = y * PF_GRID_STRIDE + x;
        }
}

bool pf_read_arena(PfCombatLoader *loader)
{
    const PfNode *node = pf_node_get(loader->root, "arena");
    Letters letters = {0};
    if (node == NULL)
        return true;
    if (!(node->kind == PF_NODE_SCALAR ? read_map(loader, node, letters)
                                       : read_size(loader, node, letters)))
        return false;
    compile(&loader->tables->arena, letters);
    return true;
}

bool pf_read_zone(PfCombatLoader *loader, const PfNode *letter, PfPlace place, char fallback,
                  int32_t *zone)
{
    const PfCombatArena *arena = &loader->tables->arena;
    if (letter != NULL) {
        place = letter->place;
        if (letter->text == NULL || !g_ascii_isalnum(letter->text[0]) || letter->text[1] != '\0')
            return pf_refuse(loader->error, place,
                             "'start' is one letter or digit of the arena's map") ||
                   pf_blame(loader, letter);
    }
    *zone = (uint8_t)(letter != NULL ? letter->text[0] : fallback);
    if ((arena->width == 0 && letter == NULL) || arena->zones[*zone].count > 0)
        return true;
    return pf_refuse(loader->error, place,
                     "the arena has no start cell marked '%c'; mark some, or name another letter "
                     "with 'start'",
                     *zone) ||
           pf_blame(loader, letter);
}
