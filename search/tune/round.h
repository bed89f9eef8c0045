/* One round of tuning: candidates that share their random streams, and how each met the goals. */
#pragma once

#include "search/tune/surrogate.h"

/** What one candidate gave for one goal, over that goal's cells. */
typedef struct {
    double mean, ci95;
    double lowest, highest; /* Among the cells. */
} PfTuneFigure;

typedef struct {
    size_t count;
    PfTuneFigure *figures; /* By candidate, then goal. */
    bool is_approximate;
} PfTuneRound;

/** Plays the job for each PfTunePoint in @points. */
PfTuneRound *pf_tune_round_play(const PfTuneProblem *problem, const GArray *points, uint32_t runs,
                                GError **error);

void pf_tune_round_free(PfTuneRound *round);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTuneRound, pf_tune_round_free)
