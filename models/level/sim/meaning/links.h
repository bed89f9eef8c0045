/* Where the objects that are stairs, teleporters and the like lead. */
#pragma once

#include "models/level/sim/parsed_level.h"

/** What an object may become, besides a type's index. */
enum { PF_UNMAPPED = -1, PF_START = -2, PF_IGNORED = -3, PF_TERRAIN = -4, PF_ARRIVAL = -5 };

typedef struct {
    int meaning;
    const PfTypeRule *rule; /* May be NULL. */
} PfObjectFate;

/**
 * Adds the level's links, each with its object's index for an entity. @fates, one for each object,
 * change: a link that leads nowhere is left out, and the far end of stairs may be a new object.
 */
bool pf_resolve_links(PfParsedLevel *parsed, const PfLevelRequest *request, GArray *fates,
                      GError **error);
