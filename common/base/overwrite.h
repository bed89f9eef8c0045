/*
 * The one guard on what an output may replace: only an earlier output of its own kind, which is
 * known by its content. So no level, sheet or picture that a user made is lost to a slip of -o.
 */
#pragma once

#include "common/base/error.h"

typedef struct {
    const char *noun; /* With its article: "a picture". */

    /* One of these knows an earlier output. With neither, no file is replaced. */
    const char *signature; /* A pattern that its first bytes match. */
    bool (*recognises)(const char *path);
} PfOutputKind;

/** For a file that the command has read and is saving back, or that the user agreed to replace. */
extern const PfOutputKind pf_saved_file;

/** Refuses unless @path is free, empty or a writable file of @kind. */
bool pf_overwrite_check(const char *path, const PfOutputKind *kind, GError **error);

/** For --force: from now on any regular file may be replaced. */
void pf_overwrite_allow_all(void);
