/*
 * A job that a question is asked of. Each round plays a variant of it, whose candidates share their
 * random streams, on a seed of its own. All follows from the job's seed, so a search repeats.
 */
#pragma once

#include "client/farm/runner.h"
#include "common/model/scenario.h"

/** The axis that a round adds, as its last. */
#define PF_CANDIDATE_AXIS "search.candidate"

typedef struct {
    const char *name; /* Of the job's file. */
    const PfModel *const *models;
    PfRunner *runner;
    bool has_runs; /* The user chose the job's runs for this search. */
    bool quiet;
} PfSearchOptions;

typedef struct {
    PfSearchOptions options;
    PfNode *document;
    PfCompiled *compiled;       /* The job as it is. */
    const PfScenario *scenario; /* Of its first cell. */
    uint32_t n_rounds;
    uint64_t n_runs;
    struct PfCellRunner *first_cell;
} PfSearch;

/** Copies the job's @document. */
PfSearch *pf_search_new(const PfNode *document, const PfSearchOptions *options, GError **error);
void pf_search_free(PfSearch *search);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSearch, pf_search_free)

/** Runs for each cell: what the user chose, or else @usual but at least @fewest. */
uint32_t pf_search_runs(const PfSearch *search, double usual, uint32_t fewest);

/** Finds a measure with one value a run. @option starts the messages. */
const PfMeasure *pf_search_scalar(const PfSearch *search, const char *name, const char *option,
                                  GError **error);

typedef struct {
    const PfParameter *parameter;
    double value;  /* The job's own; NaN if it has none. */
    bool is_swept; /* Some axis sets it. */
} PfSearchParameter;

/**
 * Appends the numbers that @pattern matches to an array of PfSearchParameter, unless they are
 * there. A pattern with a wildcard passes over those that are not set, and those that an axis sets.
 */
bool pf_search_match(const PfSearch *search, const char *pattern, GArray *found, GError **error);

/** An empty map of cases, and a new case in it, to which pf_candidate_set adds. */
PfNode *pf_candidates_new(void);
PfNode *pf_candidates_add(PfNode *candidates);
void pf_candidate_set(PfNode *candidate, const char *path, const char *text);

/** The job with only the NULL-terminated @measures, and with @candidates unless that is NULL. */
PfCompiled *pf_search_compile(const PfSearch *search, const PfNode *candidates,
                              const char *const *measures, GError **error);

/** Plays @round, which it changes, at @runs a cell. With @keep_runs, the result has every run. */
PfResult *pf_search_play(PfSearch *search, PfCompiled *round, uint32_t runs, bool keep_runs,
                         GError **error);
