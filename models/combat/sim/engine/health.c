#include "models/combat/sim/engine/health.h"

#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/triggers.h"

void pf_kill_plainly(PfCombatFight *fight, PfCombatUnit *source, PfCombatUnit *victim)
{
    source->is.dealt += victim->max_hp; /* Overkill does not count. */
    victim->is.taken += victim->max_hp;
    victim->max_hp = 0;
    PF_NARRATE(fight, "death", victim, source, 0, "{actor} dies");
    pf_leave_field(fight, victim);
    if (victim->is.statuses != NULL)
        pf_end_statuses(fight, victim);
    if (victim->allies->n_alive == 0 || fight->n_waiting > 0)
        pf_review_field(fight);
}

static void tally_fall(const PfCombatFight *fight, const PfCombatUnit *killer,
                       const PfCombatUnit *victim)
{
    const PfCombatSide *second = fight->is_swapped ? &fight->heroes : &fight->monsters;
    const int32_t type = killer->stats.profile->kind->type;
    if (type >= 0 && killer->allies == second && victim->allies != second)
        fight->tally->kills[type]++;
}

/** Its triggers may raise it or summon others, so the fight is not judged until they are done. */
static void die(PfCombatContext *context, PfCombatUnit *killer, PfCombatUnit *victim)
{
    PfCombatFight *fight = context->fight;
    victim->is.down = false;
    victim->hp = victim->max_hp = 0;
    PF_NARRATE(fight, "death", victim, killer, 0, "{actor} dies");
    pf_trigger(fight, context, PF_ON_DEATH, victim, killer, 0);
    pf_trigger_allies(fight, context, PF_ON_ALLY_DEATH, victim, killer);
    if (!victim->alive)
        pf_end_statuses(fight, victim);
}

static void go_down(PfCombatContext *context, PfCombatUnit *killer, PfCombatUnit *victim)
{
    PfCombatFight *fight = context->fight;
    const PfCombatFeature *down = &fight->tables->features[victim->stats.profile->kind->down];
    PF_NARRATE(fight, "down", victim, killer, 0, "{actor} goes down");
    pf_end_statuses(fight, victim);
    victim->is.down = true;
    pf_status_apply(context, down, victim, -1, 1, 0);
}

static void fall(PfCombatContext *context, PfCombatUnit *killer, PfCombatUnit *victim,
                 bool may_go_down)
{
    PfCombatFight *fight = context->fight;
    const bool stood = victim->alive;
    fight->n_dying++;
    victim->is.has_fallen = true;
    if (stood) {
        pf_leave_field(fight, victim);
        if (G_UNLIKELY(fight->tally != NULL))
            tally_fall(fight, killer, victim);
    }
    (may_go_down && victim->stats.profile->kind->down != 0 ? go_down : die)(context, killer,
                                                                            victim);
    if (stood && killer->allies != victim->allies)
        pf_trigger(fight, context, PF_ON_KILL, killer, victim, 0);
    if (--fight->n_dying == 0)
        pf_review_field(fight);
}

void pf_kill(PfCombatContext *context, PfCombatUnit *killer, PfCombatUnit *victim)
{
    fall(context, killer, victim, false);
}

void pf_hurt(PfCombatContext *context, PfCombatUnit *dealer, PfCombatUnit *victim, int32_t points)
{
    PfCombatFight *fight = context->fight;
    const int32_t life = victim->hp + (victim->stats.has_two_layers ? victim->max_hp : 0);
    const int32_t lost = MIN(points, life);
    PF_NARRATE(fight, "damage", dealer, victim, points, "{actor} hits {target} for {amount}");
    victim->is.taken += lost;
    context->blow.dealt += lost;
    if (dealer->allies != victim->allies) {
        dealer->is.dealt += lost;
        if (G_UNLIKELY(fight->tally != NULL))
            fight->tally->damage[pf_tally_place(fight, dealer, context->blow.skill)] += lost;
    }
    if (lost > victim->hp)
        victim->max_hp = MAX(life - lost, 1);
    victim->hp = MAX(victim->hp - lost, 0);
    if (lost == life) {
        pf_trigger(fight, context, PF_ON_LETHAL, victim, dealer, points);
        if (victim->alive && victim->hp == 0) {
            fall(context, dealer, victim, true);
            return;
        }
    }
    if (points > 0 && (victim->stats.flags & PF_ENDS_WHEN_HURT))
        pf_statuses_break(fight, context, victim, PF_ENDS_WHEN_HURT);
    if (points > 0 && victim->alive)
        pf_trigger(fight, context, PF_ON_HURT, victim, dealer, points);
}

static bool get_up(PfCombatContext *context, PfCombatUnit *unit)
{
    PfCombatFight *fight = context->fight;
    if (fight->end != PF_FIGHT_ON || !pf_return_to_field(fight, unit))
        return false;
    PF_NARRATE(fight, "revive", unit, context->units[PF_USER], 0, "{actor} gets up");
    if (unit->max_hp == 0)
        unit->max_hp = unit->stats.full_hp;
    unit->is.down = false;
    return true;
}

static void restore(PfCombatContext *context, PfCombatUnit *patient, int32_t gain, bool has_risen)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *healer = context->units[PF_USER];
    PF_NARRATE(fight, "heal", healer, patient, gain, "{actor} heals {target} for {amount}");
    patient->hp += gain;
    if (G_UNLIKELY(fight->tally != NULL))
        fight->tally->healing[pf_tally_place(fight, healer, context->blow.skill)] += gain;
    if (has_risen)
        pf_status_end_one(fight, context, patient,
                          &fight->tables->features[patient->stats.profile->kind->down]);
    if (G_UNLIKELY(patient->stats.flags & PF_ENDS_WHEN_HEALED))
        pf_statuses_break(fight, context, patient, PF_ENDS_WHEN_HEALED);
    pf_trigger(fight, context, PF_ON_HEALED, patient, healer, gain);
}

void pf_heal(PfCombatContext *context, PfCombatUnit *patient, double points)
{
    if (context->units[PF_USER] == patient)
        points *= pf_stat_in(context, patient, PF_STAT_SELF_HEALING);
    points *= pf_stat_in(context, patient, PF_STAT_HEALING_TAKEN);
    const int32_t whole = pf_whole_points(points);
    const int32_t gain = MIN(whole, patient->max_hp - patient->hp);
    const bool is_down = patient->is.down;
    if (gain > 0 && (!is_down || get_up(context, patient)))
        restore(context, patient, gain, is_down);
}

void pf_revive(PfCombatContext *context, PfCombatUnit *unit, double points)
{
    const int32_t whole = pf_whole_points(points);
    if (pf_is_fallen(unit) && get_up(context, unit))
        restore(context, unit, CLAMP(whole, 1, unit->max_hp), true);
}
