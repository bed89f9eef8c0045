/* Logs of play, as a job for the `logs` model. */
#pragma once

#include "client/compile/compile.h"

/**
 * @paths are files, or folders to search for .csv files. @level may be NULL. @settings are
 * NAME=VALUE, with or without `level.` before those of the level; or NULL.
 */
PfCompiled *pf_import_compile(char *const *paths, const char *level, char *const *settings,
                              GError **error);
