/* Runs of a result, written as PathOS v2 logs. */
#pragma once

#include "common/result/reader.h"

/**
 * Plays @count runs from @first, of the one cell that the conditions @cell leave. Several
 * runs, or a @path that ends in a slash or is a folder, give agent-N.csv in that folder.
 */
bool pf_write_pathos_logs(const PfResult *result, char *const *cell, int first, int count,
                          const char *path, GError **error);
