#include "models/models.h"

#include "models/arena/arena.h"
#include "models/combat/combat.h"
#include "models/dungeon/model.h"
#include "models/explore/explore.h"
#include "models/logs/logs.h"

const PfModel *const pf_builtin_models[] = {
    &pf_combat_model, &pf_explore_model, &pf_dungeon_model, &pf_arena_model, &pf_logs_model, NULL,
};
