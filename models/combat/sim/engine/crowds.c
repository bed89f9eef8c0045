#include "models/combat/sim/engine/crowds.h"

#include "models/combat/sim/engine/agenda.h"
#include "models/combat/sim/engine/distances.h"
#include "models/combat/sim/engine/paths.h"

/** Even with no news a unit looks again now and then, for a gap on the far side of the crowd. */
enum { LONGEST_WAIT = 5 * PF_RETRY_TIME };

enum { AS_NEIGHBOUR = 1, AS_GOAL = 2 };

static const int32_t around[] = {-PF_GRID_STRIDE,
                                 -1,
                                 1,
                                 PF_GRID_STRIDE,
                                 -PF_GRID_STRIDE - 1,
                                 -PF_GRID_STRIDE + 1,
                                 PF_GRID_STRIDE - 1,
                                 PF_GRID_STRIDE + 1};

const PfCombatHeading *pf_press_on(PfCombatFight *fight, const PfCombatUnit *unit)
{
    const uint8_t *blocked = &fight->blocked[unit->cell];
    const uint16_t *field = pf_distances_to(fight->distances, unit->is.goal) + unit->cell;
    const PfCombatHeading *best = NULL;
    int32_t least = field[0];
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++) {
        if (blocked[around[i]] || field[around[i]] >= least)
            continue;
        const PfCombatHeading *heading = pf_heading(fight, 0, around[i]);
        if (!blocked[heading->beside[0]] && !blocked[heading->beside[1]]) {
            least = field[around[i]];
            best = heading;
        }
    }
    return best;
}

static void watch(PfCombatFight *fight, const PfCombatUnit *unit)
{
    fight->waiting_at[unit->cell] = (uint16_t)(unit - fight->units);
    fight->watched[unit->awaited_cell] |= AS_GOAL;
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++)
        fight->watched[unit->cell + around[i]] |= AS_NEIGHBOUR;
}

/** Whether @unit, deciding again, could do anything but go for the same target. */
static bool may_change_its_mind(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    const PfCombatBehaviour *behaviour = unit->stats.behaviour;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        if (status->source == unit) /* It loses that once it is stuck. */
            return true;
    if (unit->is.n_forcings > 0)
        return behaviour->rules != 0 ||
               unit->forcings[unit->is.n_forcings - 1].until < fight->now + LONGEST_WAIT;
    return behaviour->rules != 0 ||
           (behaviour->aim != PF_AIM_NEAREST && unit->is.target != unit->is.kept);
}

PfCombatTime pf_start_waiting(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatUnit *target = unit->is.target;
    if (unit->detour != PF_QUEUING || target == NULL || target->is.velocity != 0 ||
        may_change_its_mind(fight, unit))
        return PF_RETRY_TIME;
    unit->awaited_cell = target->cell;
    watch(fight, unit);
    return LONGEST_WAIT;
}

static inline bool waits_long(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    return unit->is.retry_at > fight->now + PF_RETRY_TIME && unit->alive &&
           pf_key_time(*unit->key) == unit->is.retry_at && unit->phase == PF_PHASE_FREE;
}

void pf_wake(const PfCombatFight *fight, PfCombatUnit *unit)
{
    if (!waits_long(fight, unit))
        return;
    unit->is.retry_at -= (unit->is.retry_at - fight->now - 1) / PF_RETRY_TIME * PF_RETRY_TIME;
    pf_schedule(unit, PF_PHASE_FREE, unit->is.retry_at);
}

void pf_wake_watchers(PfCombatFight *fight, PfCombatTile cell)
{
    for (size_t i = 0; i < G_N_ELEMENTS(around); i++) {
        const int32_t index = fight->waiting_at[cell + around[i]];
        if (index < fight->n_units && fight->units[index].cell == cell + around[i])
            pf_wake(fight, &fight->units[index]);
    }
    for (int32_t i = 0; (fight->watched[cell] & AS_GOAL) && i < fight->n_units; i++)
        if (fight->units[i].awaited_cell == cell)
            pf_wake(fight, &fight->units[i]);
    fight->watched[cell] = 0;
}

void pf_restore_watches(PfCombatFight *fight)
{
    for (int32_t i = 0; i < fight->n_units; i++)
        if (waits_long(fight, &fight->units[i]))
            watch(fight, &fight->units[i]);
}
