#include "models/level/tools/describe/summary.h"

#include "common/base/suggest.h"
#include "models/explore/sim/rules/traits.h"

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

static void count_tiles(PfLevelSummary *summary)
{
    const PfLevel *level = summary->parsed->level;
    for (size_t i = 0; i < (size_t)level->width * level->height; i++) {
        summary->walls += level->tiles[i] & PF_TILE_BLOCKS_WALKING;
        summary->obstacles += (level->tiles[i] & PF_TILE_WALL) == PF_TILE_BLOCKS_WALKING;
        summary->dark += (level->tiles[i] & PF_TILE_DARK) != 0;
    }
    summary->walls -= summary->parsed->unpainted;
    summary->edges = pf_level_count_edges(level);
}

static float radius_of(const PfLevelEntity *entity)
{
    double radius = pf_radius_spec.number;
    pf_traits_read_radius(entity, &radius, NULL);
    return (float)CLAMP(radius, pf_radius_spec.min, pf_radius_spec.max);
}

static void find_reach(PfLevelSummary *summary)
{
    const PfLevel *level = summary->parsed->level, *played = summary->played;
    PfTerrain *terrain = &summary->terrain;
    pf_terrain_init(terrain, played);
    summary->is_cut_off = g_new0(bool, (size_t)level->width * level->height);
    for (uint32_t i = 1; terrain->regions != NULL && i <= terrain->regions->count; i++)
        summary->pockets += !terrain->is_reached[i];
    const uint32_t parts = played->subdivision;
    for (uint32_t i = 0; terrain->regions != NULL && i < level->width * level->height; i++) {
        const PfTile centre = {(int)(i % level->width * parts + parts / 2),
                               (int)(i / level->width * parts + parts / 2)};
        summary->is_cut_off[i] =
            !pf_is_blocked(terrain->solid, centre) && !pf_terrain_reaches(terrain, centre);
        summary->reached_tiles += pf_terrain_reaches(terrain, centre);
        summary->cut_off_tiles += summary->is_cut_off[i];
    }
    for (size_t i = 0; i < level->n_entities; i++)
        if (terrain->regions == NULL ||
            !pf_approach(terrain, &played->entities[i], radius_of(&level->entities[i]))
                 .is_reachable)
            g_ptr_array_add(summary->unreachable, &level->entities[i]);
}

PfLevelSummary *pf_level_summarise(const char *file, char *const *settings, GError **error)
{
    g_autoptr(PfLevelSummary) summary = g_new0(PfLevelSummary, 1);
    summary->unreachable = g_ptr_array_new();
    summary->inputs = pf_inputs_new_recording();
    summary->setup = make_setup(summary->inputs, file, settings, error);
    if (summary->setup == NULL)
        return NULL;
    summary->parsed = pf_level_parse(summary->setup, pf_explore_request(), error);
    if (summary->parsed == NULL || !check_settings(summary->setup, error))
        return NULL;
    count_tiles(summary);
    summary->played = pf_level_copy(summary->parsed->level);
    pf_level_subdivide(summary->played);
    find_reach(summary);
    return g_steal_pointer(&summary);
}

void pf_level_summary_free(PfLevelSummary *summary)
{
    if (summary == NULL)
        return;
    g_ptr_array_unref(summary->unreachable);
    g_free(summary->is_cut_off);
    pf_terrain_clear(&summary->terrain);
    pf_level_free(summary->played);
    pf_parsed_level_free(summary->parsed);
    g_clear_pointer(&summary->setup, pf_setup_free);
    pf_inputs_free(summary->inputs);
    g_free(summary);
}
