/* The arena's measures, and where each lies in a run's values. */
#pragma once

#include "common/model/description.h"
#include "models/arena/sim/world/arena_level.h"
#include "models/level/sim/grid.h"

typedef enum {
    PF_AM_TIME,
    PF_AM_TIMEOUT,
    PF_AM_DRAW,
    PF_AM_CROWDING,
    PF_AM_WIN,
    PF_AM_LEAD,
    PF_AM_FRAGS,
    PF_AM_DEATHS,
    PF_AM_SUICIDES,
    PF_AM_ACCURACY,
    PF_AM_DAMAGE,
    PF_AM_THREAT,
    PF_AM_CHOICE_ENTROPY,
    PF_AM_POOR_CHOICES,
    PF_AM_MULTITASKING,
    PF_AM_WEAPON_TIME,
    PF_AM_WEAPON_SHOTS,
    PF_AM_WEAPON_DAMAGE,
    PF_AM_WEAPON_KILLS,
    PF_AM_WEAPON_KILL_SHARE,
    PF_AM_SPAWN_LIVES,
    PF_AM_EARLY_DEATHS,
    PF_AM_EARLY_DEATH_SHARE,
    PF_AM_SPAWN_EDGE,
    PF_AM_SPAWN_WIN,
    PF_AM_STATE_TIME,
    PF_AM_GROUP_TIME,
    PF_AM_TRANSITIONS,
    PF_AM_THREAT_TIME,
    PF_AM_STATE_CHANGES,
    PF_AM_CHANGE_RATE,
    PF_AM_TAKEN, /* Declared only if the level has pick-ups. */
    PF_AM_N_VALUED,
} PfArenaMeasure;

typedef enum {
    PF_AM_HEAT,
    PF_AM_KILL_MAP,
    PF_AM_DEATH_MAP,
    PF_AM_THREAT_MAP,
    PF_AM_N_GRIDS
} PfArenaGrid;

typedef enum {
    PF_BOT_GROUP_COMBAT,
    PF_BOT_GROUP_HEALTH_IN_COMBAT,
    PF_BOT_GROUP_HEALTH,
    PF_BOT_GROUP_WEAPONS,
    PF_BOT_GROUP_UNCERTAINTY,
    PF_BOT_GROUP_UNDESIRABLE,
    PF_BOT_N_GROUPS,
} PfArenaBotGroup;

enum { PF_N_THREAT_LEVELS = 3 };

typedef struct {
    uint32_t offsets[PF_AM_N_VALUED];
    size_t sizes[PF_AM_N_VALUED], n_values;
    PfSquares grid;
} PfArenaMeasures;

bool pf_arena_measures_declare(PfArenaMeasures *measures, const PfArenaRules *rules,
                               const PfArenaLevel *arena, PfSetup *setup, GError **error);

/** How far the matches of a cell can stray, which their intervals allow for. */
void pf_arena_measures_bound(const PfArenaMeasures *measures, const PfArenaSettings *settings,
                             const PfArenaLevel *arena, PfBounds *bounds);
