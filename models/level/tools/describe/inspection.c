#include "models/level/tools/describe/inspection.h"

#include "common/base/suggest.h"
#include "models/explore/sim/rules/traits.h"
#include "models/level/sim/space/reach.h"

#include <string.h>

static const char PREFIX[] = "level.";

const PfLevelRequest *pf_explore_request(void)
{
    static PfLevelType types[PF_N_BUILTIN_TYPES];
    static const PfLevelRequest request = {types, PF_N_BUILTIN_TYPES, true, PF_EXPLORE_PROPERTIES};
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
    inspection->edges = pf_level_count_edges(level);
}

static float radius_of(const PfLevelEntity *entity)
{
    double radius = pf_radius_spec.number;
    pf_traits_read_radius(entity, &radius, NULL);
    return (float)CLAMP(radius, pf_radius_spec.min, pf_radius_spec.max);
}

static void find_reach(PfInspection *inspection)
{
    const PfLevel *level = inspection->survey->level, *played = inspection->played;
    g_auto(PfTerrain) terrain;
    pf_terrain_init(&terrain, played);
    inspection->is_cut_off = g_new0(bool, (size_t)level->width * level->height);
    inspection->regions = terrain.regions != NULL ? terrain.regions->count : 0;
    const uint32_t parts = played->subdivision;
    for (uint32_t i = 0; inspection->regions > 0 && i < level->width * level->height; i++) {
        const PfTile centre = {(int)(i % level->width * parts + parts / 2),
                               (int)(i / level->width * parts + parts / 2)};
        inspection->is_cut_off[i] =
            !pf_is_blocked(terrain.solid, centre) && !pf_terrain_reaches(&terrain, centre);
        inspection->cut_off_cells += inspection->is_cut_off[i];
    }
    for (size_t i = 0; i < level->n_entities; i++)
        if (inspection->regions == 0 ||
            !pf_approach(&terrain, &played->entities[i], radius_of(&level->entities[i]))
                 .is_reachable)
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
    inspection->played = pf_level_copy(inspection->survey->level);
    pf_level_subdivide(inspection->played);
    find_reach(inspection);
    return g_steal_pointer(&inspection);
}

void pf_inspection_free(PfInspection *inspection)
{
    if (inspection == NULL)
        return;
    g_ptr_array_unref(inspection->unreachable);
    g_free(inspection->is_cut_off);
    pf_level_free(inspection->played);
    pf_survey_free(inspection->survey);
    g_clear_pointer(&inspection->setup, pf_setup_free);
    pf_inputs_free(inspection->inputs);
    g_free(inspection);
}
