/*
 * A unit's stats. Most are stored numbers. NAN marks one that must be worked out: it has dice,
 * looks at the fight, or depends on a stat that a status has changed since it was last read.
 */
#pragma once

#include "models/combat/sim/engine/context.h"

/** Stores the value too, unless it varies. @cause may be NULL. */
double pf_work_out_stat(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                        int32_t stat);

static inline double pf_stat(PfCombatFight *fight, PfCombatUnit *unit, int32_t stat)
{
    const double value = unit->stats.values[stat];
    return G_LIKELY(!isnan(value)) ? value : pf_work_out_stat(fight, NULL, unit, stat);
}

static inline double pf_stat_in(PfCombatContext *context, PfCombatUnit *unit, int32_t stat)
{
    const double value = unit->stats.values[stat];
    return G_LIKELY(!isnan(value)) ? value : pf_work_out_stat(context->fight, context, unit, stat);
}

/** Stands for the unit's profile and those of its statuses that change any of @stats. */
static inline uint64_t pf_stamp_of(const PfCombatUnit *unit, uint64_t stats)
{
    uint64_t stamp = unit->stats.profile->stats.stamp;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        if (status->feature->changed & stats)
            stamp = pf_hash_pair(stamp + (uint32_t)status->stacks, (uintptr_t)status->feature);
    return stamp;
}

/** With dice at their mean. */
double pf_mean_stat(PfCombatFight *fight, PfCombatUnit *unit, int32_t stat);

/** The HP with which @unit starts: its stat, less a hero's earlier wounds. */
int32_t pf_starting_hp(PfCombatFight *fight, PfCombatUnit *unit);

/** The wind-up and the period of @unit at an attack speed of 1. */
void pf_attack_times(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTime *windup,
                     PfCombatTime *period);

/** Works out the blows, the reach and the pace of @unit from its values. */
void pf_derive_stats(PfCombatFight *fight, PfCombatUnit *unit);

/** Brings the stats of @unit up to date after a status of the feature @cause has come or gone. */
void pf_refresh_stats(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatFeature *cause);
