/* A top-down deathmatch between bots that play like people. See docs/arena.md. */
#pragma once

#include "common/model/model.h"
#include "models/arena/sim/match/match.h"

extern const PfModel pf_arena_model;

const PfArenaLevel *pf_arena_level(const void *scenario);

/** The match of a bound scratch whose scenario is prepared, for playing it tick by tick. */
PfArenaMatch *pf_arena_match(void *scratch);
