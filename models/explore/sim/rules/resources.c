#include "models/explore/sim/rules/resources.h"

#include "common/base/suggest.h"
#include "models/explore/sim/rules/families.h"

static const PfParameterField FIELDS[] = {
    PF_FIELD(PfExploreResource, start, "start", NUMBER, "How much the player starts with",
             .max = PF_RESOURCE_LIMIT),
    PF_FIELD(PfExploreResource, max, "max", NUMBER, "How much the player can carry",
             .max = PF_RESOURCE_LIMIT, .number = PF_RESOURCE_LIMIT),
    PF_FIELD(PfExploreResource, appeal, "appeal", NUMBER,
             "Added to the appeal of what gives it, when short", .max = 10, .number = 0.5),
    {0},
};

/** Catches `resources: [key]` and `resources: {key: 0}`. */
static bool check_form(const PfSetup *setup, GError **error)
{
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    for (size_t i = 0; i < count; i++) {
        g_auto(GStrv) parts = g_strsplit(given[i].path, ".", 3);
        if (parts[0] != NULL && g_ascii_strcasecmp(parts[0], "resources") == 0 &&
            g_strv_length(parts) < 3)
            return pf_refuse(error, given[i].place,
                             "each resource needs its start, as in resources: {key: {start: 0}}");
    }
    return true;
}

bool pf_resources_declare(PfExploreResources *resources, PfSetup *setup, GError **error)
{
    resources->binder = pf_binder_new();
    resources->names = g_ptr_array_new_with_free_func(g_free);
    if (!check_form(setup, error) ||
        !pf_family_collect(setup, "resources", PF_MAX_RESOURCES, resources->names, error))
        return false;
    for (guint i = 0; i < resources->names->len; i++) {
        g_autofree char *prefix = g_strconcat("resources.", resources->names->pdata[i], ".", NULL);
        pf_binder_declare_all(resources->binder, setup, FIELDS, prefix,
                              i * sizeof(PfExploreResource));
    }
    return true;
}

void pf_resources_clear(PfExploreResources *resources)
{
    g_clear_pointer(&resources->names, g_ptr_array_unref);
    g_clear_pointer(&resources->binder, pf_binder_free);
}

bool pf_resources_bind(const PfExploreResources *resources, const double *values,
                       PfExploreResource *bound, GError **error)
{
    pf_binder_apply(resources->binder, values, bound);
    for (guint i = 0; i < resources->names->len; i++) {
        if (bound[i].start > bound[i].max)
            return pf_refuse(error, PF_NOWHERE, "resources.%s.start is more than its max",
                             (const char *)resources->names->pdata[i]);
    }
    return true;
}

int pf_resources_find(const PfExploreResources *resources, const char *name, PfPlace place,
                      GError **error)
{
    const int index = pf_family_index(resources->names, name);
    if (index < 0 && resources->names->len > 0)
        pf_refuse_unknown(error, place, "resource", name, pf_name_list(resources->names));
    else if (index < 0)
        pf_refuse(error, place, "unknown resource '%s'; declare it with resources.%s.start: 0",
                  name, name);
    return index;
}
