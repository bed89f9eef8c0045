/* Scores and rooms on the terminal. */
#pragma once

#include "models/dungeon/tools/room/picture.h"

void pf_score_print(const PfDungeonScore *score);
void pf_traversal_print(const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                        const PfRoomOverrides *overrides);

/** Prints an array of PfDungeonPanel side by side, numbered, and then their captions. */
void pf_gallery_print(const GArray *panels);
