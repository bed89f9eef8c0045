/* The axes that the combat model makes up itself. Their scenario is a PfCombatGame. */
#pragma once

#include "models/combat/sim/game.h"

bool pf_expand_parties(const void *scenario, const double *values, const PfNode *spec,
                       PfCases *cases, GError **error);
bool pf_expand_enemies(const void *scenario, const double *values, const PfNode *spec,
                       PfCases *cases, GError **error);

bool pf_expand_teams(const void *scenario, const double *values, const PfNode *spec, PfCases *cases,
                     GError **error);
bool pf_expand_rivals(const void *scenario, const double *values, const PfNode *spec,
                      PfCases *cases, GError **error);
bool pf_expand_loadouts(const void *scenario, const double *values, const PfNode *spec,
                        PfCases *cases, GError **error);

/** The form of `enemies` that has the key `each`. */
bool pf_expand_each_monster(const PfCombatGame *game, const PfNode *spec, PfCases *cases,
                            GError **error);

/** The ways to choose @size of @count things. */
double pf_count_choices(int32_t count, int32_t size);

/** Reads whole numbers as a list or a range, refusing repeats. NULL stands for @usual alone. */
GArray *pf_read_whole_numbers(const PfNode *node, int32_t min, int32_t max, int32_t usual,
                              GError **error);

/** Refuses an axis of @length cases if that is too long. */
bool pf_check_axis_length(double length, PfPlace place, GError **error);

bool pf_expand_troops(const void *scenario, const double *values, const PfNode *spec,
                      PfCases *cases, GError **error);
