/* The ranges still in question: where to put candidates, and how their results narrow it. */
#pragma once

#include "search/tune/round.h"

typedef struct {
    PfTunePoint low, high;
} PfTuneBox;

PfTuneBox pf_tune_box_whole(const PfTuneProblem *problem);

/** Distinct points all over @box, in rising order when there is one parameter. @keep may be NULL.
 */
GArray *pf_tune_box_fill(const PfTuneProblem *problem, const PfTuneBox *box,
                         const PfTunePoint *keep, PfRandom *random);

/** The candidate that fits best; for one parameter and one goal, one beside a crossing if any. */
const PfTuneCandidate *pf_tune_best(const PfTuneProblem *problem, const PfTuneRound *round);

/**
 * The box around the candidates that @round, which filled @box, cannot tell from its best one, and
 * for several parameters around at least the best @at_least. It reaches out to their neighbours.
 */
PfTuneBox pf_tune_box_narrow(const PfTuneProblem *problem, const PfTuneBox *box,
                             const PfTuneRound *round, size_t at_least);

/** Doubles @box on each side where @inner reaches its edge. Returns whether it grew. */
bool pf_tune_box_widen(const PfTuneProblem *problem, PfTuneBox *box, const PfTuneBox *inner);
