#include "models/explore/sim/rules/rules.h"

static const char *const BEHAVIOURS[] = {"standard", "pathos", "pathos-plus", NULL};

static void store_ticks(void *member, double seconds)
{
    *(int32_t *)member = pf_ticks(seconds);
}

#define TIME_LIMIT                                                                       \
    {                                                                                    \
        "time_limit", PF_KIND__NUMBER, "The longest run", "s", 0.1, 86400, .number = 180 \
    }

static const PfParameterField SETTINGS[] = {
    PF_FIELD(PfExploreSettings, behaviour, "behaviour", CHOICE, "The rules that players follow",
             .choices = BEHAVIOURS),
    {offsetof(PfExploreSettings, ticks), store_ticks, TIME_LIMIT},
    PF_FIELD(PfExploreSettings, stop_at_goal, "stop_at_goal", FLAG,
             "Whether the final goal ends a run", .number = 1),
    PF_FIELD(PfExploreSettings, speed, "speed", NUMBER, "How fast players walk", "m/s", 0.1, 15,
             .number = 3.5),
    PF_FIELD(PfExploreSettings, sight_angle, "sight.angle", NUMBER, "The width of their view",
             "degrees", 10, 360, .number = 90),
    PF_FIELD(PfExploreSettings, dark_range, "sight.dark_range", NUMBER,
             "How far they see in or into the dark", "m", 0, 1000, .number = 6),
    PF_FIELD(PfExploreSettings, damage_scale, "damage_scale", NUMBER,
             "Multiplies all damage; 0 turns it off", .max = 1000, .number = 1),
    PF_FIELD(PfExploreSettings, unarmed_damage, "unarmed_damage", NUMBER,
             "Multiplies the damage of a danger met without what it costs or requires", .max = 1000,
             .number = 2),
    {0},
};

static const PfParameterField SHAPE[] = {
    PF_FIELD(PfExploreRules, sight_range, "sight.range", NUMBER, "How far players see", "m", 1,
             1000, .number = 50),
    PF_FIELD(PfExploreRules, time_slice, "time_slice", NUMBER,
             "Splits heat into spans this long; 0 does not", "s", .max = 86400),
    PF_FIELD(PfExploreRules, uses_properties, "entity_properties", FLAG,
             "Whether an entity's properties in the level override its type's values", .number = 1),
    {0},
};

static bool declare_play(PfExploreRules *rules, PfSetup *setup, GError **error)
{
    pf_binder_declare_all(rules->binder, setup, SETTINGS, "", 0);
    return pf_fields_read(setup, SHAPE, "", rules, error) &&
           (rules->time_slice == 0 ||
            pf_setup_read_number(setup, &(PfParameterSpec)TIME_LIMIT, &rules->sliced_limit, error));
}

static bool read_entity(PfExploreRules *rules, size_t index, GError **error)
{
    const PfLevelEntity *entity = &rules->level->entities[index];
    const PfExploreType *type = &rules->types.types[entity->type_index];
    rules->radii[index] = type->radius;
    rules->trait_rows[index] = entity->type_index;
    if (!rules->uses_properties || entity->n_properties == 0)
        return true;

    PfExploreOwnTraits own = {.type = entity->type_index};
    bool found = false;
    if (!pf_lurker_read(rules->level, (uint32_t)index, rules->lurkers, error) ||
        !pf_traits_read_radius(entity, &rules->radii[index], error) ||
        !pf_traits_read(entity, type->base, &rules->resources, &own.traits, &found, error))
        return false;
    if (found) {
        rules->trait_rows[index] = (uint32_t)rules->types.count + rules->own_traits->len;
        g_array_append_val(rules->own_traits, own);
    }
    return true;
}

static bool read_level(PfExploreRules *rules, PfSetup *setup, GError **error)
{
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

PfExploreRules *pf_rules_new(PfSetup *setup, GError **error)
{
    g_autoptr(PfExploreRules) rules = g_new0(PfExploreRules, 1);
    rules->binder = pf_binder_new();
    rules->own_traits = g_array_new(FALSE, FALSE, sizeof(PfExploreOwnTraits));
    rules->lurkers = g_array_new(FALSE, FALSE, sizeof(PfExploreLurker));
    if (!declare_play(rules, setup, error) ||
        !pf_profiles_declare(&rules->profiles, setup, error) ||
        !pf_resources_declare(&rules->resources, setup, error) ||
        !pf_types_declare(&rules->types, setup, &rules->resources, error) ||
        !read_level(rules, setup, error))
        return NULL;
    return g_steal_pointer(&rules);
}

void pf_rules_free(PfExploreRules *rules)
{
    if (rules == NULL)
        return;
    pf_level_free(rules->level);
    pf_profiles_clear(&rules->profiles);
    pf_types_clear(&rules->types);
    pf_resources_clear(&rules->resources);
    pf_binder_free(rules->binder);
    g_free(rules->radii);
    g_free(rules->trait_rows);
    g_array_unref(rules->own_traits);
    g_array_unref(rules->lurkers);
    g_free(rules);
}

void pf_settings_init(PfExploreSettings *settings, const PfExploreRules *rules)
{
    settings->profiles = pf_profile_values_new(&rules->profiles);
    settings->traits = g_new0(PfExploreTraits, rules->types.count + rules->own_traits->len);
}

bool pf_settings_bind(PfExploreSettings *settings, const PfExploreRules *rules,
                      const double *values, GError **error)
{
    pf_binder_apply(rules->binder, values, settings);
    if (!pf_profiles_bind(&rules->profiles, values, settings->profiles, settings->motives, error) ||
        !pf_resources_bind(&rules->resources, values, settings->resources, error) ||
        !pf_types_bind(&rules->types, values, settings->traits, error))
        return false;
    for (guint i = 0; i < rules->own_traits->len; i++) {
        const PfExploreOwnTraits *own = &g_array_index(rules->own_traits, PfExploreOwnTraits, i);
        PfExploreTraits *traits = &settings->traits[rules->types.count + i];
        *traits = own->traits;
        pf_traits_inherit(traits, &settings->traits[own->type]);
    }
    return true;
}

void pf_settings_clear(PfExploreSettings *settings)
{
    g_free(settings->profiles);
    g_free(settings->traits);
}
