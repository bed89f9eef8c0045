/* Working memory for searches over the cells of the mental map. */
#pragma once

#include "models/explore/sim/world/cells.h"
#include "models/level/sim/space/open_list.h"

#include <string.h>

typedef struct {
    uint32_t cell;
    uint32_t steps, familiar; /* Cells on the way to it: all, and the familiar ones. */
} PfCellVisit;

typedef struct {
    uint32_t cost;
    uint32_t parent;
    bool closed;
} PfCellNode;

typedef struct {
    uint32_t mark;
    uint32_t *marks;   /* A cell that holds the present mark has been reached. */
    PfCellNode *nodes; /* Of the cells that have been reached. */
    PfCellVisit *queue;
    PfOpenList open;
} PfCellSearch;

/** Forgets the last search, and returns the new mark. */
static inline uint32_t pf_cell_search_restart(PfCellSearch *search, const PfCells *cells)
{
    if (search->mark == UINT32_MAX) {
        memset(search->marks, 0, cells->count * sizeof *search->marks);
        search->mark = 0;
    }
    search->open.length = 0;
    return ++search->mark;
}
