#include "models/combat/sim/outcome.h"

static inline void judge_side(const PfCombatSide *side, PfCombatOutcome *outcome)
{
    double difficulty = 0, hp_lost = 0;
    for (const PfCombatUnit *unit = side->first; unit < side->end; unit++) {
        const double start = unit->start_hp;
        difficulty +=
            1 - MIN(unit->stats.has_two_layers ? unit->max_hp : unit->hp, unit->start_hp) / start;
        hp_lost += 1 - MIN(unit->hp, unit->start_hp) / start;
    }
    outcome->difficulty = difficulty;
    outcome->hp_lost = hp_lost;
}

static double hp_left(const PfCombatSide *side)
{
    int64_t left = 0, full = 0;
    for (const PfCombatUnit *unit = side->first; unit < side->end; unit++) {
        left += unit->hp + (unit->stats.has_two_layers ? unit->max_hp : 0);
        full += (int64_t)unit->start_hp * (1 + unit->stats.has_two_layers);
    }
    return left < full ? (double)left / (double)full : full > 0;
}

void pf_judge(const PfCombatFight *fight, PfCombatOutcome *outcome)
{
    const PfCombatTables *tables = fight->tables;
    const PfCombatSide *own = fight->is_swapped ? &fight->monsters : &fight->heroes;
    const PfCombatSide *other = fight->is_swapped ? &fight->heroes : &fight->monsters;
    outcome->won = fight->end == (fight->is_swapped ? PF_FIGHT_LOST : PF_FIGHT_WON);
    outcome->timed_out = fight->end == PF_FIGHT_TIMED_OUT;
    outcome->wiped = !outcome->won && !outcome->timed_out;
    outcome->fights_won += outcome->won;
    outcome->duration += tables->takes_turns ? fight->turn.round : (double)fight->now / PF_SECOND;
    outcome->enemy_hp_left = outcome->won ? 0 : hp_left(other);
    judge_side(own, outcome);
    if (fight->is_match) {
        outcome->difficulty /= (double)(own->end - own->first);
        outcome->hp_lost /= (double)(own->end - own->first);
    }
    const PfCombatUnit *unit = own->first;
    for (int32_t hero = 0; hero < tables->n_heroes; hero++) {
        if (!tables->heroes[hero].in_party || fight->is_match) {
            outcome->heroes[hero].fought = false;
            continue;
        }
        outcome->heroes[hero] = (PfCombatHeroOutcome){
            true,          unit->is.has_fallen || unit->max_hp == 0, unit->start_hp,
            unit->hp,      outcome->wiped ? 0 : unit->max_hp,        unit->is.dealt,
            unit->is.taken};
        unit++;
    }
}
