/* Telling real changes from noise, among any number of comparisons. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/** The runs of one value in one cell. */
typedef struct {
    double runs, mean, std, min, max;
} PfSample;

/** The standard error of the difference of the means, if nothing changed; 0 if all runs agree. */
double pf_change_noise(PfSample before, PfSample after);

enum { PF_SCORE_STEPS = 1024 };

/** Counts scores, which are changes over their noise. Starts as zeroes. */
typedef struct {
    uint64_t counts[PF_SCORE_STEPS];
} PfScores;

void pf_scores_add(PfScores *scores, double score);

/**
 * The least score that counts as a real change. Where nothing changed, any score reaches it in at
 * most 0.5% of comparisons; otherwise about that share of those that reach it are false.
 */
double pf_scores_threshold(const PfScores *scores);
