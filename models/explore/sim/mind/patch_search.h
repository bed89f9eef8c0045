/* Working memory for searches over the patches of the mental map. */
#pragma once

#include "models/explore/sim/world/patches.h"
#include "models/level/sim/space/open_list.h"

#include <string.h>

typedef struct {
    uint32_t patch;
    uint32_t steps, familiar; /* Patches on the way to it: all, and the familiar ones. */
} PfExplorePatchVisit;

typedef struct {
    uint32_t cost;
    uint32_t parent;
    bool closed;
} PfExplorePatchNode;

typedef struct {
    uint32_t mark;
    uint32_t *marks;           /* A patch that holds the present mark has been reached. */
    PfExplorePatchNode *nodes; /* Of the patches that have been reached. */
    PfExplorePatchVisit *queue;
    PfOpenList open;
} PfExplorePatchSearch;

/** Forgets the last search, and returns the new mark. */
static inline uint32_t pf_patch_search_restart(PfExplorePatchSearch *search,
                                               const PfExplorePatches *patches)
{
    if (search->mark == UINT32_MAX) {
        memset(search->marks, 0, patches->count * sizeof *search->marks);
        search->mark = 0;
    }
    search->open.length = 0;
    return ++search->mark;
}
