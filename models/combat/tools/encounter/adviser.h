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
} PfAdviserOptions;

typedef struct {
    PfMatrixSource *source;
    PfEncounterModel *model; /* For the thesis's method, only an outline. */
    PfEncounterPlayer player;

    /* For the thesis's method only. */
    PfNeighbours *neighbours[PF_ENCOUNTER_MAX_STYLES];
    json_t *lessons; /* The fights that it has learnt from. */
} PfAdviser;

typedef enum { PF_METHOD_DEFAULT, PF_METHOD_THESIS } PfMethod;

/** The method that @options name, or else that of their player's file, or else the default. */
bool pf_adviser_method(const PfAdviserOptions *options, PfMethod *method, GError **error);

/** Opens the matrix and applies --set. This is quick, so other input can be checked before a fit.
 */
PfAdviser *pf_adviser_open(const char *path, const PfAdviserOptions *options, GError **error);

/** Fits or loads the model, and reads the overrides and the player. */
bool pf_adviser_prepare(PfAdviser *adviser, const PfAdviserOptions *options, GError **error);

void pf_adviser_free(PfAdviser *adviser);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAdviser, pf_adviser_free)

static inline bool pf_adviser_is_thesis(const PfAdviser *adviser)
{
    return adviser->lessons != NULL;
}

double pf_adviser_estimate(const PfAdviser *adviser, const PfFights *fights, size_t index);

/** @rate is for the thesis's method. */
void pf_adviser_learn(PfAdviser *adviser, const PfFights *fights, size_t index, double rate);

bool pf_adviser_save_player(const PfAdviser *adviser, const char *path, GError **error);

/** "the party and the group lie", from PF_ENCOUNTER_OUTSIDE_ flags. */
char *pf_outside_text(unsigned flags);

/** "2 brute + 1 sniper". */
char *pf_group_text(const PfEncounterModel *model, const uint16_t *group);

/** From type to count. */
json_t *pf_group_json(const PfEncounterModel *model, const uint16_t *group);

/** To four decimals, which is more than an estimate knows. */
json_t *pf_json_difficulty(double value);
