/* Changes the tiles and edges of a level that a tile, a shape or a line covers. */
#pragma once

#include "models/level/sim/formats/map.h"

typedef struct {
    PfLevel *level;
    uint8_t set, clear; /* PfTileFlag bits. */
    size_t picked;      /* Tiles and edges so far. */
    double work;        /* Tests of a tile so far. */
} PfBrush;

void pf_brush_dab(PfBrush *brush, uint32_t x, uint32_t y);

/**
 * Covers the tiles whose centres are inside @shape, moved by @offset, and the edges where it passes
 * between two centres without holding either. Returns false once the brush has done too much work.
 */
bool pf_brush_fill(PfBrush *brush, PfShape shape, PfLevelPoint offset);
