/*
 * The files and manifests of builds, each under its digest in one folder of the state folder.
 * Every function here may wait for the disk.
 */
#pragma once

#include "common/job/manifest.h"

/** Appends those of @wanted that @folder lacks to @missing, and marks the others as used. */
void pf_build_files_missing(const char *folder, const PfDigests *wanted, PfDigests *missing);

/** Chunks come in order. The file appears with its last one, if it has the digest that it claims.
 */
bool pf_build_files_put(const char *folder, const PfChunk *chunk, GError **error);

/** Returns the chunk that @wanted asks for. */
PfChunk *pf_build_files_get(const char *folder, const PfChunk *wanted, GError **error);

/** Checks that @build is sound and complete, and makes its files durable. */
bool pf_build_files_seal(const char *folder, ProtobufCBinaryData build, GError **error);

/** Deletes the longest unused files beyond @limit bytes, except those of the builds in @needed. */
void pf_build_files_trim(const char *folder, uint64_t limit, const PfDigests *needed);
