#include "cli/client_options.h"

#include "common/job/job.h"

static double patience = 3;
static gboolean quiet;

const GOptionEntry pf_client_options[] = {
    {"patience", 0, 0, G_OPTION_ARG_DOUBLE, &patience,
     "How long to try for a first answer (default: 3)", "SECONDS"},
    {"quiet", 'q', 0, G_OPTION_ARG_NONE, &quiet, "Show no progress", NULL},
    {0},
};

bool pf_client_is_quiet(void)
{
    return quiet;
}

PfRemote *pf_client_connect(const char *operand, uint64_t *id, GError **error)
{
    if (id != NULL && !pf_job_id_parse(operand, id, error))
        return NULL;
    return pf_remote_new(pf_chosen_link(), patience, error);
}
