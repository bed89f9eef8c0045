#include "cli/reuse_options.h"

#include "client/cell_keys.h"
#include "common/base/size.h"

static gboolean fresh, trusts_simulator;

const GOptionEntry pf_reuse_options[] = {
    {"fresh", 0, 0, G_OPTION_ARG_NONE, &fresh, "Reuse no earlier runs", NULL},
    {"reuse", 0, 0, G_OPTION_ARG_NONE, &trusts_simulator,
     "Reuse runs of your own simulator too; its version must change whenever it does", NULL},
    {0},
};

static const char *setting(const char *name)
{
    const char *value = g_getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

bool pf_chosen_reuse(PfCompiled *compiled, PfRunStore *store, GError **error)
{
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "playfarm", "runs", NULL);
    store->folder = g_intern_string(setting("PLAYFARM_STORE") ?: usual);
    if (!pf_size_parse(setting("PLAYFARM_STORE_SIZE") ?: "2G", "PLAYFARM_STORE_SIZE", PF_NOWHERE,
                       &store->most_bytes, error))
        return false;
    if (store->most_bytes > 0)
        pf_add_cell_keys(compiled, trusts_simulator);
    compiled->job->fresh = fresh && compiled->job->cell_keys.len > 0;
    return true;
}
