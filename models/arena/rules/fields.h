/* The arena's parameters, in groups, with the member that each one fills. */
#pragma once

#include "common/model/parameter.h"

/** A NUMBER fills a float, and any other kind an int. */
typedef struct {
    size_t offset;
    PfParameterSpec spec;
} PfArenaField;

/* Each table ends with a field that has no path. */
extern const PfArenaField pf_arena_match_fields[];   /* Of PfArenaSettings. */
extern const PfArenaField pf_arena_supply_fields[];  /* Of PfSupplyRule. */
extern const PfArenaField pf_arena_weapon_fields[];  /* Of PfWeapon. */
extern const PfArenaField pf_arena_state_fields[];   /* Of PfBotStateRule. */
extern const PfArenaField pf_arena_ability_fields[]; /* Of PfBotAbilities. */
extern const PfArenaField pf_arena_profile_fields[]; /* Of PfBotProfile. */
