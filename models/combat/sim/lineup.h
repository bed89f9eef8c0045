/* Who takes part in a fight, and where each starts. */
#pragma once

#include "models/combat/sim/battle.h"

typedef struct {
    const PfCombatGame *game;
    PfCombatFight *fight;
    bool is_settled[PF_COMBAT_MAX_KINDS]; /* The kind's profile is up to date. */
    uint16_t tiles_taken[PF_COMBAT_MAX_ZONES];
} PfCombatUnits;

/** The profiles of @kinds, settled. */
const PfCombatProfile *pf_profiles_of(PfCombatUnits *units, PfCombatSpan kinds);

/** Of a hero, or of a type of monster; see pf_game_unit_name. */
static inline PfCombatSpan pf_kinds_of_unit(const PfCombatTables *tables, uint32_t unit)
{
    return (int32_t)unit < tables->n_heroes ? (PfCombatSpan){(int32_t)unit, 1}
                                            : tables->types[(int32_t)unit - tables->n_heroes];
}

/** Whether the tables put any unit into a team. */
bool pf_has_team(const PfCombatTables *tables, int side);

/** The party against the job's enemies or, unless that is NULL, against a day's @step. */
bool pf_line_up(PfCombatUnits *units, const PfCombatStep *step, PfCombatLineup *lineup,
                GError **error);

/** The team against its rivals; if @swapped, with the rivals as the first side. */
bool pf_line_up_match(PfCombatUnits *units, bool swapped, PfCombatLineup *lineup, GError **error);
