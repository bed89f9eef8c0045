#pragma once

#include "analysis/findings/cell_values.h"

/* outcomes.c */
void pf_find_endless_fights(const PfCellValues *timeouts);
void pf_find_coin_flips(const PfCellValues *wipes);

/* steps.c */
void pf_find_wipe_cliff(const PfCellValues *wipes, size_t axis);
void pf_find_inversion(const PfCellValues *harm, size_t axis);

/* builds.c */
void pf_find_dominant_build(const PfCellValues *harm, size_t axis);

/* ratings.c */
void pf_find_misrated_monsters(const PfCellValues *harm, size_t axis);

/* skills.c */
void pf_find_skill_faults(PfFindingsContext *context);

/* players.c */
void pf_find_player_gaps(const PfCellValues *wins, size_t axis);

/* troops.c */
void pf_find_troop_levels(const PfCellValues *wins, size_t axis);
