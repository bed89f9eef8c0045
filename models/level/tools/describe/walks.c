/* Walks between pairs of places, by the routes that players would take. */
#include "models/level/tools/describe/summary.h"

#include "common/input/sheet.h"
#include "models/level/sim/space/walk.h"
#include "models/level/sim/space/ways.h"
#include "models/level/sim/words.h"

typedef struct {
    const PfTerrain *terrain;
    PfGround ground;
    PfWayTable *table;
    PfOpenWay *ways;
} Walker;

static double length_on_foot(const Walker *walker, PfVector from, PfVector to)
{
    PfWalk walk = {0};
    double length = pf_walk_plan(&walk, walker->ground, from, to) ? 0 : NAN;
    while (!pf_walk_is_over(&walk)) {
        length += walk.left;
        from = pf_walk_advance(&walk, walker->ground, from, walk.left);
    }
    return length;
}

static double length_of(const Walker *walker, PfVector from, PfVector to)
{
    const PfTerrain *terrain = walker->terrain;
    double length = 0;
    for (uint32_t taken = 0; taken <= terrain->n_ways; taken++) {
        const int32_t way =
            pf_way_towards(walker->table, walker->ways, terrain->n_ways,
                           pf_region_point(terrain, from), pf_region_point(terrain, to));
        if (way < 0)
            return way == PF_NO_WAY ? NAN : length + length_on_foot(walker, from, to);
        length += length_on_foot(walker, from, terrain->ways[way].from);
        from = terrain->ways[way].to;
    }
    return NAN;
}

static int column_named(const PfSheet *sheet, const char *word, char end)
{
    g_autofree char *name = g_strdup_printf("%s%c", word, end);
    for (size_t column = 0; column < pf_sheet_columns(sheet); column++)
        if (pf_words_equal(pf_sheet_name(sheet, column), name))
            return (int)column;
    return -1;
}

static bool read_end(const PfTerrain *terrain, const PfSheet *sheet, size_t row, char end,
                     PfVector *point, GError **error)
{
    static const char *const AXES[] = {"x", "y", "z"};
    double numbers[] = {NAN, NAN, NAN};
    for (size_t i = 0; i < G_N_ELEMENTS(AXES); i++) {
        const int column = column_named(sheet, AXES[i], end);
        if (column < 0 && i < 2)
            return pf_refuse(error, pf_sheet_header_place(sheet), "there is no column '%s%c'",
                             AXES[i], end);
        if (column >= 0 && !pf_sheet_number(sheet, row, (size_t)column, &numbers[i], error))
            return false;
    }
    const int floor = column_named(sheet, "floor", end);
    const PfPosition typed = {numbers[0], numbers[1], numbers[2],
                              floor < 0 ? NULL : pf_sheet_text(sheet, row, (size_t)floor)};
    PfLevelPoint at;
    const bool is_found = pf_level_locate(terrain->level, pf_level_typed(terrain->level, typed),
                                          PF_NOWHERE, &at, NULL) &&
                          pf_level_contains(terrain->level, at);
    *point = is_found ? pf_nearest_open(terrain->regions, pf_metres(terrain->level, at))
                      : (PfVector){NAN, NAN};
    return true;
}

json_t *pf_level_summary_walks(const PfLevelSummary *summary, const char *path, GError **error)
{
    const PfTerrain *terrain = &summary->terrain;
    const PfInput *file = pf_inputs_open(summary->inputs, PF_NOWHERE, path, error);
    g_autoptr(PfSheet) sheet = file != NULL ? pf_sheet_parse(file->bytes, path, error) : NULL;
    if (sheet == NULL || (terrain->regions == NULL &&
                          !pf_refuse(error, terrain->level->place, "the level has no floor")))
        return NULL;
    g_autoptr(PfWayTable) table = pf_way_table_new(terrain);
    g_autofree PfOpenWay *ways = g_new(PfOpenWay, terrain->n_ways + 1);
    for (uint32_t i = 0; i < terrain->n_ways; i++)
        ways[i] = (PfOpenWay){i, terrain->ways[i].from_region, terrain->ways[i].to_region, 0};
    const Walker walker = {
        terrain, {terrain->solid, pf_path_search_new(terrain->solid)}, table, ways};
    json_t *lengths = json_array();
    for (size_t row = 0; lengths != NULL && row < pf_sheet_rows(sheet); row++) {
        PfVector from = {0}, to = {0};
        if (read_end(terrain, sheet, row, '1', &from, error) &&
            read_end(terrain, sheet, row, '2', &to, error))
            json_array_append_new(
                lengths, json_real(isnan(from.x + to.x) ? NAN : length_of(&walker, from, to))
                             ?: json_null());
        else
            g_clear_pointer(&lengths, json_decref);
    }
    pf_path_search_free(walker.ground.search);
    return lengths;
}
