/* Scores and rooms on the terminal. */
#pragma once

#include "models/dungeon/tools/room/picture.h"

#include <stdio.h>

void pf_score_print(FILE *out, const PfDungeonScore *score);
void pf_traversal_print(FILE *out, const PfDungeonTraversal *traversal, const PfDungeon *dungeon,
                        const PfRoomOverrides *overrides);

/** Prints an array of PfDungeonPanel side by side, numbered, and then their captions. */
void pf_gallery_print(FILE *out, const GArray *panels);
