/* The thresholds of these findings, in the order of their table. */
#pragma once

#include "analysis/findings/thresholds.h"

enum {
    PF_THRESHOLD_SPAWN_EDGE = PF_N_SHARED_THRESHOLDS,
    PF_THRESHOLD_EARLY_DEATHS,
    PF_THRESHOLD_DOMINANCE,
    PF_THRESHOLD_CAMPING,
    PF_THRESHOLD_DESERTED,
};

extern const PfThreshold pf_arena_thresholds[];
