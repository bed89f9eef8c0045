#pragma once

#include "analysis/findings/combat/matchups.h"

/* outcomes.c */
void pf_find_endless_fights(const PfMatchups *timeouts);
void pf_find_coin_flips(const PfMatchups *wipes);

/* steps.c */
void pf_find_cliff(const PfMatchups *wipes, size_t axis);
void pf_find_inversion(const PfMatchups *harm, size_t axis);

/* builds.c */
void pf_find_dominant_build(const PfMatchups *harm, size_t axis);

/* ratings.c */
void pf_find_misrated_monsters(const PfMatchups *harm, size_t axis);
