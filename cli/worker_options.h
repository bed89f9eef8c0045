/* The options of every command that runs simulations in its own process. */
#pragma once

#include "common/job/manifest.h"
#include "worker/external/simulator.h"

extern const GOptionEntry pf_thread_options[];
extern const GOptionEntry pf_simulator_options[];
extern const GOptionEntry pf_placement_options[];

/** The --threads given, which must be @least or more; or else the CPUs that the process may use. */
bool pf_chosen_threads(unsigned least, unsigned *threads, GError **error);

/** The --tags given, and the --memory or else all that the process may use. */
bool pf_chosen_placement(char ***tags, uint64_t *memory, GError **error);

/** The options that would offer the same simulators, quoted for a shell, each after a blank. */
char *pf_simulator_options_text(void);

/**
 * The models that this process may run, NULL-terminated: the built-in ones, and the simulators that
 * its owner listed, which the first call starts or loads.
 */
const PfModel *const *pf_offered_models(GError **error);

/* After that call: the cache, and the folder and manifest of any --build. */
const PfCache *pf_chosen_cache(void);
const PfManifest *pf_chosen_build(const char **folder);
