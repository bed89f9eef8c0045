/* Scores and rooms on the terminal. */
#pragma once

#include "models/dungeon/tools/room/picture.h"

void pf_score_print(const PfScore *score);
void pf_tour_print(const PfTour *tour, const PfDungeon *dungeon, const PfWishes *wishes);

/** Prints an array of PfExhibit side by side, numbered, and then their captions. */
void pf_gallery_print(const GArray *exhibits);
