#include "models/combat/sim/engine/effects.h"

#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/statuses.h"
#include "models/combat/sim/engine/timers.h"

static inline double points_of(PfCombatFight *fight, const PfCombatAmount *amount,
                               const PfCombatUnit *source, const PfCombatUnit *receiver)
{
    double points = amount->share * receiver->stats.full_hp;
    if (amount->times_attack != 0)
        points += amount->times_attack * pf_roll(fight, &source->stats.kind->attack);
    return pf_roll(fight, amount) + points * amount->scale;
}

G_NO_INLINE static void change_health(PfCombatFight *fight, PfCombatUnit *source,
                                      const PfCombatEffect *effect, PfCombatUnit *receiver)
{
    const double points = points_of(fight, &effect->amount, source, receiver);
    const int64_t dealt = source->is.dealt;
    if (effect->type == PF_EFFECT_HEAL)
        pf_heal(fight, source, receiver, points);
    else
        pf_deal_damage(fight, source, receiver, points, effect->damage_type, effect->every == 0);
    if (receiver->allies == source->allies)
        source->is.dealt = dealt;
}

G_NO_INLINE static void raise_shield(PfCombatFight *fight, PfCombatUnit *source,
                                     const PfCombatEffect *effect, PfCombatUnit *receiver)
{
    const double points = points_of(fight, &effect->amount, source, receiver);
    pf_status_add(fight, source, effect, receiver, pf_whole_points(MAX(points, 0)));
}

G_NO_INLINE static void give_mana(PfCombatFight *fight, PfCombatUnit *source,
                                  const PfCombatEffect *effect, PfCombatUnit *receiver)
{
    const double points = points_of(fight, &effect->amount, source, receiver);
    PF_NARRATE(fight, "mana", receiver, source, points, "{actor} gains {amount} mana");
    pf_add_mana(fight, receiver, points);
}

G_NO_INLINE static void vanish(PfCombatFight *fight, const PfCombatEffect *effect,
                               PfCombatUnit *unit)
{
    PF_NARRATE(fight, "vanish", unit, NULL, 0, "{actor} vanishes");
    unit->is.hidden_until = fight->now + effect->lasts;
    pf_drop_actions_on(fight, unit);
}

/** Each case is one call, so that this saves no registers. */
static void affect(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
                   PfCombatUnit *receiver, PfCombatUnit *target)
{
    if (!pf_fight_chance(fight, effect->chance))
        return;
    switch (effect->type) {
    case PF_EFFECT_DAMAGE:
    case PF_EFFECT_HEAL:
        if (effect->every > 0)
            pf_status_add(fight, source, effect, receiver, 0);
        else
            change_health(fight, source, effect, receiver);
        break;
    case PF_EFFECT_SHIELD:
        raise_shield(fight, source, effect, receiver);
        break;
    case PF_EFFECT_MANA:
        give_mana(fight, source, effect, receiver);
        break;
    case PF_EFFECT_STUN:
    case PF_EFFECT_SLEEP:
        pf_disable(fight, effect, receiver);
        break;
    case PF_EFFECT_SLOW:
    case PF_EFFECT_BUFF:
    case PF_EFFECT_AURA:
        pf_status_add(fight, source, effect, receiver, 0);
        break;
    case PF_EFFECT_TAUNT:
        pf_force_target(fight, receiver, effect->onto_target ? target : source, source,
                        fight->now + effect->lasts);
        break;
    case PF_EFFECT_VANISH:
        vanish(fight, effect, receiver);
        break;
    case PF_EFFECT_KNOCK_BACK:
        pf_knock_back(fight, source, receiver, effect->length);
        break;
    case PF_EFFECT_TELEPORT:
        pf_teleport(fight, receiver, target, effect->length);
        break;
    }
}

G_NO_INLINE static void affect_area(PfCombatFight *fight, PfCombatUnit *source,
                                    const PfCombatEffect *effect, PfCombatUnit *target)
{
    const PfCombatSide *side = effect->to == PF_SCOPE_ENEMIES ? source->enemies : source->allies;
    const PfCombatUnit *spared = effect->to == PF_SCOPE_OTHER_ALLIES ? source : NULL;
    const PfCombatPoint centre = pf_position(effect->around_self ? source : target, fight->now);
    const int64_t radius_square = pf_square(effect->radius);
    const bool everywhere = effect->radius >= PF_ANY_LENGTH;

    /* Listed first, as an effect can take units off the field or call new ones onto it. */
    PfCombatUnit *reached[PF_COMBAT_MAX_UNITS], **end = reached;
    for (int32_t i = 0; i < side->n_alive; i++) {
        PfCombatUnit *unit = side->alive[i];
        if (unit != spared && (everywhere || pf_point_square(pf_position(unit, fight->now) -
                                                             centre) <= radius_square))
            *end++ = unit;
    }
    for (PfCombatUnit **unit = reached; unit < end; unit++)
        if ((*unit)->alive)
            affect(fight, source, effect, *unit, target);
}

void pf_apply_effect(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
                     PfCombatUnit *target)
{
    PfCombatUnit *receiver = effect->to == PF_SCOPE_SELF ? source : target;
    if (effect->to > PF_SCOPE_SELF)
        affect_area(fight, source, effect, target);
    else if (receiver->alive)
        affect(fight, source, effect, receiver, target);
}

G_NO_INLINE static void postpone(PfCombatFight *fight, PfCombatUnit *source,
                                 const PfCombatEffect *effect, PfCombatUnit *target)
{
    PfCombatTimer *timer = pf_timer_add(fight, PF_TIMER_EFFECT, fight->now + effect->after);
    timer->source = source;
    timer->target = target;
    timer->effect = effect;
}

static inline void start_effect(PfCombatFight *fight, PfCombatUnit *source,
                                const PfCombatEffect *effect, PfCombatUnit *target)
{
    if (effect->after == 0)
        pf_apply_effect(fight, source, effect, target);
    else
        postpone(fight, source, effect, target);
}

G_NO_INLINE static void start_effects(PfCombatFight *fight, PfCombatUnit *source,
                                      PfCombatSpan effects, PfCombatUnit *target, bool missed)
{
    const PfCombatEffect *effect = &fight->tables.effects[effects.first];
    for (const PfCombatEffect *end = effect + effects.count; effect < end; effect++)
        if (!missed || effect->to != PF_SCOPE_TARGET)
            start_effect(fight, source, effect, target);
}

G_NO_INLINE static void land_by_chance(PfCombatFight *fight, PfCombatUnit *source,
                                       const PfCombatSkill *skill, PfCombatUnit *target)
{
    start_effects(fight, source, skill->effects, target, !pf_connects(fight, source, target));
}

void pf_land_skill(PfCombatFight *fight, PfCombatUnit *source, const PfCombatSkill *skill,
                   PfCombatUnit *target)
{
    if (fight->tables.rich_damage && !skill->never_misses)
        land_by_chance(fight, source, skill, target);
    else if (skill->effects.count == 1)
        start_effect(fight, source, &fight->tables.effects[skill->effects.first], target);
    else
        start_effects(fight, source, skill->effects, target, false);
}

void pf_pulse(PfCombatFight *fight, PfCombatUnit *source, const PfCombatEffect *effect,
              PfCombatUnit *bearer)
{
    if (effect->type == PF_EFFECT_AURA) {
        start_effects(fight, bearer, effect->pulse, bearer, false);
        return;
    }
    PF_NARRATE(fight, "pulse", bearer, source, 0, "%s works on {actor}",
               pf_effect_name(fight, effect));
    change_health(fight, source, effect, bearer);
}
