#include "cli/worker_options.h"

#include "common/base/process.h"
#include "models/models.h"
#include "worker/pool.h"

static int given_threads = G_MININT;

const GOptionEntry pf_thread_options[] = {
    {"threads", 'j', 0, G_OPTION_ARG_INT, &given_threads,
     "Threads that simulate (default: one for each CPU)", "N"},
    {0},
};

bool pf_chosen_threads(unsigned least, unsigned *threads, GError **error)
{
    *threads =
        given_threads == G_MININT ? MIN(pf_usable_cpus(), PF_MAX_THREADS) : (unsigned)given_threads;
    return (*threads >= least && *threads <= PF_MAX_THREADS) ||
           pf_refuse(error, PF_NOWHERE, "--threads must be from %u to %d", least, PF_MAX_THREADS);
}

const PfModel *const *pf_offered_models(G_GNUC_UNUSED GError **error)
{
    return pf_builtin_models;
}
