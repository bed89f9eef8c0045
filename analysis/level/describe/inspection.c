#include "analysis/level/describe/inspection.h"

#include "common/base/suggest.h"
#include "models/explore/rules/builtin_types.h"
#include "models/level/space/regions.h"

#include <string.h>

static const char PREFIX[] = "level.";

const PfLevelRequest *pf_explore_request(void)
{
    static PfLevelType types[PF_N_BUILTIN_TYPES];
    static const PfLevelRequest request = {types, PF_N_BUILTIN_TYPES, .needs_start = true};
    for (size_t i = 0; i < PF_N_BUILTIN_TYPES; i++)
        types[i] = pf_builtin_types[i].level;
    return &request;
}

static PfSetup *make_setup(PfInputs *inputs, const char *file, char *const *settings,
                           GError **error)
{
    g_autoptr(GArray) assignments = g_array_new(false, false, sizeof(PfAssignment));
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_array_append_vals(assignments, &(PfAssignment){"level.map", file, PF_NOWHERE}, 1);
    for (; settings != NULL && *settings != NULL; settings++) {
        /* The name may end in the sign itself, as in legend.==wall. */
        const char *sign = strchr(*settings, '=');
        if (sign == NULL) {
            pf_error_set(error, PF_ERROR_INPUT, pf_place("--set", 0),
                         "'%s' must be NAME=VALUE, as in walls.layer=Collision", *settings);
            return NULL;
        }
        sign += sign[1] == '=';
        char *path = g_strdup_printf("%s%.*s", g_str_has_prefix(*settings, PREFIX) ? "" : PREFIX,
                                     (int)(sign - *settings), *settings);
        g_ptr_array_add(paths, path);
        g_array_append_vals(assignments, &(PfAssignment){path, sign + 1, pf_place("--set", 0)}, 1);
    }
    return pf_setup_new((PfAssignment *)assignments->data, assignments->len, inputs);
}

static bool check_settings(const PfSetup *setup, GError **error)
{
    const PfDescription *description = pf_setup_description(setup);
    g_autofree const char **known = g_new0(const char *, description->n_parameters + 1);
    for (size_t i = 0; i < description->n_parameters; i++)
        known[i] = description->parameters[i]->path + strlen(PREFIX);
    size_t count;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++)
        if (pf_setup_find(setup, given[i].path) < 0)
            return pf_refuse_unknown(error, given[i].place, "setting",
                                     given[i].path + strlen(PREFIX), known);
    return true;
}

static void count_cells(PfInspection *inspection)
{
    const PfLevel *level = inspection->survey->level;
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        inspection->walls += level->cells[i] & PF_CELL_BLOCKS_WALKING;
        inspection->obstacles += (level->cells[i] & PF_CELL_WALL) == PF_CELL_BLOCKS_WALKING;
        inspection->dark += (level->cells[i] & PF_CELL_DARK) != 0;
    }
}

static int32_t home_region(const PfLevel *level, const PfRegions *regions)
{
    if (level->has_start)
        return regions->tiles[(size_t)level->start.y * level->width + (size_t)level->start.x];
    g_autofree size_t *sizes = g_new0(size_t, regions->count + 1);
    int32_t largest = 1;
    for (size_t i = 0; i < (size_t)level->width * level->height; i++)
        if (regions->tiles[i] > 0 && ++sizes[regions->tiles[i]] > sizes[largest])
            largest = regions->tiles[i];
    return largest;
}

/** A chest against a wall is often drawn in it, so there the cells around it count too. */
static bool can_reach(const PfInspection *inspection, const PfLevelEntity *entity)
{
    const PfLevel *level = inspection->survey->level;
    const int64_t column = (int64_t)entity->at.x, row = (int64_t)entity->at.y;
    const int64_t reach = pf_level_cell(level, column, row) & PF_CELL_BLOCKS_WALKING;
    for (int64_t y = row - reach; y <= row + reach; y++)
        for (int64_t x = column - reach; x <= column + reach; x++)
            if (!(pf_level_cell(level, x, y) & PF_CELL_BLOCKS_WALKING) &&
                !inspection->is_cut_off[y * level->width + x])
                return true;
    return false;
}

static void find_reach(PfInspection *inspection)
{
    PfLevel *level = inspection->survey->level;
    const size_t size = (size_t)level->width * level->height;
    inspection->is_cut_off = g_new0(bool, size);
    if (inspection->walls < size) {
        g_autoptr(PfObstacles) obstacles = pf_obstacles_new(level, PF_CELL_BLOCKS_WALKING, NULL, 0);
        g_autoptr(PfRegions) regions = pf_regions_new(obstacles);
        const int32_t home = home_region(level, regions);
        inspection->regions = regions->count;
        for (size_t i = 0; i < size; i++) {
            inspection->is_cut_off[i] = regions->tiles[i] > 0 && regions->tiles[i] != home;
            inspection->cut_off_cells += inspection->is_cut_off[i];
        }
    }
    for (size_t i = 0; i < level->n_entities; i++)
        if (!can_reach(inspection, &level->entities[i]))
            g_ptr_array_add(inspection->unreachable, &level->entities[i]);
}

PfInspection *pf_inspect_level(const char *file, char *const *settings, GError **error)
{
    g_autoptr(PfInspection) inspection = g_new0(PfInspection, 1);
    inspection->unreachable = g_ptr_array_new();
    inspection->inputs = pf_inputs_new_recording();
    inspection->setup = make_setup(inspection->inputs, file, settings, error);
    if (inspection->setup == NULL)
        return NULL;
    inspection->survey = pf_level_survey(inspection->setup, pf_explore_request(), error);
    if (inspection->survey == NULL || !check_settings(inspection->setup, error))
        return NULL;
    count_cells(inspection);
    find_reach(inspection);
    return g_steal_pointer(&inspection);
}

void pf_inspection_free(PfInspection *inspection)
{
    if (inspection == NULL)
        return;
    g_ptr_array_unref(inspection->unreachable);
    g_free(inspection->is_cut_off);
    pf_survey_free(inspection->survey);
    g_clear_pointer(&inspection->setup, pf_setup_free);
    pf_inputs_free(inspection->inputs);
    g_free(inspection);
}
