/* Where a result will go, checked before any work is spent on it. */
#pragma once

#include "common/base/atomic_file.h"
#include "common/job/layout.h"

/** The job file's name with .h5 for its extension, in the current folder. */
char *pf_output_default(const char *job_path);

/** Refuses a @path that cannot be written or, unless @layout is NULL, has no room for its job. */
PfAtomicFile *pf_output_open(const char *path, const PfLayout *layout, GError **error);

/** Only tries whether it can be opened. */
bool pf_output_check(const char *path, const PfLayout *layout, GError **error);
