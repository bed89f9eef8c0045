#include "models/combat/sim/engine/effects.h"

#include "common/base/number.h"
#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/field.h"
#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/tactics.h"
#include "models/combat/sim/engine/timers.h"
#include "models/combat/sim/engine/triggers.h"

/* In each of these, the context's target is the receiver. */

G_NO_INLINE static void gain(PfCombatContext *context, const PfCombatEffect *effect, double share)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *receiver = context->units[PF_TARGET];
    const double change = pf_add_resource(fight, receiver, effect->subject,
                                          pf_amount_value(context, &effect->amount) * share);
    if (change != 0)
        PF_NARRATE(fight, "resource", receiver, context->units[PF_USER], change, "{actor} %s %s %s",
                   change > 0 ? "gains" : "loses", pf_number_text(fabs(change)).text,
                   fight->tables->resource_names[effect->subject]);
}

static void apply(PfCombatContext *context, const PfCombatEffect *effect, double share)
{
    const PfCombatFeature *feature = &context->fight->tables->features[effect->subject];
    const int32_t shield =
        feature->is_shield ? pf_whole_points(pf_amount_value(context, &effect->amount) * share) : 0;
    const int32_t stacks =
        feature->is_shorthand ? 1 : pf_count_of(context, &effect->stacks, feature->most_stacks);
    if (stacks > 0)
        pf_status_apply(context, feature, context->units[PF_TARGET],
                        pf_duration_of(context, &effect->lasts), stacks, shield);
}

G_NO_INLINE static void vanish(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *unit = context->units[PF_TARGET];
    PF_NARRATE(fight, "vanish", unit, NULL, 0, "{actor} vanishes");
    unit->is.hidden_until = fight->now + pf_duration_of(context, &effect->lasts);
    pf_drop_actions_on(fight, unit);
}

/** A unit that has fallen may still have a last blow, but one that is stunned does nothing. */
G_NO_INLINE static void use(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatFight *fight = context->fight;
    const PfCombatSkill *skill = &fight->tables->skills[effect->subject];
    PfCombatUnit *user = context->units[PF_USER], *target = context->units[PF_TARGET];
    if (fight->end != PF_FIGHT_ON || (user->stats.flags & PF_FORBIDS_ACTING))
        return;
    const bool is_friend = target->allies == user->allies;
    if (skill->aim == PF_SCOPE_SELF)
        target = user;
    else if (!pf_is_there_for(skill, target) ||
             (effect->to == PF_SCOPE_TARGET && is_friend == (skill->aim == PF_SCOPE_ENEMIES)))
        target = pf_new_target(fight, user, skill);
    if (target == NULL || !pf_can_use(fight, user, skill, target) ||
        !pf_reaches(fight, user, skill, target))
        return;
    pf_pay_for_skill(fight, context, user, skill, target);
    if (pf_is_there_for(skill, target))
        pf_land_blows(fight, context, user, skill, target);
}

/** The blow that a trigger of being targeted is about is that of its cause. */
G_NO_INLINE static void turn_aside(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatContext *blow = context->cause;
    PfCombatUnit *receiver = context->units[PF_TARGET];
    if (effect->type == PF_EFFECT_CANCEL) {
        blow->blow.is_cancelled = true;
        PF_NARRATE(context->fight, "cancel", context->units[PF_USER], blow->units[PF_USER], 0,
                   "{actor} stops the blow of {target}");
    } else if (receiver != blow->units[PF_TARGET]) {
        blow->units[PF_TARGET] = receiver;
        PF_NARRATE(context->fight, "redirect", context->units[PF_USER], receiver, 0,
                   "{actor} turns the blow onto {target}");
    }
}

G_NO_INLINE static void add_actions(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatUnit *unit = context->units[PF_TARGET];
    const double count = unit->is.extra_actions + pf_amount_value(context, &effect->amount);
    unit->is.extra_actions = (int16_t)CLAMP(count, -PF_COMBAT_MAX_REPEATS, PF_COMBAT_MAX_REPEATS);
}

