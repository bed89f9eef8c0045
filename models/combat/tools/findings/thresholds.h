/* The thresholds of these findings, in the order of their table. */
#pragma once

#include "analysis/findings/thresholds.h"

enum {
    PF_THRESHOLD_REAL_DIFFERENCE = PF_N_SHARED_THRESHOLDS,
    PF_THRESHOLD_SIMILAR_STRENGTH,
    PF_THRESHOLD_MISRATING,
    PF_THRESHOLD_COIN_FLIP,
    PF_THRESHOLD_ENDLESS,
    PF_THRESHOLD_DOMINANT_SKILL,
    PF_THRESHOLD_SAFE,
    PF_THRESHOLD_SPIKE,
};

extern const PfThreshold pf_combat_thresholds[];
