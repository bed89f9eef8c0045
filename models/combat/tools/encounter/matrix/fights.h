/* A list of fights in the library's terms: a matrix's cells, a player's record, or questions. */
#pragma once

#include "models/combat/tools/encounter/matrix/source.h"

#include <playfarm/encounter.h>

typedef struct {
    float strength, rating; /* By the game's formulas. */
    float difficulty;       /* NaN if it is not known. */
    uint32_t style;
    size_t origin; /* Its cell, or its line in a table. */
} PfEncounterFightFacts;

typedef struct {
    size_t length;
    uint32_t n_heroes, n_types, n_settings;
    GArray *facts, *heroes, *groups, *settings;
    GPtrArray *names; /* Empty, unless a table names its rows. */
} PfEncounterFights;

PfEncounterFights *pf_fights_new(const PfEncounterMatrixSource *source);
void pf_fights_free(PfEncounterFights *fights);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEncounterFights, pf_fights_free)

/** Appends the fight that the parameters @values describe. */
void pf_fights_add(PfEncounterFights *fights, PfEncounterMatrixSource *source, const double *values,
                   double difficulty, size_t origin);

/** The matrix's finished fights; an even sample of about @at_most, if there are more. */
PfEncounterFights *pf_fights_of_matrix(PfEncounterMatrixSource *source, size_t at_most,
                                       GError **error);

/** As many of a matrix's fights as are worth fitting to, and fit in memory. */
PfEncounterFights *pf_fights_to_fit(PfEncounterMatrixSource *source, GError **error);

/** The one fight that --set describes. Refuses an empty party. */
PfEncounterFights *pf_fights_of_settings(PfEncounterMatrixSource *source, GError **error);

/** A fight that cannot be won in time is as hard as one that is lost, however little it hurts. */
static inline double pf_difficulty_with_timeouts(double difficulty, double timeout, uint32_t heroes)
{
    return difficulty + timeout * (heroes - difficulty);
}

static inline PfEncounterFightFacts *pf_fight_facts(const PfEncounterFights *fights, size_t index)
{
    return &g_array_index(fights->facts, PfEncounterFightFacts, index);
}

static inline uint16_t *pf_fight_group(const PfEncounterFights *fights, size_t index)
{
    return &g_array_index(fights->groups, uint16_t, index * fights->n_types);
}

PfEncounterParty pf_fight_party(const PfEncounterFights *fights, size_t index);
uint32_t pf_fight_party_size(const PfEncounterFights *fights, size_t index);
uint32_t pf_group_size(const uint16_t *group, size_t n_types);
