#include "models/level/sim/parsed_level.h"

#include "common/base/number.h"
#include "common/base/process.h"
#include "models/level/sim/formats/formats.h"
#include "models/level/sim/formats/mesh.h"
#include "models/level/sim/meaning/meaning.h"

#include <math.h>
#include <string.h>

enum { MAX_PROBLEMS = 20, MAX_NAMES_LISTED = 30 };

const GError *pf_parsed_level_add_problem(PfParsedLevel *parsed, PfPlace place, const char *format,
                                          ...)
{
    if (parsed->problems->len == MAX_PROBLEMS)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GError *problem = NULL;
    pf_error_set(&problem, PF_ERROR_INPUT, place, "%s", message);
    g_ptr_array_add(parsed->problems, problem);
    return problem;
}

static void check_map(PfParsedLevel *parsed)
{
    const PfMap *map = parsed->map;
    if (strcmp(map->orientation, "orthogonal") != 0 && strcmp(map->orientation, "isometric") != 0)
        pf_parsed_level_add_problem(
            parsed, map->place,
            "%s maps cannot be simulated: agents walk and see on square cells, "
            "and in this map rows or columns are shifted, so distances and "
            "neighbours would be wrong; export a PNG mask of it instead",
            map->orientation);
    const bool is_named = pf_is_given(parsed->settings->name);
    /* Not a problem, since a sweep may mix LDtk projects with other maps. */
    if (is_named && map->levels->len == 0 && !g_str_equal(map->format, "rpg_maker"))
        pf_caution("%s: level.name is ignored, as only an LDtk project holds several levels",
                   map->place.file);
    if (!map->needs_name)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(map->levels->len, MAX_NAMES_LISTED); i++)
        g_string_append_printf(names, i > 0 ? ", %s" : "%s", (char *)map->levels->pdata[i]);
    pf_parsed_level_add_problem(parsed, map->place,
                                "the file has %u levels; set level.name to one of %s",
                                map->levels->len, names->str);
    parsed->unnamed = parsed->problems->pdata[parsed->problems->len - 1];
}

/**
 * Entities that carry their position in the engine, as @property, pin an edge of the level: each
 * to within its tile. Returns @fallback if there are none, or if they disagree.
 */
static double infer_origin(const PfLevel *level, const char *property, bool is_x, double fallback)
{
    double low = -INFINITY, high = INFINITY, world;
    for (size_t i = 0; i < level->n_entities; i++) {
        const PfLevelEntity *entity = &level->entities[i];
        const char *text = pf_level_property(entity->properties, entity->n_properties, property);
        if (text == NULL || !pf_number_parse(text, &world))
            continue;
        const PfPosition at = pf_level_position(level, entity->at);
        const double origin = world + (is_x ? -at.x : at.y) * level->tile_size;
        low = fmax(low, origin - 0.51 * level->tile_size);
        high = fmin(high, origin + 0.51 * level->tile_size);
    }
    if (isinf(low) || low > high)
        return fallback;
    const double whole = round((low + high) / 2);
    return whole >= low && whole <= high ? whole : (low + high) / 2;
}

static void apply_scale(PfLevel *level, const PfLevelSettings *settings)
{
    if (level->up != PF_UP_NONE)
        return;
    const double height = pf_floors_frame(level->floors, level->n_floors).y * level->tile_size;
    level->origin_x =
        isnan(settings->origin_x) ? infer_origin(level, "world_x", true, 0) : settings->origin_x;
    level->origin_z = isnan(settings->origin_z) ? infer_origin(level, "world_z", false, height)
                                                : settings->origin_z;
}

static bool read_ground(PfParsedLevel *parsed, PfInputs *inputs, const PfLevelRequest *request,
                        uint64_t floors, GError **error)
{
    const PfLevelSettings *settings = parsed->settings;
    const bool is_mesh = pf_is_mesh_name(settings->map.text) && settings->floors->len == 0;
    parsed->map = is_mesh ? pf_mesh_open(inputs, settings, request, floors, error)
                          : pf_map_open(inputs, settings, error);
    if (parsed->map == NULL)
        return false;
    check_map(parsed);
    if (!is_mesh)
        return pf_parsed_level_terrain(parsed, request, error);
    parsed->level = g_steal_pointer(&parsed->map->baked);
    parsed->is_terrain = g_new0(bool, parsed->map->objects->len + 1);
    return !(pf_selector_is_given(&settings->walls) || pf_selector_is_given(&settings->obstacles) ||
             pf_selector_is_given(&settings->dark)) ||
           pf_refuse(error, settings->map.place,
                     "a mesh's walls follow from level.body; it has no layers to pick from");
}

