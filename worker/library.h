/* A worker's recipes and files, fetched once in chunks and then kept under their digests. */
#pragma once

#include "proto/wire.pb-c.h"
#include "worker/program.h"

typedef struct PfLibrary PfLibrary;

/** @models is NULL-terminated, and is all that any job can make this worker run. */
PfLibrary *pf_library_new(const PfModel *const *models);
void pf_library_free(PfLibrary *library);

/**
 * Returns @task's program, which the library keeps for a while. Returns NULL with @error if there
 * can be none, and NULL alone while something has yet to be fetched.
 */
PfProgram *pf_library_find(PfLibrary *library, const PfTask *task, GError **error);

/** Returns the request to send now, or NULL. There is one download at a time. */
PfChunk *pf_library_take_request(PfLibrary *library);

/** Returns false if @chunk is not the one that was asked for, or completes a damaged whole. */
bool pf_library_receive(PfLibrary *library, const PfChunk *chunk);

/** Gives up the download if it is for @job, or for any job with 0. */
void pf_library_cancel(PfLibrary *library, uint64_t job);
