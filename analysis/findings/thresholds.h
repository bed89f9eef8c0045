/* What counts as a problem. Each is a statement about play, which a designer may change. */
#pragma once

#include "common/base/error.h"

typedef enum {
    /* Levels. */
    PF_THRESHOLD_NOTICEABLE,
    PF_THRESHOLD_MOST,
    PF_THRESHOLD_NEARBY,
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
    PF_THRESHOLD_LARGE_AREA,
    PF_THRESHOLD_NARROW,
    PF_THRESHOLD_DETOUR,
    PF_THRESHOLD_LOPSIDED,

    /* Combat. */
    PF_THRESHOLD_CLIFF,
    PF_THRESHOLD_REAL_DIFFERENCE,
    PF_THRESHOLD_SIMILAR_STRENGTH,
    PF_THRESHOLD_MISRATING,
    PF_THRESHOLD_COIN_FLIP,
    PF_THRESHOLD_ENDLESS,

    /* The arena. */
    PF_THRESHOLD_SPAWN_EDGE,
    PF_THRESHOLD_EARLY_DEATHS,
    PF_THRESHOLD_DOMINANCE,
    PF_THRESHOLD_CAMPING,
    PF_THRESHOLD_DESERTED,

    PF_N_THRESHOLDS,
} PfThreshold;

/** Fills @values with the defaults, and then from the NULL-terminated NAME=VALUE @texts. */
bool pf_thresholds_parse(char *const *texts, double values[PF_N_THRESHOLDS], GError **error);

/** Lists the names, defaults and meanings. */
void pf_thresholds_print(void);
