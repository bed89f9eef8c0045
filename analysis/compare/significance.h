/* Telling real changes from noise, among any number of comparisons. */
#pragma once

#include "common/sums/moment.h"

/** The runs of one value in one cell. */
typedef struct {
    double runs, mean, std, min, max;
} PfRunStatistics;

/** The standard error of the difference of the means, if nothing changed; 0 if all runs agree. */
double pf_change_noise(PfRunStatistics before, PfRunStatistics after);

/** One value in both sides' runs of one cell, taken run by run. Starts as zeroes. */
typedef struct {
    PfMoment before, after, change;
} PfPairedRuns;

/** NaN stands for a run that lacks the value, or that a side does not have. */
void pf_paired_runs_add(PfPairedRuns *runs, double before, double after);

typedef struct {
    float change; /* Of the means. */
    float noise;  /* As pf_change_noise gives it. */
    float ci95;
} PfChangeError;

/** Uses the pairing if both sides have the value in the same runs. */
PfChangeError pf_paired_runs_error(const PfPairedRuns *runs);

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
