#include "models/combat/sim/engine/health.h"

#include "models/combat/sim/engine/field.h"

void pf_kill(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim)
{
    source->is.dealt += victim->max_hp; /* Overkill does not count. */
    victim->is.taken += victim->max_hp;
    victim->max_hp = 0;
    PF_NARRATE(fight, "death", victim, source, 0, "{actor} dies");
    pf_leave_field(fight, victim);
}

bool pf_connects(PfCombatFight *fight, const PfCombatUnit *source, const PfCombatUnit *victim)
{
    if (!pf_fight_chance(fight, source->stats.kind->hit_chance)) {
        PF_NARRATE(fight, "miss", source, victim, 0, "{actor} misses {target}");
        return false;
    }
    if (pf_fight_chance(fight, victim->stats.kind->dodge_chance)) {
        PF_NARRATE(fight, "dodge", victim, source, 0, "{actor} dodges {target}");
        return false;
    }
    return true;
}

void pf_deal_damage(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim, double points,
                    int32_t damage_type, bool direct)
{
    points = MAX(points, 0) * pf_modifiers(source)->damage_dealt;
    if (!fight->tables.rich_damage) {
        pf_hurt(fight, source, victim,
                pf_whole_points(points * pf_modifiers(victim)->damage_taken));
        return;
    }

    if (direct && pf_fight_chance(fight, source->stats.kind->crit_chance)) {
        PF_NARRATE(fight, "critical", source, victim, 0, "{actor} lands a critical hit");
        points *= source->stats.kind->crit_multiplier;
    }
    if (direct)
        points -= MAX(victim->stats.kind->armour + pf_modifiers(victim)->armour, 0);
    const int32_t type = damage_type != 0 ? damage_type : source->stats.kind->damage_type;
    points = MAX(points, 0) * (1 - victim->stats.kind->resist[type]) *
             pf_modifiers(victim)->damage_taken;
    const int32_t whole = pf_whole_points(points);
    pf_hurt(fight, source, victim,
            victim->is.n_statuses > 0 ? pf_pass_shields(fight, victim, whole) : whole);
}

void pf_land_modified_attack(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim)
{
    const PfCombatAmount *attack = &source->stats.kind->attack;
    if (!fight->tables.rich_damage)
        pf_hurt(
            fight, source, victim,
            pf_whole_points((attack->flat + attack->gained) * pf_modifiers(source)->damage_dealt *
                            pf_modifiers(victim)->damage_taken));
    else if (pf_connects(fight, source, victim))
        pf_deal_damage(fight, source, victim, pf_roll(fight, attack), 0, true);
}

void pf_heal(PfCombatFight *fight, const PfCombatUnit *source, PfCombatUnit *patient, double points)
{
    if (source == patient)
        points *= patient->stats.kind->self_healing;
    const int32_t gain = MIN(pf_whole_points(MAX(points, 0)), patient->max_hp - patient->hp);
    if (gain == 0)
        return;
    PF_NARRATE(fight, "heal", source, patient, gain, "{actor} heals {target} for {amount}");
    patient->hp += gain;
    if (fight->now < patient->is.asleep_until)
        pf_wake(fight, patient);
}

double pf_mana(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    const PfCombatTime elapsed = fight->now - unit->reserves->mana_time;
    const double regained = unit->stats.kind->mana_regen * elapsed / PF_SECOND;
    return unit->stats.kind->mana - MAX(unit->reserves->mana_spent - regained, 0);
}

void pf_add_mana(const PfCombatFight *fight, PfCombatUnit *unit, double points)
{
    const double mana = pf_mana(fight, unit) + points;
    unit->reserves->mana_spent = unit->stats.kind->mana - CLAMP(mana, 0, unit->stats.kind->mana);
    unit->reserves->mana_time = fight->now;
}
