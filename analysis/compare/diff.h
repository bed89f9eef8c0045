/* `playfarm diff`: what really changed between two results. */
#pragma once

#include "analysis/compare/replayed.h"
#include "analysis/matrix/view.h"

#include <jansson.h>
#include <stdio.h>

/** How long `diff` spends on playing runs again, unless it is told otherwise. */
enum { PF_DIFF_REPLAY_SECONDS = 30 };

typedef struct {
    PfViewRequest view;  /* With no measure, all are compared. The sides are for the picture. */
    char **limits;       /* MEASURE=DELTA, each. */
    size_t most_listed;  /* For each measure. */
    bool allows_partial; /* Limits hold even where they could not be checked. */
    const PfModel *const *models; /* To play runs again with. */
    double most_replay_seconds;
} PfDiffRequest;

typedef struct {
    size_t cell, value; /* In the earlier result. */
    double before, change, ci95;
} PfCellChange;

typedef struct {
    const PfResultMeasure *before, *after;
    size_t n_compared, n_changed;
    double mean_change, mean_change_ci95;
    double resolution; /* A change of this size in a typical cell would just be noticed. */
    GArray *largest;   /* Of PfCellChange, largest first. */

    double limit;          /* From --fail-over, or NaN. */
    size_t n_over;         /* Real changes beyond it. */
    size_t n_perhaps_over; /* Differences beyond it that could be noise. */
    size_t n_too_few_runs; /* Those of them that no outcome of so few runs could have shown real. */
    size_t n_one_sided;    /* Values of shared cells that only one side has. */
} PfMeasureDiff;

typedef struct {
    const PfDiffRequest *request;
    PfPairing pairing;
    GPtrArray *settings; /* Of PfSettingChange. */
    GArray *measures;    /* Of PfMeasureDiff. */
    GPtrArray *skipped;  /* Names of grids, and of measures that only one side has. */
    double threshold;    /* The least change over its noise that is real. */
    size_t n_changed;
    uint64_t n_failed_runs[2]; /* Before and after. */
    char *why_unpaired;        /* Set if runs on shared streams had to be taken as independent. */

    char **conditions; /* Those of --where that apply to the earlier result. */
    PfSelection *selections[2];
    PfAlignment *alignment;
    PfStreams *streams;
} PfDiff;

PfDiff *pf_diff_compute(const PfResult *before, const PfResult *after, const PfDiffRequest *request,
                        GError **error);

void pf_diff_free(PfDiff *diff);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDiff, pf_diff_free)

bool pf_diff_is_real(const PfDiff *diff, const PfPair *pair, size_t value);

/** Fails, with exit status 1, if a real change is beyond its limit or something went unchecked. */
bool pf_diff_check_limits(const PfDiff *diff, GError **error);

void pf_diff_print(FILE *out, const PfDiff *diff);

/** Its "changes" are those of each measure's `largest`, in order. */
json_t *pf_diff_json(const PfDiff *diff);

/** Draws the change in the first measure that changed. */
bool pf_diff_plot(const PfDiff *diff, const char *path, GError **error);
