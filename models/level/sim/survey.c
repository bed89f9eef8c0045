#include "models/level/sim/survey.h"

#include "common/base/number.h"
#include "common/base/process.h"
#include "models/level/sim/formats/formats.h"
#include "models/level/sim/meaning/meaning.h"

#include <math.h>
#include <string.h>

enum { MAX_PROBLEMS = 20, MAX_NAMES_LISTED = 30 };

const GError *pf_survey_add_problem(PfSurvey *survey, PfPlace place, const char *format, ...)
{
    if (survey->problems->len == MAX_PROBLEMS)
        return NULL;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GError *problem = NULL;
    pf_error_set(&problem, PF_ERROR_INPUT, place, "%s", message);
    g_ptr_array_add(survey->problems, problem);
    return problem;
}

static void check_map(PfSurvey *survey)
{
    const PfMap *map = survey->map;
    if (strcmp(map->orientation, "orthogonal") != 0 && strcmp(map->orientation, "isometric") != 0)
        pf_survey_add_problem(survey, map->place,
                              "%s maps cannot be simulated: agents walk and see on square cells, "
                              "and in this map rows or columns are shifted, so distances and "
                              "neighbours would be wrong; export a PNG mask of it instead",
                              map->orientation);
    const bool is_named = pf_is_given(survey->settings->name);
    /* Not a problem, since a sweep may mix LDtk projects with other maps. */
    if (is_named && map->levels->len == 0)
        pf_caution("%s: level.name is ignored, as only an LDtk project holds several levels",
                   map->place.file);
    if (is_named || map->levels->len < 2)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(map->levels->len, MAX_NAMES_LISTED); i++)
        g_string_append_printf(names, i > 0 ? ", %s" : "%s", (char *)map->levels->pdata[i]);
    pf_survey_add_problem(survey, map->place, "the file has %u levels; set level.name to one of %s",
                          map->levels->len, names->str);
    survey->unnamed = survey->problems->pdata[survey->problems->len - 1];
}

/**
 * Entities that carry their position in the engine, as @property, pin an edge of the level: each
 * to within its cell. Returns @fallback if there are none, or if they disagree.
 */
static double infer_origin(const PfLevel *level, const char *property, bool is_x, double fallback)
{
    double low = -INFINITY, high = INFINITY, world;
    for (size_t i = 0; i < level->n_entities; i++) {
        const PfLevelEntity *entity = &level->entities[i];
        const char *text = pf_level_property(entity->properties, entity->n_properties, property);
        if (text == NULL || !pf_number_parse(text, &world))
            continue;
        const double origin = world + (is_x ? -entity->at.x : entity->at.y) * level->tile_size;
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
    level->tile_size = settings->tile_size;
    level->origin_x =
        isnan(settings->origin_x) ? infer_origin(level, "world_x", true, 0) : settings->origin_x;
    level->origin_z = isnan(settings->origin_z)
                          ? infer_origin(level, "world_z", false, level->height * level->tile_size)
                          : settings->origin_z;
}

PfSurvey *pf_level_survey(PfSetup *setup, const PfLevelRequest *request, GError **error)
{
    g_autoptr(PfSurvey) survey = g_new0(PfSurvey, 1);
    survey->wall_candidates = g_array_new(false, false, sizeof(PfWallCandidate));
    survey->starts = g_array_new(false, false, sizeof(PfStartCandidate));
    survey->tallies = g_array_new(false, false, sizeof(PfObjectTally));
    survey->unmapped = g_array_new(false, false, sizeof(PfLevelPoint));
    survey->idle_rules = g_ptr_array_new_with_free_func(g_free);
    survey->problems = g_ptr_array_new_with_free_func((GDestroyNotify)g_error_free);

    PfInputs *inputs = pf_setup_inputs(setup);
    survey->is_stored = pf_inputs_are_sealed(inputs);
    survey->settings = pf_level_settings_read(setup, error);
    if (survey->settings == NULL)
        return NULL;
    survey->map = pf_map_open(inputs, survey->settings, error);
    if (survey->map == NULL)
        return NULL;
    check_map(survey);
    if (!pf_survey_terrain(survey, request, error) ||
        !pf_read_entity_sheet(survey->map, inputs, survey->settings->entities, error) ||
        !pf_survey_entities(survey, request, error) ||
        !pf_survey_start(survey, request->needs_start, error))
        return NULL;
    apply_scale(survey->level, survey->settings);
    return g_steal_pointer(&survey);
}

PfLevel *pf_level_read(PfSetup *setup, const PfLevelRequest *request, GError **error)
{
    g_autoptr(PfSurvey) survey = pf_level_survey(setup, request, error);
    if (survey == NULL)
        return NULL;
    if (survey->problems->len > 0 && !survey->is_stored) {
        g_propagate_error(error, g_error_copy(survey->problems->pdata[0]));
        return NULL;
    }
    pf_level_subdivide(survey->level);
    return g_steal_pointer(&survey->level);
}

void pf_survey_free(PfSurvey *survey)
{
    if (survey == NULL)
        return;
    pf_level_free(survey->level);
    pf_map_free(survey->map);
    pf_level_settings_free(survey->settings);
    g_array_unref(survey->wall_candidates);
    g_free(survey->is_terrain);
    g_array_unref(survey->starts);
    g_array_unref(survey->tallies);
    g_array_unref(survey->unmapped);
    g_ptr_array_unref(survey->idle_rules);
    g_ptr_array_unref(survey->problems);
    g_free(survey);
}
