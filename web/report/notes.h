/* The routes that keep a served report's notes in NAME-notes.json. The page checks their content.
 */
#pragma once

#include "web/server/server.h"

enum { PF_NOTES_MAX_BODY = 16 << 20 };

bool pf_notes_read(void *report, PfWebCall *call, GError **error);

/** Takes {before, after}, and refuses unless the file still holds `before`. */
bool pf_notes_write(void *report, PfWebCall *call, GError **error);
