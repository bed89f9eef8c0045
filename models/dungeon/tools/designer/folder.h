/* The working folder, which is all that the designer's page may reach. */
#pragma once

#include "common/input/inputs.h"

#include <jansson.h>

/** Refuses a @path that leads out of the folder, by a link too. The file need not exist. */
bool pf_folder_check(const char *path, GError **error);

/** Likewise for every file that was read into @inputs. */
bool pf_folder_check_inputs(const PfInputs *inputs, GError **error);

/** The paths of the files that might be dungeons or maps, a few folders deep. */
json_t *pf_folder_levels(void);

/** Writes @text atomically. */
bool pf_folder_write(const char *path, const char *text, GError **error);