G_NO_INLINE static void affect_rarely(PfCombatContext *context, const PfCombatEffect *effect,
                                      double share)
{
    PfCombatUnit *user = context->units[PF_USER], *receiver = context->units[PF_TARGET];
    switch (effect->type) {
    case PF_EFFECT_REMOVE:
        pf_statuses_remove(context, receiver, effect->subject,
                           pf_count_of(context, &effect->stacks, INT32_MAX));
        break;
    case PF_EFFECT_SUMMON:
        pf_summon(context, user->allies, effect->subject, receiver);
        break;
    case PF_EFFECT_REVIVE:
        pf_revive(context, receiver, pf_amount_value(context, &effect->amount) * share);
        break;
    case PF_EFFECT_KILL:
        pf_kill(context, context->units[user == receiver ? PF_SOURCE : PF_USER], receiver);
        break;
    case PF_EFFECT_ROLL:
        context->blow.roll = pf_amount_value(context, &effect->amount);
        break;
    case PF_EFFECT_EXTRA_ACTIONS:
        add_actions(context, effect);
        break;
    default:
        turn_aside(context, effect);
    }
}

/** @target is that of the whole skill. */
static void affect(PfCombatContext *context, const PfCombatEffect *effect, PfCombatUnit *target,
                   double share)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *user = context->units[PF_USER], *receiver = context->units[PF_TARGET];
    switch (effect->type) {
    case PF_EFFECT_DAMAGE:
        pf_deal_damage(context, effect, share);
        break;
    case PF_EFFECT_HEAL:
        pf_deal_healing(context, effect, share);
        break;
    case PF_EFFECT_GAIN:
        gain(context, effect, share);
        break;
    case PF_EFFECT_APPLY:
        apply(context, effect, share);
        break;
    case PF_EFFECT_TAUNT:
        pf_force_target(fight, receiver, effect->onto_target ? target : user, user,
                        fight->now + pf_duration_of(context, &effect->lasts));
        break;
    case PF_EFFECT_VANISH:
        vanish(context, effect);
        break;
    case PF_EFFECT_KNOCK_BACK:
        pf_knock_back(fight, user, receiver, effect->length);
        break;
    case PF_EFFECT_TELEPORT:
        pf_teleport(fight, receiver, target, effect->length);
        break;
    case PF_EFFECT_USE:
        use(context, effect);
        break;
    case PF_EFFECT_GROUP:
        pf_run_effects(context, effect->then);
        break;
    default:
        affect_rarely(context, effect, share);
    }
}

static inline bool can_receive(const PfCombatEffect *effect, const PfCombatUnit *unit)
{
    enum {
        ON_DOWNED = 1 << PF_EFFECT_HEAL | 1 << PF_EFFECT_GAIN | 1 << PF_EFFECT_APPLY |
                    1 << PF_EFFECT_REMOVE | 1 << PF_EFFECT_KILL,
        ON_ANYONE = 1 << PF_EFFECT_REVIVE | 1 << PF_EFFECT_USE | 1 << PF_EFFECT_SUMMON |
                    1 << PF_EFFECT_ROLL | 1 << PF_EFFECT_CANCEL | 1 << PF_EFFECT_GROUP,
    };
    return G_LIKELY(unit->alive) ||
           ((unit->is.down ? ON_DOWNED | ON_ANYONE : ON_ANYONE) >> effect->type & 1);
}

G_NO_INLINE static void try_effect(PfCombatContext *context, const PfCombatEffect *effect,
                                   PfCombatUnit *target)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *receiver = context->units[PF_TARGET];
    int32_t left = effect->times.formula == 0 && effect->times.value == 1
                       ? 1
                       : pf_count_of(context, &effect->times, PF_COMBAT_MAX_REPEATS);
    for (; left > 0 && can_receive(effect, receiver) && fight->fault == NULL; left--) {
        double share = (effect->condition == 0 || pf_formula_of(context, effect->condition) != 0) &&
                       pf_fight_chance(fight, pf_number_of(context, &effect->chance));
        if (share > 0 && effect->save != 0 &&
            pf_fight_chance(fight, pf_formula_of(context, effect->save))) {
            PF_NARRATE(fight, "save", receiver, context->units[PF_USER], 0,
                       "{actor} makes its save");
            share = pf_number_of(context, &effect->saved);
        }
        if (G_UNLIKELY(++fight->effort > PF_MAX_EFFORT))
            pf_fight_fail(fight, "one action of %s has more than a million effects",
                          context->units[PF_USER]->stats.profile->kind->name);
        else if (share > 0)
            affect(context, effect, target, share);
        else if (effect->otherwise.count > 0)
            pf_run_effects(context, effect->otherwise);
    }
}

