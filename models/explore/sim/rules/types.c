#include "models/explore/sim/rules/types.h"

#include "common/base/suggest.h"
#include "models/explore/sim/rules/families.h"
#include "models/explore/sim/rules/pathos_files.h"

#include <string.h>

static bool read_base(PfSetup *setup, const char *name, PfExploreBaseType *base, GError **error)
{
    const char *choices[PF_N_BUILTIN_TYPES + 1] = {0};
    for (PfExploreBaseType type = 0; type < PF_N_BUILTIN_TYPES; type++)
        choices[type] = pf_builtin_types[type].level.name;
    g_autofree char *path = g_strconcat("types.", name, ".like", NULL);
    const PfParameterSpec spec = {.path = path,
                                  .kind = PF_KIND__CHOICE,
                                  .help = "The built-in type whose part and values it takes",
                                  .number = NAN,
                                  .choices = choices};
    double choice = 0;
    if (!pf_setup_read_number(setup, &spec, &choice, error))
        return false;
    if (isnan(choice)) {
        g_autoptr(GError) unknown = NULL;
        pf_refuse_unknown(&unknown, pf_family_find(setup, "types", name)->place, "entity type",
                          name, choices);
        return pf_refuse(error, PF_NOWHERE, "%s (a type of your own needs %s)", unknown->message,
                         path);
    }
    *base = (PfExploreBaseType)choice;
    return true;
}

static bool declare_type(PfExploreTypes *types, size_t index, PfSetup *setup, const double *weights,
                         const PfExploreResources *resources, GError **error)
{
    PfExploreType *type = &types->types[index];
    const char *name = types->names->pdata[index];
    const bool is_own = index >= PF_N_BUILTIN_TYPES;
    type->base = (PfExploreBaseType)index;
    if (is_own && !read_base(setup, name, &type->base, error))
        return false;
    const PfLevelType *like = &pf_builtin_types[type->base].level;
    types->for_level[index] = (PfLevelType){name, is_own ? NULL : like->aliases, like->role};

    g_autofree char *prefix = g_strconcat("types.", name, ".", NULL);
    g_autofree char *path = g_strconcat(prefix, pf_radius_spec.path, NULL);
    PfParameterSpec radius = pf_radius_spec;
    radius.path = path;
    radius.number = is_own ? types->types[type->base].radius : radius.number;
    return pf_setup_read_number(setup, &radius, &type->radius, error) &&
           pf_traits_declare(types->binder, setup, prefix, index * sizeof(PfExploreTraits),
                             type->base, is_own, weights, resources, error);
}

/** Says so plainly if a type gives, costs or requires what nobody declared. */
static bool check_resources(const PfSetup *setup, const PfExploreResources *resources,
                            GError **error)
{
    static const char *const EXCHANGES[] = {"gives", "costs", "requires", NULL};
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        g_auto(GStrv) parts = g_strsplit(given[i].path, ".", 4);
        if (g_strv_length(parts) < 3 || g_ascii_strcasecmp(parts[0], "types") != 0 ||
            pf_name_index(parts[2], EXCHANGES) < 0)
            continue;
        if (parts[3] == NULL)
            return pf_refuse(error, given[i].place, "%s needs amounts, such as %s: {key: 1}",
                             given[i].path, parts[2]);
        if (pf_resources_find(resources, parts[3], given[i].place, error) < 0)
            return false;
    }
    return true;
}

bool pf_types_declare(PfExploreTypes *types, PfSetup *setup, const PfExploreResources *resources,
                      GError **error)
{
    types->names = g_ptr_array_new_with_free_func(g_free);
    for (PfExploreBaseType type = 0; type < PF_N_BUILTIN_TYPES; type++)
        g_ptr_array_add(types->names, g_strdup(pf_builtin_types[type].level.name));
    if (!pf_family_collect(setup, "types", PF_MAX_TYPES, types->names, error) ||
        !check_resources(setup, resources, error))
        return false;
    types->count = types->names->len;
    types->binder = pf_binder_new();
    types->types = g_new0(PfExploreType, types->count);
    types->for_level = g_new0(PfLevelType, types->count);

    PfExploreWeights weights[PF_MAX_TYPES];
    for (size_t i = 0; i < types->count; i++)
        for (PfExploreMotive motive = 0; motive < PF_N_MOTIVES; motive++)
            weights[i][motive] = i < PF_N_BUILTIN_TYPES ? pf_builtin_types[i].weights[motive] : NAN;
    if (!pf_read_pathos_weights(setup, types->names, weights, error))
        return false;
    for (size_t i = 0; i < types->count; i++)
        if (!declare_type(types, i, setup, weights[i], resources, error))
            return false;
    return true;
}

void pf_types_clear(PfExploreTypes *types)
{
    g_clear_pointer(&types->names, g_ptr_array_unref);
    g_clear_pointer(&types->types, g_free);
    g_clear_pointer(&types->for_level, g_free);
    g_clear_pointer(&types->binder, pf_binder_free);
}

bool pf_types_bind(const PfExploreTypes *types, const double *values, PfExploreTraits *traits,
                   GError **error)
{
    pf_binder_apply(types->binder, values, traits);
    for (size_t i = 0; i < types->count; i++) {
        if (i >= PF_N_BUILTIN_TYPES)
            pf_traits_inherit(&traits[i], &traits[types->types[i].base]);
        const bool heals = types->for_level[i].role == PF_ROLE_HEALTH;
        if (!pf_range_check(traits[i].effect, types->names->pdata[i],
                            heals ? ".healing" : ".damage", PF_NOWHERE, error))
            return false;
    }
    return true;
}
