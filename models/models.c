#include "models/models.h"

#include "models/arena/sim/arena.h"
#include "models/combat/sim/combat.h"
#include "models/dungeon/sim/model.h"
#include "models/explore/sim/explore.h"
#include "models/logs/sim/logs.h"

const PfModel *const pf_builtin_models[] = {
    &pf_combat_model, &pf_explore_model, &pf_dungeon_model, &pf_arena_model, &pf_logs_model, NULL,
};
