/* Output files that appear whole or not at all. */
#pragma once

#include "common/base/error.h"

typedef struct {
    char *path;
    char *temporary; /* Write here. */
} PfAtomicFile;

/** Creates an empty temporary file beside @path, or refuses a place that cannot be written. */
PfAtomicFile *pf_atomic_file_new(const char *path, GError **error);

/** Flushes the temporary file to disk and gives it its final name. */
bool pf_atomic_file_commit(PfAtomicFile *file, GError **error);

/** Removes the temporary file unless it was committed. */
void pf_atomic_file_free(PfAtomicFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAtomicFile, pf_atomic_file_free)