/** @floors has a bit for each floor of a mesh that is wanted. */
static PfParsedLevel *parse(PfSetup *setup, const PfLevelRequest *request, uint64_t floors,
                            GError **error)
{
    g_autoptr(PfParsedLevel) parsed = g_new0(PfParsedLevel, 1);
    parsed->wall_candidates = g_array_new(false, false, sizeof(PfWallCandidate));
    parsed->starts = g_array_new(false, false, sizeof(PfStartCandidate));
    parsed->tallies = g_array_new(false, false, sizeof(PfObjectTally));
    parsed->unmapped = g_array_new(false, false, sizeof(PfLevelPoint));
    parsed->idle_rules = g_ptr_array_new_with_free_func(g_free);
    parsed->problems = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);

    PfInputs *inputs = pf_setup_inputs(setup);
    parsed->is_stored = pf_inputs_are_sealed(inputs);
    parsed->settings = pf_level_settings_read(setup, error);
    if (parsed->settings == NULL || !read_ground(parsed, inputs, request, floors, error) ||
        !pf_read_entity_sheet(parsed->map, parsed->level, inputs, parsed->settings->entities,
                              error) ||
        !pf_parsed_level_entities(parsed, request, error) ||
        !pf_parsed_level_start(parsed, request->needs_start, error))
        return NULL;
    pf_parsed_level_canvas(parsed);
    pf_parsed_level_zoning(parsed);
    apply_scale(parsed->level, parsed->settings);
    return g_steal_pointer(&parsed);
}

PfParsedLevel *pf_level_parse(PfSetup *setup, const PfLevelRequest *request, GError **error)
{
    return parse(setup, request, UINT64_MAX, error);
}

static uint64_t floor_bit(const PfLevel *level, PfLevelPoint at)
{
    return (uint64_t)1 << pf_level_floor_at(level, at);
}

/** The floors of a mesh where anything stands or anyone can get to, which leaves out roofs. */
static uint64_t floors_in_use(const PfParsedLevel *parsed)
{
    const PfLevel *level = parsed->level;
    uint64_t used = level->has_start ? floor_bit(level, level->start) : 0;
    for (size_t i = 0; i < level->n_entities; i++)
        used |= floor_bit(level, level->entities[i].at);
    for (uint64_t before = 0; used != before;) {
        before = used;
        for (size_t i = 0; i < level->n_links; i++)
            if (used & floor_bit(level, level->links[i].from))
                used |= floor_bit(level, level->links[i].to);
    }
    return used;
}

PfLevel *pf_level_read(PfSetup *setup, const PfLevelRequest *request, GError **error)
{
    g_autoptr(PfParsedLevel) parsed = pf_level_parse(setup, request, error);
    if (parsed == NULL)
        return NULL;
    if (parsed->problems->len > 0 && !parsed->is_stored) {
        g_propagate_error(error, g_error_copy(parsed->problems->pdata[0]));
        return NULL;
    }
    const uint64_t used = parsed->level->up != PF_UP_NONE ? floors_in_use(parsed) : 0;
    if (used != 0 && (uint32_t)__builtin_popcountll(used) < parsed->level->n_floors) {
        pf_parsed_level_free(parsed);
        parsed = parse(setup, request, used, error);
        if (parsed == NULL)
            return NULL;
    }
    pf_level_subdivide(parsed->level);
    return g_steal_pointer(&parsed->level);
}

void pf_parsed_level_free(PfParsedLevel *parsed)
{
    if (parsed == NULL)
        return;
    pf_level_free(parsed->level);
    pf_map_free(parsed->map);
    pf_level_settings_free(parsed->settings);
    g_array_unref(parsed->wall_candidates);
    g_free(parsed->is_terrain);
    g_array_unref(parsed->starts);
    g_array_unref(parsed->tallies);
    g_array_unref(parsed->unmapped);
    g_ptr_array_unref(parsed->idle_rules);
    g_ptr_array_unref(parsed->problems);
    g_free(parsed);
}