/** Anyone but the blow's own target has a critical of its own. */
static inline void affect_other(PfCombatContext *context, const PfCombatEffect *effect,
                                PfCombatUnit *receiver)
{
    PfCombatUnit *target = context->units[PF_TARGET];
    const PfCombatCritical critical = context->blow.critical;
    if (!can_receive(effect, receiver))
        return;
    context->units[PF_TARGET] = receiver;
    if (effect->type == PF_EFFECT_DAMAGE && receiver != target)
        context->blow.critical = PF_CRITICAL_UNDECIDED;
    if (G_LIKELY(effect->is_certain))
        affect(context, effect, target, 1);
    else
        try_effect(context, effect, target);
    context->units[PF_TARGET] = target;
    if (receiver != target)
        context->blow.critical = critical;
}

/** Keeps @most of @count units, drawn evenly, in their order. */
static int32_t keep_some(PfCombatFight *fight, PfCombatUnit **units, int32_t count, int32_t most)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < count && kept < most; i++)
        if ((int32_t)pf_random_below(&fight->random, (uint32_t)(count - i)) < most - kept)
            units[kept++] = units[i];
    return kept;
}

G_NO_INLINE static void affect_area(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit *user = context->units[PF_USER];

    /* Listed first, as an effect can take units off the field or call new ones onto it. */
    PfCombatUnit *reached[PF_COMBAT_MAX_UNITS];
    int32_t count = pf_list_units(fight, user, effect->to, reached);
    if (effect->radius < PF_ANY_LENGTH) {
        const PfCombatPoint centre =
            pf_position(effect->around_self ? user : context->units[PF_TARGET], fight->now);
        const int64_t radius_square = pf_square(effect->radius);
        int32_t kept = 0;
        for (int32_t i = 0; i < count; i++)
            if (pf_point_square(pf_position(reached[i], fight->now) - centre) <= radius_square)
                reached[kept++] = reached[i];
        count = kept;
    }
    if (G_UNLIKELY(!effect->is_certain)) {
        const int32_t most = pf_count_of(context, &effect->at_most, count);
        count = most < count ? keep_some(fight, reached, count, most) : count;
    }
    for (int32_t i = 0; i < count; i++)
        affect_other(context, effect, reached[i]);
}

G_NO_INLINE static void affect_named(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatFight *fight = context->fight;
    PfCombatUnit **units = context->units;
    PfCombatUnit *receiver =
        effect->to == PF_SCOPE_SELF     ? units[PF_USER]
        : effect->to == PF_SCOPE_SOURCE ? units[PF_SOURCE]
        : effect->to == PF_SCOPE_VICTIM
            ? units[PF_VICTIM]
            : pf_select(
                  &(PfCombatDecider){fight, units[PF_USER], units[PF_TARGET], context->blow.skill},
                  &fight->tables->selectors[effect->selector]);
    if (receiver != NULL)
        affect_other(context, effect, receiver);
}

static inline void apply_effect(PfCombatContext *context, const PfCombatEffect *effect)
{
    PfCombatUnit *target = context->units[PF_TARGET];
    if (effect->to != PF_SCOPE_TARGET)
        (effect->to >= PF_SCOPE_ENEMIES && effect->to <= PF_SCOPE_EVERYONE
             ? affect_area
             : affect_named)(context, effect);
    else if (!effect->is_certain)
        try_effect(context, effect, target);
    else if (can_receive(effect, target))
        affect(context, effect, target, 1);
}

void pf_apply_effect(PfCombatContext *context, const PfCombatEffect *effect)
{
    apply_effect(context, effect);
}

G_NO_INLINE static void postpone(PfCombatContext *context, const PfCombatEffect *effect)
{
    const PfCombatTime delay = pf_duration_of(context, &effect->after);
    PfCombatTimer *timer =
        pf_timer_add(context->fight, PF_TIMER_EFFECT, context->fight->now + MAX(delay, 1));
    timer->number = (int16_t)(context->blow.skill != NULL ? context->blow.skill->index : -1);
    timer->source = context->units[PF_USER];
    timer->target = context->units[PF_TARGET];
    timer->effect = effect;
}

void pf_run_effects(PfCombatContext *context, PfCombatSpan effects)
{
    const PfCombatEffect *effect = &context->fight->tables->effects[effects.first];
    for (int32_t left = effects.count; left > 0; left--, effect++) {
        if (G_LIKELY((effect->after.time | effect->after.formula) == 0))
            apply_effect(context, effect);
        else
            postpone(context, effect);
    }
}

void pf_run_effects_after_miss(PfCombatContext *context, PfCombatSpan effects)
{
    for (int32_t i = effects.first; i < effects.first + effects.count; i++)
        if (context->fight->tables->effects[i].to != PF_SCOPE_TARGET)
            pf_run_effects(context, (PfCombatSpan){i, 1});
}
