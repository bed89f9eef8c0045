/* How like a room is to its own mirror images, and to another room. Tiles are as in a PfRoom. */
#pragma once

#include "models/dungeon/sim/score/frame.h"

/** The greatest share of the walls that a mirror, a half turn or a diagonal keeps; 0 for none. */
double pf_symmetry(const PfDungeonFrame *frame, const uint8_t *tiles);

/** Eddy's counts, by the formula of 3.0 (NAN without walls) or by the later one. */
double pf_eddy_symmetry(const PfDungeonFrame *frame, const uint8_t *tiles, bool is_later);

/** The share of the positions that hold the same tile. */
double pf_similarity(const uint8_t *tiles, const uint8_t *other, int area);

/** 1 where 95% of the positions agree on wall or not, falling to 0 for a copy. */
double pf_similarity_score(const uint8_t *tiles, const uint8_t *other, int area);
