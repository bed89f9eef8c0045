/* The job that `init explore --level` writes. */
#pragma once

#include "models/level/tools/describe/summary.h"

/** Writes a commented job.yaml for @map into @folder, and returns its path. */
char *pf_start_level_job(const char *map, char **settings, const char *folder, GError **error);
