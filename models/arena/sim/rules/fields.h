/* The arena's parameters, in groups, with the member that each one fills. */
#pragma once

#include "common/model/binder.h"

/* Each table ends with a field that has no path. */
extern const PfParameterField pf_arena_match_fields[];   /* Of PfArenaSettings. */
extern const PfParameterField pf_arena_supply_fields[];  /* Of PfArenaSupplyRule. */
extern const PfParameterField pf_arena_weapon_fields[];  /* Of PfArenaWeapon. */
extern const PfParameterField pf_arena_state_fields[];   /* Of PfArenaBotStateRule. */
extern const PfParameterField pf_arena_ability_fields[]; /* Of PfArenaBotAbilities. */
extern const PfParameterField pf_arena_profile_fields[]; /* Of PfArenaBotProfile. */
