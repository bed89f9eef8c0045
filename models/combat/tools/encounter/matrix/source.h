/* A matrix as the encounter commands see it: its game, and what varies between its fights. */
#pragma once

#include "analysis/selection.h"
#include "client/playback.h"
#include "common/input/sheet.h"
#include "models/combat/sim/battle.h"

typedef struct {
    char *path;
    char *rules; /* As the job names them. */

    /* A result has these. */
    PfResult *result;
    PfPlayback *playback;
    PfSelection *selection;

    /* Thesis Quest's own Matrix.txt has these instead. */
    PfSheet *sheet;
    PfInputs *inputs;
    PfScenario *own_scenario;

    const PfScenario *scenario;
    const PfCombatGame *game;
    size_t n_parameters;
    double *base;   /* The parameters where a question says nothing: the job's own. */
    double *values; /* Those, after --set. */

    GArray *settings; /* Of int: the parameters that vary, other than party, group and player. */
    GArray *styles;   /* Of int: the choices of `player` that occur, the job's own first. */
    int player;       /* That parameter, or -1. */

    PfCombatBattle *battle; /* For working out heroes' numbers. */
    double *bound;          /* The values that it last saw. */
    uint32_t *changed;
    bool *shapes_a_side; /* By parameter: it is seen in the group, or in a hero's HP and attack. */
} PfEncounterMatrixSource;

/** Opens a combat result, narrowed by the conditions in @where, or a Matrix.txt. */
PfEncounterMatrixSource *pf_source_open(const char *path, char *const *where, GError **error);

void pf_source_free(PfEncounterMatrixSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfEncounterMatrixSource, pf_source_free)

/** The values of @cell. Refuses a cell that is played by other rules than the rest. */
const double *pf_source_cell(PfEncounterMatrixSource *source, size_t cell, GError **error);

/** Finds a number, flag or choice; returns -1 if it refuses. */
int pf_source_parameter(const PfEncounterMatrixSource *source, const char *path, PfPlace place,
                        GError **error);

/** Refuses a question's @value if the matrix cannot know its effect. */
bool pf_source_check(const PfEncounterMatrixSource *source, int parameter, double value,
                     PfPlace place, GError **error);

/** Applies the NULL-terminated "PATH=VALUE" @sets to source->values. */
bool pf_source_set(PfEncounterMatrixSource *source, char *const *sets, GError **error);

/** Has source->battle take @values. */
void pf_source_bind(PfEncounterMatrixSource *source, const double *values);

/** The position among source->styles of the player in @values; 0 if the matrix lacks it. */
uint32_t pf_source_style(const PfEncounterMatrixSource *source, const double *values);

const char *pf_source_style_name(const PfEncounterMatrixSource *source, size_t style);
