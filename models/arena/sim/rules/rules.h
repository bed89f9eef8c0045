/* Declares the arena's parameters, and turns a cell's values into settings. */
#pragma once

#include "common/model/binder.h"
#include "models/arena/sim/rules/settings.h"

typedef struct {
    int n_players, start_weapon;
    GPtrArray *weapons; /* Their names, NULL-terminated. */
    PfBinder *binder;   /* Of PfArenaSettings. */
} PfArenaRules;

/** @rules starts zeroed, and needs clearing even after a failure. */
bool pf_arena_rules_read(PfArenaRules *rules, PfSetup *setup, GError **error);
void pf_arena_rules_clear(PfArenaRules *rules);

/** Refuses values that cannot go together. */
bool pf_arena_rules_bind(const PfArenaRules *rules, const double *values, PfArenaSettings *settings,
                         GError **error);
