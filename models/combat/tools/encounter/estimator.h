/* A matrix made ready for questions, by either method, with its pins and what a player has taught.
 */
#pragma once

#include "models/combat/tools/encounter/fit/outline.h"
#include "models/combat/tools/encounter/thesis/neighbours.h"

#include <jansson.h>

/** As the command line gives them; each is NULL when absent. */
typedef struct {
    char **sets, **where;
    char *method;
    char *overrides;
    char *player;
    char *fit_seed;
} PfEncounterEstimatorOptions;

typedef struct {
    PfEncounterMatrixSource *source;
    PfEncounterModel *model; /* For the thesis's method, only an outline. */
    PfEncounterPlayer player;

    /* For the thesis's method only. */
    PfEncounterNeighbours *neighbours[PF_ENCOUNTER_MAX_STYLES];
    json_t *learnt; /* The fights that it has learnt from. */
} PfEncounterEstimator;

typedef enum { PF_METHOD_DEFAULT, PF_METHOD_THESIS } PfEncounterMethod;

/** The method that @options name, or else that of their player's file, or else the default. */
bool pf_estimator_method(const PfEncounterEstimatorOptions *options, PfEncounterMethod *method,
                         GError **error);

/** Opens the matrix and applies --set. This is quick, so other input can be checked before a fit.
 */
PfEncounterEstimator *pf_estimator_open(const char *path,
                                        const PfEncounterEstimatorOptions *options, GError **error);

/** Fits or loads the model, and reads the overrides and the player. */
bool pf_estimator_prepare(PfEncounterEstimator *estimator,
                          const PfEncounterEstimatorOptions *options, GError **error);

void pf_estimator_free(PfEncounterEstimator *estimator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEncounterEstimator, pf_estimator_free)

static inline bool pf_estimator_is_thesis(const PfEncounterEstimator *estimator)
{
    return estimator->learnt != NULL;
}

double pf_estimator_estimate(const PfEncounterEstimator *estimator, const PfEncounterFights *fights,
                             size_t index);

/** @rate is for the thesis's method. */
void pf_estimator_learn(PfEncounterEstimator *estimator, const PfEncounterFights *fights,
                        size_t index, double rate);

bool pf_estimator_save_player(const PfEncounterEstimator *estimator, const char *path,
                              GError **error);

/** "the party and the group lie", from PF_ENCOUNTER_OUTSIDE_ flags. */
char *pf_outside_text(unsigned flags);

/** "2 brute + 1 sniper". */
char *pf_group_text(const PfEncounterModel *model, const uint16_t *group);

/** From type to count. */
json_t *pf_group_json(const PfEncounterModel *model, const uint16_t *group);

/** To four decimals, which is more than an estimate knows. */
json_t *pf_json_difficulty(double value);
