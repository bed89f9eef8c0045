#include "common/base/command.h"

#include "common/base/overwrite.h"

static gboolean force(G_GNUC_UNUSED const char *name, G_GNUC_UNUSED const char *value,
                      G_GNUC_UNUSED void *data, G_GNUC_UNUSED GError **error)
{
    pf_overwrite_allow_all();
    return TRUE;
}

const GOptionEntry pf_force_options[] = {
    {"force", 0, G_OPTION_FLAG_NO_ARG, G_OPTION_ARG_CALLBACK, force,
     "Replace a file even if playfarm did not make it", NULL},
    {0},
};
