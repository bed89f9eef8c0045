#include "models/combat/sim/players/outlook.h"

#include "models/combat/sim/engine/conditions.h"

void pf_outlook_open(PfCombatOutlook *outlook)
{
    PfCombatFight *fight = outlook->fight;
    uint64_t seen = (uint64_t)fight->now;
    for (int32_t i = 0; i < fight->n_units; i++)
        seen = seen * 1000003 + (uint64_t)fight->units[i].hp;
    outlook->seed = pf_hash_pair(seen, (uint64_t)(fight->asking - fight->units));
    outlook->trace = g_steal_pointer(&fight->trace);
    outlook->tally = g_steal_pointer(&fight->tally);
    pf_combat_snapshot_take(outlook->present, fight);
}

void pf_outlook_close(PfCombatOutlook *outlook)
{
    PfCombatFight *fight = outlook->fight;
    pf_outlook_rewind(outlook);
    fight->trace = outlook->trace;
    fight->tally = outlook->tally;
    if (fight->fault != NULL) /* A mistake in the rules is one wherever it comes to light. */
        pf_fight_finish(fight, PF_FIGHT_FAILED);
}

/** A unit fights as well hurt as whole, so its last HP are worth more than its first. */
static double worth_of(const PfCombatUnit *unit)
{
    if (!unit->alive)
        return unit->wave != 0 ? 1 : unit->is.down * 0.1;
    const double layers = 1 + unit->stats.has_two_layers;
    const double life = (unit->hp + (layers - 1) * unit->max_hp) / (layers * unit->start_hp);
    const double share = MIN(life, 1);
    return (0.3 + share * (1 - 0.3 * share)) * (unit->stats.flags & PF_FORBIDS_ACTING ? 0.85 : 1);
}

double pf_standing(const PfCombatFight *fight, const PfCombatSide *side)
{
    double left[2] = {0}, whole[2] = {0};
    for (const PfCombatUnit *unit = fight->units; unit < fight->units + fight->n_units; unit++) {
        const double size = sqrt(unit->start_hp);
        left[unit->allies == side] += size * worth_of(unit);
        whole[unit->allies == side] += unit < fight->monsters.end ? size : 0;
    }
    const double lead = left[1] / whole[1] - left[0] / whole[0];
    return CLAMP(lead, -1, 1);
}
