/* A worker's recipes and files, fetched once in chunks and then kept under their digests. */
#pragma once

#include "proto/wire.pb-c.h"
#include "worker/loaded_job.h"

typedef struct PfFileCache PfFileCache;

/** @models is NULL-terminated, and is all that any job can make this worker run. */
PfFileCache *pf_file_cache_new(const PfModel *const *models);
void pf_file_cache_free(PfFileCache *cache);

/**
 * Returns @task's loaded job, which the cache keeps for a while. Returns NULL with @error if there
 * can be none, and NULL alone while something has yet to be fetched.
 */
PfLoadedJob *pf_file_cache_find(PfFileCache *cache, const PfTask *task, GError **error);

/** Returns the request to send now, or NULL. There is one download at a time. */
PfChunk *pf_file_cache_take_request(PfFileCache *cache);

/** Returns false if @chunk is not the one that was asked for, or completes a damaged whole. */
bool pf_file_cache_receive(PfFileCache *cache, const PfChunk *chunk);

/** Gives up the download if it is for @job, or for any job with 0. */
void pf_file_cache_cancel(PfFileCache *cache, uint64_t job);
