#include "cli/worker_options.h"

#include "cli/simulations.h"
#include "common/base/process.h"
#include "common/base/size.h"
#include "worker/external/config.h"
#include "worker/pool.h"

#include <stdlib.h>

static int given_threads = G_MININT;
static PfSimulatorOptions given_simulators;
static char **given_tags, *given_memory;

/* These last as long as the process, since a thread may be left inside a run at its end. */
static PfSimulatorList *list;
static GPtrArray *simulators, *offered;
static PfManifest *manifest;
static PfDigest build_digest;

const GOptionEntry pf_thread_options[] = {
    {"threads", 'j', 0, G_OPTION_ARG_INT, &given_threads,
     "Threads that simulate (default: one for each CPU)", "N"},
    {0},
};

const GOptionEntry pf_simulator_options[] = {
    {"simulator", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given_simulators.simulators,
     "Offer a program, or a plug-in's .so, as the model NAME", "NAME=COMMAND"},
    {"simulator-timeout", 0, 0, G_OPTION_ARG_FILENAME, &given_simulators.timeout,
     "How long a run, or an answer, may take (default: 60)", "SECONDS"},
    {"config", 0, 0, G_OPTION_ARG_FILENAME, &given_simulators.file,
     "A file that lists simulators ($PLAYFARM_CONFIG)", "FILE"},
    {"build", 0, 0, G_OPTION_ARG_FILENAME, &given_simulators.build,
     "A folder that holds a game and its " PF_BUILD_CONFIG, "DIR"},
    {"cache", 0, 0, G_OPTION_ARG_FILENAME, &given_simulators.cache,
     "Where they find jobs' files (default: ~/.cache/playfarm)", "FOLDER"},
    {"cache-size", 0, 0, G_OPTION_ARG_FILENAME, &given_simulators.cache_size,
     "Beyond this, it drops what was used longest ago (default: 20G)", "SIZE"},
    {0},
};

const GOptionEntry pf_placement_options[] = {
    {"tag", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &given_tags,
     "Also take jobs that need this tag; may be repeated", "TAG"},
    {"memory", 0, 0, G_OPTION_ARG_FILENAME, &given_memory,
     "For all runs together (default: all that it may use)", "SIZE"},
    {0},
};

bool pf_chosen_placement(char ***tags, uint64_t *memory, GError **error)
{
    *tags = given_tags;
    *memory = pf_usable_memory();
    return given_memory == NULL ||
           pf_size_parse(given_memory, "--memory", PF_NOWHERE, memory, error);
}

bool pf_chosen_threads(unsigned least, unsigned *threads, GError **error)
{
    *threads =
        given_threads == G_MININT ? MIN(pf_usable_cpus(), PF_MAX_THREADS) : (unsigned)given_threads;
    return (*threads >= least && *threads <= PF_MAX_THREADS) ||
           pf_refuse(error, PF_NOWHERE, "--threads must be from %u to %d", least, PF_MAX_THREADS);
}

char *pf_simulator_options_text(void)
{
    GString *text = g_string_new(NULL);
    for (char **given = given_simulators.simulators; given != NULL && *given != NULL; given++) {
        g_autofree char *quoted = g_shell_quote(*given);
        g_string_append_printf(text, " --simulator %s", quoted);
    }
    g_autofree char *file = given_simulators.file ? g_shell_quote(given_simulators.file) : NULL;
    if (file != NULL)
        g_string_append_printf(text, " --config %s", file);
    g_autofree char *build = given_simulators.build ? g_shell_quote(given_simulators.build) : NULL;
    if (build != NULL)
        g_string_append_printf(text, " --build %s", build);
    return g_string_free(text, FALSE);
}

static void rest_simulators(void)
{
    for (size_t i = 0; i < simulators->len; i++)
        pf_simulator_rest(simulators->pdata[i]);
}

static bool open_simulators(GError **error)
{
    const char *usual_file = g_getenv("PLAYFARM_CONFIG");
    if (given_simulators.file == NULL && usual_file != NULL && usual_file[0] != '\0')
        given_simulators.file = (char *)usual_file;
    if (given_simulators.build != NULL) {
        if ((manifest = pf_manifest_scan(given_simulators.build, error)) == NULL)
            return false;
        build_digest = pf_digest_message(manifest);
        given_simulators.build_digest = &build_digest;
    }
    list = pf_simulator_list_read(&given_simulators, pf_builtin_models, error);
    if (list == NULL)
        return false;
    simulators = g_ptr_array_new();
    atexit(rest_simulators);
    for (size_t i = 0; i < list->specs->len; i++) {
        PfSimulator *simulator = pf_simulator_open(list->specs->pdata[i], error);
        if (simulator == NULL)
            return false;
        g_ptr_array_add(simulators, simulator);
    }
    return true;
}

const PfModel *const *pf_offered_models(GError **error)
{
    if (offered == NULL) {
        if (!open_simulators(error))
            return NULL;
        offered = g_ptr_array_new();
        for (const PfModel *const *model = pf_builtin_models; *model != NULL; model++)
            g_ptr_array_add(offered, (void *)*model);
        for (size_t i = 0; i < simulators->len; i++)
            g_ptr_array_add(offered, &((PfSimulator *)simulators->pdata[i])->model);
        g_ptr_array_add(offered, NULL);
    }
    return (const PfModel *const *)offered->pdata;
}

const PfCache *pf_chosen_cache(void)
{
    return &list->cache;
}

const PfManifest *pf_chosen_build(const char **folder)
{
    *folder = given_simulators.build;
    return manifest;
}
