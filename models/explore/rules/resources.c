#include "models/explore/rules/resources.h"

#include "common/base/suggest.h"
#include "models/explore/rules/families.h"

static uint32_t declare(PfSetup *setup, const char *name, PfParameterSpec spec)
{
    g_autofree char *path = g_strconcat("resources.", name, ".", spec.path, NULL);
    spec.path = path;
    return pf_declare_parameter(setup, &spec);
}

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

bool pf_resources_declare(PfResources *resources, PfSetup *setup, GError **error)
{
    static const PfParameterSpec START = {
        .path = "start", .help = "How much the player starts with", .max = PF_RESOURCE_LIMIT};
    static const PfParameterSpec MOST = {.path = "max",
                                         .help = "How much the player can carry",
                                         .max = PF_RESOURCE_LIMIT,
                                         .number = PF_RESOURCE_LIMIT};
    static const PfParameterSpec APPEAL = {.path = "appeal",
                                           .help =
                                               "Added to the appeal of what gives it, when short",
                                           .max = 10,
                                           .number = 0.5};
    resources->names = g_ptr_array_new_with_free_func(g_free);
    if (!check_form(setup, error) ||
        !pf_family_collect(setup, "resources", PF_MAX_RESOURCES, resources->names, error))
        return false;
    for (guint i = 0; i < resources->names->len; i++) {
        const char *name = resources->names->pdata[i];
        resources->parameters[i].start = declare(setup, name, START);
        resources->parameters[i].max = declare(setup, name, MOST);
        resources->parameters[i].appeal = declare(setup, name, APPEAL);
    }
    return true;
}

void pf_resources_clear(PfResources *resources)
{
    g_clear_pointer(&resources->names, g_ptr_array_unref);
}

bool pf_resources_bind(const PfResources *resources, const double *values, PfResource *bound,
                       GError **error)
{
    for (guint i = 0; i < resources->names->len; i++) {
        bound[i] = (PfResource){values[resources->parameters[i].start],
                                values[resources->parameters[i].max],
                                values[resources->parameters[i].appeal]};
        if (bound[i].start > bound[i].max)
            return pf_refuse(error, PF_NOWHERE, "resources.%s.start is more than its max",
                             (const char *)resources->names->pdata[i]);
    }
    return true;
}

int pf_resources_find(const PfResources *resources, const char *name, PfPlace place, GError **error)
{
    const int index = pf_family_index(resources->names, name);
    if (index < 0 && resources->names->len > 0)
        pf_refuse_unknown(error, place, "resource", name, pf_name_list(resources->names));
    else if (index < 0)
        pf_refuse(error, place, "unknown resource '%s'; declare it with resources.%s.start: 0",
                  name, name);
    return index;
}
