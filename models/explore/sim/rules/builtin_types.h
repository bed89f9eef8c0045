/* PathOS's entity types, doors and links. Every type of a user's own is like one of these. */
#pragma once

#include "models/explore/sim/rules/motives.h"
#include "models/explore/sim/rules/range.h"
#include "models/level/sim/level.h"

typedef enum {
    PF_TYPE_NONE,
    PF_TYPE_OPTIONAL_GOAL,
    PF_TYPE_MANDATORY_GOAL,
    PF_TYPE_FINAL_GOAL,
    PF_TYPE_COLLECTIBLE,
    PF_TYPE_HEALTH_LOW,
    PF_TYPE_HEALTH_MEDIUM,
    PF_TYPE_HEALTH_HIGH,
    PF_TYPE_ENEMY_LOW,
    PF_TYPE_ENEMY_MEDIUM,
    PF_TYPE_ENEMY_HIGH,
    PF_TYPE_BOSS,
    PF_TYPE_HAZARD,
    PF_TYPE_POI,
    PF_TYPE_NPC,
    PF_TYPE_DOOR,
    PF_TYPE_LINK,
    PF_N_BUILTIN_TYPES,
} PfExploreBaseType;

typedef struct {
    PfLevelType level;     /* The first alias is PathOS's token. */
    PfExploreRange effect; /* Its damage or its healing. */
    double weights[PF_N_MOTIVES];
} PfExploreBuiltinType;

extern const PfExploreBuiltinType pf_builtin_types[PF_N_BUILTIN_TYPES];

/** The properties of entities that explore and its campaigns read. */
#define PF_EXPLORE_PROPERTIES                                                                  \
    "radius damage healing poison poison_time speed patrol_radius chase gives costs requires " \
    "difficulty group troop monsters encounter_steps encounter_weight encounter_regions"

static inline bool pf_is_enemy(PfExploreBaseType type)
{
    return type >= PF_TYPE_ENEMY_LOW && type <= PF_TYPE_BOSS;
}

static inline bool pf_is_danger(PfExploreBaseType type)
{
    return type >= PF_TYPE_ENEMY_LOW && type <= PF_TYPE_HAZARD;
}
