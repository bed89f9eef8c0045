#include "models/explore/rules/rules.h"

static const char *const BEHAVIOURS[] = {"standard", "pathos", "pathos-plus", NULL};

static const PfParameterSpec
    BEHAVIOUR = {"behaviour", PF_KIND__CHOICE, "The rules that players follow",
                 .choices = BEHAVIOURS},
    TIME_LIMIT = {"time_limit", PF_KIND__NUMBER, "The longest run", "s", 0.1, 86400, .number = 180},
    TIME_SLICE = {"time_slice", PF_KIND__NUMBER, "Splits heat into spans this long; 0 does not",
                  "s", .max = 86400},
    STOP_AT_GOAL = {"stop_at_goal", PF_KIND__FLAG, "Whether the final goal ends a run",
                    .number = 1},
    SPEED = {"speed", PF_KIND__NUMBER, "How fast players walk", "m/s", 0.1, 15, .number = 3.5},
    SIGHT_RANGE = {"sight.range", PF_KIND__NUMBER, "How far players see", "m", 1,
                   1000,          .number = 50},
    SIGHT_ANGLE = {"sight.angle", PF_KIND__NUMBER, "The width of their view", "degrees", 10,
                   360,           .number = 90},
    DARK_RANGE =
        {"sight.dark_range", PF_KIND__NUMBER, "How far they see in or into the dark", "m", 0, 1000,
         .number = 6},
    DAMAGE_SCALE = {"damage_scale", PF_KIND__NUMBER, "Multiplies all damage; 0 turns it off",
                    .max = 1000, .number = 1},
    UNARMED_DAMAGE = {"unarmed_damage", PF_KIND__NUMBER,
                      "Multiplies the damage of a danger met without what it costs or requires",
                      .max = 1000, .number = 2},
    ENTITY_PROPERTIES = {"entity_properties", PF_KIND__FLAG,
                         "Whether an entity's properties in the level override its type's values",
                         .number = 1};

static bool declare_play(PfRules *rules, PfSetup *setup, GError **error)
{
    rules->parameters.behaviour = pf_declare_parameter(setup, &BEHAVIOUR);
    rules->parameters.time_limit = pf_declare_parameter(setup, &TIME_LIMIT);
    rules->parameters.stop_at_goal = pf_declare_parameter(setup, &STOP_AT_GOAL);
    rules->parameters.speed = pf_declare_parameter(setup, &SPEED);
    if (!pf_setup_read_number(setup, &SIGHT_RANGE, &rules->sight_range, error))
        return false;
    rules->parameters.sight_angle = pf_declare_parameter(setup, &SIGHT_ANGLE);
    rules->parameters.dark_range = pf_declare_parameter(setup, &DARK_RANGE);
    rules->parameters.damage_scale = pf_declare_parameter(setup, &DAMAGE_SCALE);
    rules->parameters.unarmed_damage = pf_declare_parameter(setup, &UNARMED_DAMAGE);
    return pf_setup_read_number(setup, &TIME_SLICE, &rules->time_slice, error) &&
           (rules->time_slice == 0 ||
            pf_setup_read_number(setup, &TIME_LIMIT, &rules->sliced_limit, error));
}

static bool read_entity(PfRules *rules, size_t index, GError **error)
{
    const PfLevelEntity *entity = &rules->level->entities[index];
    const PfType *type = &rules->types.types[entity->type_index];
    rules->radii[index] = type->radius;
    rules->trait_rows[index] = entity->type_index;
    if (!rules->uses_properties || entity->n_properties == 0)
        return true;

    PfOwnTraits own = {.type = entity->type_index};
    bool found = false;
    if (!pf_traits_read_radius(entity, &rules->radii[index], error) ||
        !pf_traits_read(entity, type->base, &rules->resources, &own.traits, &found, error))
        return false;
    if (found) {
        rules->trait_rows[index] = (uint32_t)rules->types.count + rules->own_traits->len;
        g_array_append_val(rules->own_traits, own);
    }
    return true;
}

static bool read_level(PfRules *rules, PfSetup *setup, GError **error)
{
    double uses_properties = 0;
    if (!pf_setup_read_number(setup, &ENTITY_PROPERTIES, &uses_properties, error))
        return false;
    rules->uses_properties = uses_properties != 0;
    const PfLevelRequest request = {rules->types.for_level, rules->types.count, true,
                                    rules->uses_properties ? PF_EXPLORE_PROPERTIES : NULL};
    rules->level = pf_level_read(setup, &request, error);
    if (rules->level == NULL)
        return false;
    rules->radii = g_new(double, rules->level->n_entities);
    rules->trait_rows = g_new(uint32_t, rules->level->n_entities);
    for (size_t i = 0; i < rules->level->n_entities; i++)
        if (!read_entity(rules, i, error))
            return false;
    return true;
}

PfRules *pf_rules_new(PfSetup *setup, GError **error)
{
    g_autoptr(PfRules) rules = g_new0(PfRules, 1);
    rules->own_traits = g_array_new(FALSE, FALSE, sizeof(PfOwnTraits));
    if (!declare_play(rules, setup, error) ||
        !pf_profiles_declare(&rules->profiles, setup, error) ||
        !pf_resources_declare(&rules->resources, setup, error) ||
        !pf_types_declare(&rules->types, setup, &rules->resources, error) ||
        !read_level(rules, setup, error))
        return NULL;
    return g_steal_pointer(&rules);
}

void pf_rules_free(PfRules *rules)
{
    if (rules == NULL)
        return;
    pf_level_free(rules->level);
    pf_profiles_clear(&rules->profiles);
    pf_types_clear(&rules->types);
    pf_resources_clear(&rules->resources);
    g_free(rules->radii);
    g_free(rules->trait_rows);
    g_array_unref(rules->own_traits);
    g_free(rules);
}

void pf_settings_init(PfSettings *settings, const PfRules *rules)
{
    settings->weights = g_new0(PfWeights, rules->types.count);
    settings->traits = g_new0(PfTraits, rules->types.count + rules->own_traits->len);
}

bool pf_settings_bind(PfSettings *settings, const PfRules *rules, const double *values,
                      GError **error)
{
    settings->behaviour = (PfBehaviour)values[rules->parameters.behaviour];
    settings->ticks = pf_ticks(values[rules->parameters.time_limit]);
    settings->stop_at_goal = values[rules->parameters.stop_at_goal] != 0;
    settings->speed = values[rules->parameters.speed];
    settings->sight_angle = values[rules->parameters.sight_angle];
    settings->dark_range = values[rules->parameters.dark_range];
    settings->damage_scale = values[rules->parameters.damage_scale];
    settings->unarmed_damage = values[rules->parameters.unarmed_damage];
    if (!pf_profiles_bind(&rules->profiles, values, settings->motives, error) ||
        !pf_resources_bind(&rules->resources, values, settings->resources, error) ||
        !pf_types_bind(&rules->types, values, settings->weights, settings->traits, error))
        return false;
    for (guint i = 0; i < rules->own_traits->len; i++) {
        const PfOwnTraits *own = &g_array_index(rules->own_traits, PfOwnTraits, i);
        PfTraits *traits = &settings->traits[rules->types.count + i];
        *traits = settings->traits[own->type];
        pf_traits_overlay(traits, &own->traits);
    }
    return true;
}

void pf_settings_clear(PfSettings *settings)
{
    g_free(settings->weights);
    g_free(settings->traits);
}
