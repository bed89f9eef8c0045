/* The jobs that `init --level` writes. */
#pragma once

#include "models/level/tools/describe/summary.h"

/** Writes a commented job.yaml for @map into @folder, and returns its path. */
char *pf_start_level_job(const char *map, char **settings, const char *folder, GError **error);

/** Likewise for arena. Unless two objects have a type among @spawn_words, it adds spawns. */
char *pf_start_match_job(const char *map, char **settings, const char *folder,
                         const char *spawn_words, GError **error);
