/* What units can tell about each other: tests, and picking one among several. */
#pragma once

#include "models/combat/sim/engine/geometry.h"

/** A unit that is deciding, with its target and the skill that it weighs, if it has them yet. */
typedef struct {
    PfCombatFight *fight;
    PfCombatUnit *unit, *target;
    const PfCombatSkill *skill;
} PfCombatDecider;

/** Whether @subject passes all of @tests. */
bool pf_passes(const PfCombatDecider *view, PfCombatSpan tests, PfCombatUnit *subject);

/** Returns NULL if nobody fits. */
PfCombatUnit *pf_select(const PfCombatDecider *view, const PfCombatSelector *selector);

/** Lists those of a group, as @unit sees it, and returns how many they are. */
int32_t pf_list_units(PfCombatFight *fight, const PfCombatUnit *unit, PfCombatScope group,
                      PfCombatUnit **listed);

static inline double pf_hp_share(const PfCombatUnit *unit)
{
    return (double)unit->hp / MAX(unit->max_hp, 1);
}

static inline PfCombatUnit *pf_with_lowest_hp(PfCombatUnit *const *units, int32_t count)
{
    PfCombatUnit *best = units[0];
    for (int32_t i = 1; i < count; i++)
        best = units[i]->hp < best->hp ? units[i] : best;
    return best;
}

/** The most common selection by far. Some enemy is alive. */
static inline PfCombatUnit *pf_nearest_enemy(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    PfCombatUnit *const *other = unit->enemies->alive, *const *end = other + unit->enemies->n_alive;
    PfCombatUnit *nearest = *other;
    if (other + 1 == end)
        return nearest;
    const PfCombatPoint here = pf_position(unit, fight->now);
    int64_t least = pf_point_square(pf_position(*other++, fight->now) - here);
    do {
        const int64_t distance = pf_point_square(pf_position(*other, fight->now) - here);
        if (distance < least) {
            least = distance;
            nearest = *other;
        }
    } while (++other < end);
    return nearest;
}

/** Whether the unit has found no way to its target for longer than the rules allow. */
static inline bool pf_is_stuck(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    return unit->is.retry_at == fight->now && fight->now > 0 &&
           fight->now - unit->blocked_since > fight->tables->options.stuck_after;
}
