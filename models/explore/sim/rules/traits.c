#include "models/explore/sim/rules/traits.h"

#include "common/base/message.h"
#include "common/base/number.h"

#include <string.h>

const PfParameterSpec pf_radius_spec = {.path = "radius",
                                        .help = "How near the player must come to visit it",
                                        .unit = "m",
                                        .min = 0.2,
                                        .max = 100,
                                        .number = 1};

static const struct {
    PfLevelRole role;
    PfParameterSpec spec;
} PLAIN[PF_N_PLAIN_TRAITS] = {
    {PF_ROLE_HAZARD, {"poison", .help = "Health lost each second inside it", .max = 1000}},
    {PF_ROLE_HAZARD,
     {"poison_time", .help = "How long that goes on after leaving", .unit = "s", .max = 86400}},
    {PF_ROLE_ENEMY,
     {"speed", .help = "How fast it patrols and chases", .unit = "m/s", .max = 50, .number = 2.5}},
    {PF_ROLE_ENEMY,
     {"patrol_radius", .help = "How far it roams from its post, if it has no route", .unit = "m",
      .max = 1000}},
    {PF_ROLE_ENEMY,
     {"chase", .help = "It chases a player whom it sees this near", .unit = "m", .max = 1000}},
};

static const struct {
    PfExploreTrait first;
    PfParameterSpec spec;
} EXCHANGES[] = {
    {PF_TRAIT_GIVES, {"gives", .help = "Gained by a visit", .max = PF_RESOURCE_LIMIT}},
    {PF_TRAIT_COSTS, {"costs", .help = "Spent on a visit", .max = PF_RESOURCE_LIMIT}},
    {PF_TRAIT_REQUIRES,
     {"requires", .help = "Needed for a visit, and kept", .max = PF_RESOURCE_LIMIT}},
};

/** Returns NULL for a type that neither hurts nor heals. */
static const PfParameterSpec *effect_spec(PfExploreBaseType base)
{
    static const PfParameterSpec DAMAGE = {
        "damage", .help = "Health that it takes from a beginner; a number or a range", .max = 1e6};
    static const PfParameterSpec HEALING = {
        "healing", .help = "Health that it restores; a number or a range", .max = 1e6};
    if (pf_builtin_types[base].level.role == PF_ROLE_HEALTH)
        return &HEALING;
    return pf_is_danger(base) ? &DAMAGE : NULL;
}

static PfParameterField trait_field(PfExploreTrait trait, PfParameterSpec spec, bool inherits)
{
    spec.number = inherits ? NAN : spec.number;
    return (PfParameterField){offsetof(PfExploreTraits, numbers) + trait * sizeof(double),
                              pf_store_double, spec};
}

bool pf_traits_declare(PfBinder *binder, PfSetup *setup, const char *prefix, size_t offset,
                       PfExploreBaseType base, bool inherits, const double *weights,
                       const PfExploreResources *resources, GError **error)
{
    g_autofree char *of_weights = g_strconcat(prefix, "weights.", NULL);
    for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++) {
        const PfParameterField weight =
            PF_FIELD(PfExploreTraits, weights[0], pf_motive_names[motive], NUMBER,
                     "How much it attracts this motive; below 0, repels", NULL, -100, 100,
                     .number = weights[motive]);
        pf_binder_declare(binder, setup, weight, of_weights, offset + motive * sizeof(double));
    }
    if (effect_spec(base) != NULL) {
        PfParameterSpec spec = *effect_spec(base);
        g_autofree char *path = g_strconcat(prefix, spec.path, NULL);
        spec.path = path;
        const PfExploreRange fallback = inherits ? PF_RANGE_UNSET : pf_builtin_types[base].effect;
        if (!pf_declare_range(binder, setup, &spec, fallback,
                              offset + offsetof(PfExploreTraits, effect), error))
            return false;
    }
    for (PfExploreTrait trait = 0; trait < PF_N_PLAIN_TRAITS; trait++)
        if (PLAIN[trait].role == pf_builtin_types[base].level.role)
            pf_binder_declare(binder, setup, trait_field(trait, PLAIN[trait].spec, inherits),
                              prefix, offset);
    /* A link can be taken again and again, so it gives nothing. */
    for (size_t i = base == PF_TYPE_LINK; i < G_N_ELEMENTS(EXCHANGES); i++) {
        g_autofree char *longer = g_strconcat(prefix, EXCHANGES[i].spec.path, ".", NULL);
        for (guint resource = 0; resource < resources->names->len; resource++) {
            PfParameterField field =
                trait_field(EXCHANGES[i].first + resource, EXCHANGES[i].spec, inherits);
            field.spec.path = resources->names->pdata[resource];
            pf_binder_declare(binder, setup, field, longer, offset);
        }
    }
    return true;
}

static void inherit(double *numbers, const double *parent, size_t count)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = isnan(numbers[i]) ? parent[i] : numbers[i];
}

