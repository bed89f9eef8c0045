/* The thresholds of these findings, in the order of their table. */
#pragma once

#include "analysis/findings/thresholds.h"

enum {
    PF_THRESHOLD_NEARBY = PF_N_SHARED_THRESHOLDS,
    PF_THRESHOLD_REAL_HARM,
    PF_THRESHOLD_HEAVY_BLOW,
    PF_THRESHOLD_RECOVERY,
    PF_THRESHOLD_WASTE,
    PF_THRESHOLD_COMFORT,
    PF_THRESHOLD_INTENDED_LENGTH,
    PF_THRESHOLD_DIRECT_SHARE,
    PF_THRESHOLD_EXPOSURE,
    PF_THRESHOLD_RETRACING,
    PF_THRESHOLD_COPIES,
    PF_THRESHOLD_UNUSED,
    PF_THRESHOLD_NARROW,
    PF_THRESHOLD_DETOUR,
    PF_THRESHOLD_LOPSIDED,
};

extern const PfThreshold pf_explore_thresholds[];
