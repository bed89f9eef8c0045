#include "models/explore/sim/rules/builtin_types.h"

/* Curiosity, achievement, completion, aggression, adrenaline, caution, efficiency. */
/* clang-format off */
#define PRIZE    {0,   0.5, 0.5, 0,   0,   0,    0}
#define GOAL     {0.1, 0.2, 0.2, 0,   0,   0,    0.5}
#define HEALTH   {0,   0,   0,   0.1, 0.1, 0.8,  0}
#define ENEMY    {0.1, 0,   0.2, 1,   0.7, -1,   0}
#define HAZARD   {0.1, 0,   0.1, 0.3, 1,   -0.5, 0}
#define LANDMARK {0.9, 0,   0.1, 0,   0,   0,    0}
#define DOOR     {0.5, 0.1, 0.2, 0,   0,   0,    0.2}

const PfExploreBuiltinType pf_builtin_types[PF_N_BUILTIN_TYPES] = {
    {{"none", "ET_NONE", PF_ROLE_OTHER}, {0, 0}, {0}},
    {{"optional_goal", "ET_GOAL_OPTIONAL", PF_ROLE_GOAL}, {0, 0}, PRIZE},
    {{"mandatory_goal", "ET_GOAL_MANDATORY", PF_ROLE_GOAL}, {0, 0}, GOAL},
    {{"final_goal", "ET_GOAL_COMPLETION goal exit", PF_ROLE_GOAL}, {0, 0}, GOAL},
    {{"collectible", "ET_RESOURCE_ACHIEVEMENT", PF_ROLE_ITEM}, {0, 0}, PRIZE},
    {{"health_low", "ET_RESOURCE_PRESERVATION_LOW ET_RESOURCE_PRESERVATION health",
      PF_ROLE_HEALTH}, {10, 30}, HEALTH},
    {{"health_medium", "ET_RESOURCE_PRESERVATION_MED", PF_ROLE_HEALTH}, {30, 60}, HEALTH},
    {{"health_high", "ET_RESOURCE_PRESERVATION_HIGH", PF_ROLE_HEALTH}, {70, 100}, HEALTH},
    {{"enemy_low", "ET_HAZARD_ENEMY_LOW ET_HAZARD_ENEMY enemy", PF_ROLE_ENEMY}, {10, 30}, ENEMY},
    {{"enemy_medium", "ET_HAZARD_ENEMY_MED", PF_ROLE_ENEMY}, {30, 50}, ENEMY},
    {{"enemy_high", "ET_HAZARD_ENEMY_HIGH", PF_ROLE_ENEMY}, {50, 70}, ENEMY},
    {{"boss", "ET_HAZARD_ENEMY_BOSS", PF_ROLE_ENEMY}, {70, 100}, ENEMY},
    {{"hazard", "ET_HAZARD_ENVIRONMENT", PF_ROLE_HAZARD}, {10, 20}, HAZARD},
    {{"poi", "ET_POI landmark", PF_ROLE_LANDMARK}, {0, 0}, LANDMARK},
    {{"npc", "ET_POI_NPC", PF_ROLE_LANDMARK}, {0, 0}, LANDMARK},
    {{"door", NULL, PF_ROLE_DOOR}, {0, 0}, DOOR},
    {{"link", PF_LINK_ALIASES, PF_ROLE_LINK}, {0, 0}, {0}},
};
/* clang-format on */
