/* A worker's recipes, files and builds, fetched once in chunks and then kept under their digests.
 */
#pragma once

#include "proto/wire.pb-c.h"
#include "worker/external/cache_folder.h"
#include "worker/loaded_job.h"

typedef struct PfFileCache PfFileCache;

/**
 * @models is NULL-terminated, and is all that any job can make this worker run; unless it accepts
 * builds, which go into @builds. The eventfd @wake is written when a build needs attention.
 */
PfFileCache *pf_file_cache_new(const PfModel *const *models, const PfCache *builds, int wake);
void pf_file_cache_free(PfFileCache *cache);

/**
 * Returns @task's job, which the cache keeps for a while. Returns NULL with @error if there can be
 * none, and NULL alone while something has yet to be fetched.
 */
PfLoadedJob *pf_file_cache_find(PfFileCache *cache, const PfTask *task, GError **error);

/** Returns the next request to send, which the caller frees, or NULL. */
PfChunk *pf_file_cache_take_request(PfFileCache *cache);

/** Takes @chunk. Returns false if it is not the one that was asked for, or ends a damaged whole. */
bool pf_file_cache_receive(PfFileCache *cache, PfChunk *chunk);

/** Whether something has become ready since the last call, so that tasks may be found now. */
bool pf_file_cache_has_news(PfFileCache *cache);

/** Gives up the downloads for @job, or for any job with 0. */
void pf_file_cache_cancel(PfFileCache *cache, uint64_t job);

/** Lets go of @job, which has ended. Returns whether it was loaded. */
bool pf_file_cache_unload(PfFileCache *cache, uint64_t job);
