/* Output files that appear whole or not at all. One that is rewritten keeps its mode and links. */
#pragma once

#include "common/base/overwrite.h"

typedef struct {
    char *path;
    char *target;    /* Where the path's symbolic links lead. */
    char *temporary; /* Write here. */
} PfAtomicFile;

/** Creates an empty temporary file, or refuses a @path that may not or cannot be written. */
PfAtomicFile *pf_atomic_file_new(const char *path, const PfOutputKind *kind, GError **error);

/** Likewise, for a caller that holds a lock on @tag. It takes over what a crash left behind. */
PfAtomicFile *pf_atomic_file_new_tagged(const char *path, const PfOutputKind *kind, const char *tag,
                                        GError **error);

/** Gives the temporary file its final name, and returns once both are on the disk. */
bool pf_atomic_file_commit(PfAtomicFile *file, GError **error);

/** Fills the temporary file, and commits it. */
bool pf_atomic_file_finish(PfAtomicFile *file, const void *data, size_t size, GError **error);

/** Removes the temporary file unless it was committed. */
void pf_atomic_file_free(PfAtomicFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAtomicFile, pf_atomic_file_free)

/** All of that in one call. A file of any kind that already holds @data is left as it is. */
bool pf_file_write(const char *path, const PfOutputKind *kind, const void *data, size_t size,
                   GError **error);
