/* `playfarm init combat --from PROJECT`. */
#pragma once

#include "common/base/error.h"

/**
 * Writes a job of troops by levels into @folder, and returns its path. @settings, which may be
 * NULL, are PATH=VALUE. With @as_rules, the job gets a rules file instead of reading @project.
 */
char *pf_start_project_job(const char *project, char **settings, bool as_rules, const char *folder,
                           GError **error);
