#include "models/combat/sim/players/choices.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/play.h"
#include "models/combat/sim/engine/tactics.h"

enum { MOST_TARGETS = 8 };

PfCombatUnit *pf_fight_advance(PfCombatFight *fight)
{
    if (fight->asking == NULL)
        (fight->tables->takes_turns ? pf_play_in_turns : pf_play_in_real_time)(fight);
    return fight->end == PF_FIGHT_ON ? fight->asking : NULL;
}

/** Keeps the nearest, and among equals the first. */
static int32_t keep_nearest(const PfCombatFight *fight, const PfCombatUnit *unit,
                            PfCombatUnit **targets, int32_t count)
{
    for (int32_t kept = 0; count > MOST_TARGETS && kept < MOST_TARGETS; kept++)
        for (int32_t i = kept + 1; i < count; i++)
            if (pf_distance_square(fight, unit, targets[i]) <
                pf_distance_square(fight, unit, targets[kept])) {
                PfCombatUnit *nearer = targets[i];
                targets[i] = targets[kept];
                targets[kept] = nearer;
            }
    return MIN(count, MOST_TARGETS);
}

static int32_t list_targets(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                            PfCombatUnit **targets)
{
    targets[0] = skill->aim == PF_SCOPE_SELF      ? unit
                 : skill->aim == PF_SCOPE_ENEMIES ? pf_forced_target(fight, unit)
                                                  : NULL;
    if (targets[0] != NULL)
        return 1;
    int32_t count = pf_list_units(fight, unit, skill->aim, targets);
    if (skill->aim == PF_SCOPE_ALLIES)
        count += pf_list_units(fight, unit, PF_SCOPE_DOWNED_ALLIES, targets + count);
    count = keep_nearest(fight, unit, targets, count);
    return skill->ignores_target ? MIN(count, 1) : count;
}

bool pf_is_on_offer(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatSkill *skill,
                    PfCombatUnit *target)
{
    return !(skill->instant && (fight->instants_chosen >> (skill->index & 63) & 1)) &&
           (target == unit || target->is.hidden_until <= fight->now) &&
           pf_can_choose(fight, unit, skill, target);
}

int32_t pf_list_choices(PfCombatFight *fight, PfCombatUnit *unit,
                        PfCombatChoice choices[PF_MAX_CHOICES])
{
    const PfCombatProfile *profile = unit->stats.profile;
    int32_t count = 0;
    for (int32_t known = -1; known < profile->n_skills; known++) {
        const PfCombatSkill *skill =
            known < 0 ? fight->attack : &fight->tables->skills[profile->skills[known]];
        PfCombatUnit *targets[PF_COMBAT_MAX_UNITS];
        const int32_t n_targets = list_targets(fight, unit, skill, targets);
        for (int32_t i = 0; i < n_targets && count < PF_MAX_CHOICES; i++)
            if (pf_is_on_offer(fight, unit, skill, targets[i]))
                choices[count++] =
                    (PfCombatChoice){(int16_t)skill->index, (int16_t)(targets[i] - fight->units)};
    }
    if (count == 0)
        choices[count++] = (PfCombatChoice){-1, (int16_t)(unit - fight->units)};
    return count;
}

static PfCombatUnit *resume(PfCombatFight *fight)
{
    fight->next_timer = fight->soonest->time;
    return g_steal_pointer(&fight->asking);
}

static void act(PfCombatFight *fight, PfCombatUnit *unit, PfCombatDecision decision)
{
    fight->instants_chosen = 0;
    const bool takes_turns = fight->tables->takes_turns;
    if (decision.rule == NULL)
        decision.rule = &fight->tables->rules[fight->attack->rule];
    (takes_turns ? pf_act_in_turns : pf_act_in_real_time)(fight, unit, decision);
}

void pf_fight_choose(PfCombatFight *fight, PfCombatChoice choice)
{
    static const PfCombatRule pass = {.type = PF_RULE_WAIT, .wait = {.time = PF_SECOND / 5}};
    PfCombatUnit *unit = resume(fight), *target = &fight->units[choice.target];
    const PfCombatSkill *skill = &fight->tables->skills[MAX(choice.skill, 0)];
    if (choice.skill < 0) {
        act(fight, unit, (PfCombatDecision){&pass, target});
    } else if (!skill->instant) {
        act(fight, unit, (PfCombatDecision){&fight->tables->rules[skill->rule], target});
    } else if (pf_use_at_once(fight, unit, skill, target)) {
        fight->instants_chosen |= (uint64_t)1 << (skill->index & 63);
        pf_ask(fight, unit, fight->question);
    } else {
        fight->instants_chosen = 0;
    }
}

void pf_fight_follow_script(PfCombatFight *fight, int32_t index)
{
    PfCombatUnit *unit = resume(fight);
    const PfCombatProfile *profile = unit->stats.profile;
    const PfCombatBehaviour *asking = unit->stats.behaviour;
    const PfCombatBehaviour *script = &profile->scripts[MIN(index, profile->n_scripts - 1)];
    const PfCombatRule *rules = unit->stats.rules;
    unit->stats.behaviour = script;
    unit->stats.rules = &fight->tables->rules[script->list.first];
    const PfCombatDecision decision = pf_decide(fight, unit);
    if (unit->stats.behaviour == script) { /* Unless a status has come or gone meanwhile. */
        unit->stats.behaviour = asking;
        unit->stats.rules = rules;
    }
    if (unit->alive && fight->end == PF_FIGHT_ON)
        act(fight, unit, decision);
}
