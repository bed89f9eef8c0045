/* Installs a build and opens one of its simulators, on a thread of its own: both may take long. */
#pragma once

#include "worker/external/config.h"

/** A build's simulator, with all that it needs. */
typedef struct {
    PfCacheEntry *entry;
    PfSimulatorList *list;
    PfSimulator *simulator;
} PfOpenBuild;

void pf_open_build_free(void *build);

typedef struct PfBuildLoader PfBuildLoader;

/** Borrows @cache. Writes to the eventfd @wake whenever it has a request, and when it is done. */
PfBuildLoader *pf_build_loader_start(const PfCache *cache, uint64_t job, const PfDigest *build,
                                     const char *simulator, int wake);

/** Gives it up if it is not done. Its thread ends by itself. */
void pf_build_loader_free(PfBuildLoader *loader);

/** Returns the next request to send, which the caller frees, or NULL. */
PfChunk *pf_build_loader_take_request(PfBuildLoader *loader);

/** Takes @chunk. */
void pf_build_loader_receive(PfBuildLoader *loader, PfChunk *chunk);

bool pf_build_loader_is_done(const PfBuildLoader *loader);

/** Once it is done, and only once: returns the build, or why there is none. */
PfOpenBuild *pf_build_loader_finish(PfBuildLoader *loader, GError **error);