void pf_traits_inherit(PfExploreTraits *traits, const PfExploreTraits *parent)
{
    traits->effect = pf_range_or(traits->effect, parent->effect);
    inherit(traits->weights, parent->weights, PF_N_MOTIVES);
    inherit(traits->numbers, parent->numbers, PF_N_TRAITS);
}

const char *pf_traits_property(const PfLevelEntity *entity, const char *name)
{
    return pf_level_property(entity->properties, entity->n_properties, name);
}

bool pf_traits_parse_number(const PfLevelEntity *entity, PfParameterSpec spec, const char *text,
                            double *value, GError **error)
{
    if (text == NULL)
        return true;
    g_autofree char *what = g_strdup_printf("'%s' of %s", spec.path, entity->name);
    spec.path = what;
    PfParameter *parameter = pf_parameter_new(&spec);
    const bool ok = pf_parameter_parse(parameter, text, entity->place, value, error);
    pf_message_free(parameter);
    return ok;
}

bool pf_traits_read_radius(const PfLevelEntity *entity, double *radius, GError **error)
{
    return pf_traits_parse_number(entity, pf_radius_spec, pf_traits_property(entity, "radius"),
                                  radius, error);
}

/** Reads a list such as "key, ammo 5" into one amount per resource. */
static bool read_amounts(const PfLevelEntity *entity, const PfParameterSpec *spec,
                         const PfExploreResources *resources, double *amounts, GError **error)
{
    const char *text = pf_traits_property(entity, spec->path);
    if (text == NULL)
        return true;
    g_auto(GStrv) items = g_regex_split_simple("\\s*(?:;|,(?!\\d))\\s*", text, 0, 0);
    for (char **item = items; *item != NULL; item++) {
        g_auto(GStrv) words = g_regex_split_simple("[\\s:=]+(?=\\S+$)", *item, 0, 0);
        if (words[0] == NULL)
            continue;
        double number = 0;
        const bool number_first = words[1] != NULL && pf_number_parse(words[0], &number);
        const int index = pf_resources_find(resources, words[number_first], entity->place, error);
        const char *amount = words[1] == NULL ? "1" : words[!number_first];
        if (index < 0 || !pf_traits_parse_number(entity, *spec, amount, &amounts[index], error))
            return false;
    }
    return true;
}

/** Reads properties such as `gives.ammo`. */
static bool read_dotted_amounts(const PfLevelEntity *entity, const PfParameterSpec *spec,
                                const PfExploreResources *resources, double *amounts,
                                GError **error)
{
    const size_t length = strlen(spec->path);
    for (size_t i = 0; i < entity->n_properties; i++) {
        const PfLevelProperty *given = &entity->properties[i];
        if (g_ascii_strncasecmp(given->name, spec->path, length) != 0 || given->name[length] != '.')
            continue;
        const int index =
            pf_resources_find(resources, given->name + length + 1, entity->place, error);
        if (index < 0 ||
            !pf_traits_parse_number(entity, *spec, given->text, &amounts[index], error))
            return false;
    }
    return true;
}

static bool read_effect(const PfLevelEntity *entity, PfParameterSpec spec, PfExploreRange *effect,
                        GError **error)
{
    const char *text = pf_traits_property(entity, spec.path);
    g_autofree char *what = g_strdup_printf("'%s' of %s", spec.path, entity->name);
    spec.path = what;
    return text == NULL || pf_range_parse(&spec, text, entity->place, effect, error);
}

bool pf_traits_read(const PfLevelEntity *entity, PfExploreBaseType base,
                    const PfExploreResources *resources, PfExploreTraits *traits, bool *found,
                    GError **error)
{
    traits->effect = PF_RANGE_UNSET;
    for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++)
        traits->weights[motive] = NAN;
    for (PfExploreTrait trait = 0; trait < PF_N_TRAITS; trait++)
        traits->numbers[trait] = NAN;
    if (effect_spec(base) && !read_effect(entity, *effect_spec(base), &traits->effect, error))
        return false;
    for (PfExploreTrait trait = 0; trait < PF_N_PLAIN_TRAITS; trait++) {
        const PfParameterSpec *spec = &PLAIN[trait].spec;
        const bool applies = PLAIN[trait].role == pf_builtin_types[base].level.role;
        if (applies &&
            !pf_traits_parse_number(entity, *spec, pf_traits_property(entity, spec->path),
                                    &traits->numbers[trait], error))
            return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(EXCHANGES); i++) {
        double *amounts = &traits->numbers[EXCHANGES[i].first];
        if (!read_amounts(entity, &EXCHANGES[i].spec, resources, amounts, error) ||
            !read_dotted_amounts(entity, &EXCHANGES[i].spec, resources, amounts, error))
            return false;
    }
    for (guint i = 0; base == PF_TYPE_LINK && i < resources->names->len; i++)
        if (traits->numbers[PF_TRAIT_GIVES + i] > 0)
            return pf_refuse(error, entity->place, "the link '%s' cannot give anything",
                             entity->name);
    *found = !isnan(traits->effect.low);
    for (PfExploreTrait trait = 0; trait < PF_N_TRAITS; trait++)
        *found = *found || !isnan(traits->numbers[trait]);
    return true;
}
