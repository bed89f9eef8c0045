#include "models/combat/sim/engine/statuses.h"

#include "models/combat/sim/engine/effects.h"
#include "models/combat/sim/engine/motion.h"
#include "models/combat/sim/engine/narration.h"
#include "models/combat/sim/engine/timers.h"
#include "models/combat/sim/engine/triggers.h"

enum { FOREVER = PF_COMBAT_MAX_SECONDS * PF_SECOND };

static void tally(const PfCombatFight *fight, const PfCombatStatus *status)
{
    const PfCombatTally *counts = fight->tally;
    const bool is_second = (status->bearer->allies == &fight->monsters) != fight->is_swapped;
    counts->uptime[is_second * counts->n_labels + status->feature->label] +=
        fight->now - status->since;
}

void pf_tally_statuses(PfCombatFight *fight)
{
    for (const PfCombatUnit *unit = fight->units; unit < fight->units + fight->n_units; unit++)
        fight->tally->unit_time[(unit->allies == &fight->monsters) != fight->is_swapped] +=
            fight->now;
    for (int32_t i = 0; i < fight->n_statuses; i++)
        if (fight->statuses[i].feature != NULL)
            tally(fight, &fight->statuses[i]);
}

static inline void set_timer(PfCombatFight *fight, PfCombatStatus *status)
{
    pf_timer_add(fight, PF_TIMER_STATUS, MIN(status->next_pulse, status->until))->status = status;
    status->has_timer = true;
}

static void clear_timer(PfCombatFight *fight, PfCombatStatus *status)
{
    PfCombatTimer *timer = fight->soonest;
    while (timer > fight->timers && (timer->type != PF_TIMER_STATUS || timer->status != status))
        timer--;
    if (timer > fight->timers)
        pf_timer_remove(fight, timer);
    status->has_timer = false;
}

/** The status keeps all but its feature and its link, until the next one is applied. */
static void take_off(PfCombatFight *fight, PfCombatStatus *status)
{
    const PfCombatFeature *feature = status->feature;
    PfCombatStatus **link = &status->bearer->is.statuses;
    while (*link != status)
        link = &(*link)->next;
    *link = status->next;
    if (status->has_timer)
        clear_timer(fight, status);
    if (G_UNLIKELY(fight->tally != NULL))
        tally(fight, status);
    status->feature = NULL;
    status->next = fight->free_statuses;
    fight->free_statuses = status;
    pf_refresh_stats(fight, status->bearer, feature);
}

static void release(PfCombatFight *fight, const PfCombatStatus *status,
                    const PfCombatFeature *feature)
{
    PfCombatUnit *unit = status->bearer;
    if (feature->waking > 0)
        unit->is.swing_from = fight->now + feature->waking;
    if (fight->now >= status->until)
        return;
    if (unit->hp > 0 && (feature->flags & PF_ENDS_WHEN_HURT))
        PF_NARRATE(fight, "wake", unit, NULL, 0, "{actor} wakes");
    if (unit->is.velocity == 0)
        pf_schedule(unit, PF_PHASE_FREE, pf_next_moment(fight));
}

static void end(PfCombatFight *fight, PfCombatContext *cause, PfCombatStatus *status)
{
    const PfCombatFeature *feature = status->feature;
    PfCombatUnit *bearer = status->bearer;
    take_off(fight, status);
    if (!bearer->alive && !bearer->is.down)
        return;
    if (!feature->is_shorthand || !(feature->flags & PF_FORBIDS_ACTING))
        PF_NARRATE(fight, "expire", bearer, NULL, 0, "%s wears off {actor}", feature->name);
    if ((feature->flags & PF_FORBIDS_ACTING) && bearer->alive)
        release(fight, status, feature);
    if (G_UNLIKELY(feature->triggers[PF_ON_END].count > 0)) {
        PfCombatStatus ended = *status;
        ended.feature = feature;
        pf_trigger_status(fight, cause, &ended, PF_ON_END);
    }
}

/** Ending one may end or add others, so it starts afresh each time, and only with those it had. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares @status. */
#define END_EACH(fight, cause, unit, status, condition)              \
    for (int32_t left_ = count_statuses(unit); left_ > 0; left_--) { \
        PfCombatStatus *status = (unit)->is.statuses;                \
        while (status != NULL && !(condition))                       \
            status = status->next;                                   \
        if (status == NULL)                                          \
            break;                                                   \
        end(fight, cause, status);                                   \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

static inline int32_t count_statuses(const PfCombatUnit *unit)
{
    int32_t count = 0;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        count++;
    return count;
}

void pf_statuses_break(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                       uint32_t flags)
{
    END_EACH(fight, cause, unit, status, status->feature->flags & flags)
}

void pf_status_end_one(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                       const PfCombatFeature *feature)
{
    END_EACH(fight, cause, unit, status, status->feature == feature)
}

void pf_end_own_buffs(PfCombatFight *fight, PfCombatUnit *unit)
{
    for (PfCombatStatus *status = unit->is.statuses, *next; status != NULL; status = next) {
        next = status->next;
        if (status->source == unit && !(status->feature->flags & PF_FORBIDS_ACTING))
            take_off(fight, status);
    }
}

void pf_statuses_remove(PfCombatContext *context, PfCombatUnit *unit, PfCombatWord word,
                        int32_t stacks)
{
    PfCombatFight *fight = context->fight;
    const PfCombatTables *tables = fight->tables;
    const PfCombatFeature *down =
        unit->is.down ? &tables->features[unit->stats.profile->kind->down] : NULL;
    for (PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next) {
        if (word == tables->all ? status->feature == down
                                : !pf_list_holds(tables, status->feature->words, word))
            continue;
        status->stacks = MAX(status->stacks - stacks, 0);
        pf_refresh_stats(fight, unit, status->feature);
    }
    END_EACH(fight, context, unit, status, status->stacks == 0)
}

void pf_end_statuses(PfCombatFight *fight, PfCombatUnit *unit)
{
    for (PfCombatStatus *status = unit->is.statuses, *next; status != NULL; status = next) {
        next = status->next;
        if (status->feature->is_aura) {
            const PfCombatTime lingers = pf_time_of(pf_stat(fight, unit, PF_STAT_CORPSE_TIME));
            status->until = MIN(status->until, fight->now + lingers);
        } else {
            take_off(fight, status);
        }
    }
}

/** Does what the status does each interval or turn. That may end it. */
static void pulse(PfCombatFight *fight, PfCombatContext *cause, const PfCombatStatus *status)
{
    const PfCombatFeature *feature = status->feature;
    PfCombatContext context;
    pf_context_init(&context, fight, cause, feature->is_aura ? status->bearer : status->source,
                    status->bearer);
    context.units[PF_SOURCE] = status->source;
    context.blow.skill = status->skill;
    context.blow.stacks = status->stacks;
    if (!feature->is_aura)
        PF_NARRATE(fight, "pulse", status->bearer, status->source, 0, "%s works on {actor}",
                   feature->name);
    if (cause == NULL || pf_enter_chain(&context, feature->name, PF_ON_APPLY))
        pf_run_effects(&context, feature->each);
}

static bool shakes_off(PfCombatFight *fight, const PfCombatStatus *status)
{
    PfCombatContext context;
    pf_context_init(&context, fight, NULL, status->source, status->bearer);
    context.blow.skill = status->skill;
    context.blow.stacks = status->stacks;
    return pf_fight_chance(fight, pf_formula_of(&context, status->feature->until));
}

static inline bool is_still(const PfCombatStatus *status, const PfCombatFeature *feature,
                            const PfCombatUnit *bearer)
{
    return status->feature == feature && status->bearer == bearer;
}

static bool is_immune_to(const PfCombatFight *fight, const PfCombatUnit *unit,
                         const PfCombatFeature *feature)
{
    for (int32_t i = 0; i < feature->words.count; i++)
        if (pf_is_immune(fight, unit, fight->tables->lists[feature->words.first + i]))
            return true;
    return false;
}

/** The turn in which a unit puts something on itself is spent, so it is not one of those covered.
 */
static void set_duration(const PfCombatFight *fight, PfCombatStatus *status, PfCombatTime lasts)
{
    const PfCombatFeature *feature = status->feature;
    status->is_fresh = status->bearer == fight->acting;
    if (G_LIKELY(feature->counts == PF_BY_CLOCK)) {
        status->until =
            fight->now + lasts + (status->is_fresh && feature->shapes_turns && lasts > 0);
        return;
    }
    status->until = fight->now + FOREVER;
    status->rounds_left = (lasts + PF_SECOND - 1) / PF_SECOND;
}

static PfCombatStatus *find_status(const PfCombatUnit *unit, const PfCombatFeature *feature)
{
    PfCombatStatus *status = unit->is.statuses;
    while (status != NULL && status->feature != feature)
        status = status->next;
    return status;
}

static PfCombatStatus *add_status(PfCombatFight *fight, const PfCombatFeature *feature,
                                  PfCombatUnit *bearer)
{
    PfCombatStatus *status = fight->free_statuses;
    if (status != NULL) {
        fight->free_statuses = status->next;
    } else if (G_LIKELY(fight->n_statuses < PF_MAX_STATUSES)) {
        status = &fight->statuses[fight->n_statuses++];
    } else {
        pf_refuse_pending(fight);
        return NULL;
    }
    status->feature = feature;
    status->next = bearer->is.statuses;
    status->bearer = bearer;
    status->since = fight->now;
    status->next_pulse = feature->every > 0 ? fight->now + feature->every : INT32_MAX;
    status->stacks = 0;
    status->has_timer = false;
    return bearer->is.statuses = status;
}

static void narrate_status(const PfCombatFight *fight, const PfCombatStatus *status,
                           PfCombatTime lasts)
{
    const PfCombatFeature *feature = status->feature;
    if (!feature->is_shorthand || !(feature->flags & PF_FORBIDS_ACTING))
        pf_narrate(fight, "status", status->bearer, status->source, (double)lasts / PF_SECOND,
                   status->stacks > 1 ? "{actor} is under %s, %d times" : "{actor} is under %s",
                   feature->name, status->stacks);
    else if (feature->flags & PF_ENDS_WHEN_HURT)
        pf_narrate(fight, "sleep", status->bearer, NULL, 0, "{actor} falls asleep");
    else
        pf_narrate(fight, "stun", status->bearer, NULL, 0, "{actor} is stunned");
}

/** What a status sets off as it comes, any of which may end it again. */
static void take_hold(PfCombatContext *context, PfCombatStatus *status, bool is_new)
{
    PfCombatFight *fight = context->fight;
    const PfCombatFeature *feature = status->feature;
    PfCombatUnit *bearer = status->bearer;
    if (feature->flags & PF_FORBIDS_ACTING) {
        pf_drop_action(fight, bearer);
        if (fight->tables->options.stun_ends_buffs)
            pf_end_own_buffs(fight, bearer);
    }
    if (G_UNLIKELY(feature->flags & PF_HAS_IMMUNITIES))
        END_EACH(fight, context, bearer, other,
                 other != status &&
                     pf_lists_meet(fight->tables, feature->immunities, other->feature->words))
    if (G_UNLIKELY(feature->triggers[PF_ON_APPLY].count > 0) && is_still(status, feature, bearer))
        pf_trigger_status(fight, context, status, PF_ON_APPLY);
    if (feature->is_aura && is_new && status->until > fight->now)
        pulse(fight, context, status);
}

void pf_status_apply(PfCombatContext *context, const PfCombatFeature *feature, PfCombatUnit *bearer,
                     PfCombatTime lasts, int32_t stacks, int32_t shield)
{
    PfCombatFight *fight = context->fight;
    if (G_UNLIKELY(bearer->stats.flags & PF_HAS_IMMUNITIES) &&
        is_immune_to(fight, bearer, feature)) {
        PF_NARRATE(fight, "immune", bearer, NULL, 0, "{actor} is immune to %s", feature->name);
        return;
    }
    if (lasts < 0)
        lasts = pf_duration_of(context, &feature->lasts);
    if (lasts == 0 && feature->counts == feature->ends && feature->counts != PF_BY_CLOCK)
        return;
    const bool piles_up = feature->is_shorthand && fight->tables->options.statuses_stack;
    PfCombatStatus *old = piles_up ? NULL : find_status(bearer, feature);
    PfCombatStatus *status = old ?: add_status(fight, feature, bearer);
    if (status == NULL)
        return;
    if (status->has_timer) /* Renewed, it keeps its beat. */
        clear_timer(fight, status);
    status->source = context->units[PF_USER];
    status->skill = context->blow.skill;
    status->stacks = MIN(status->stacks + stacks, feature->most_stacks);
    status->shield = shield;
    set_duration(fight, status, lasts);
    if (G_LIKELY(feature->counts == PF_BY_CLOCK))
        set_timer(fight, status);
    if (G_UNLIKELY(fight->trace != NULL))
        narrate_status(fight, status, lasts);
    pf_refresh_stats(fight, bearer, feature);
    take_hold(context, status, old == NULL);
}

static void restart_swing(const PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->alive && unit->phase >= PF_PHASE_WINDUP)
        pf_schedule(unit, PF_PHASE_FREE, fight->now + 1);
}

void pf_status_fire(PfCombatFight *fight, PfCombatStatus *status)
{
    const PfCombatFeature *feature = status->feature;
    PfCombatUnit *bearer = status->bearer;
    const bool goes_on = fight->now < status->until;
    /* An aura pulses as each interval starts, and anything else as it ends. */
    const bool pulses = fight->now >= status->next_pulse && (goes_on || !feature->is_aura);
    status->has_timer = false;
    if (fight->now >= status->next_pulse)
        status->next_pulse += feature->every;
    if (goes_on)
        set_timer(fight, status);
    if (pulses && feature->each.count > 0)
        pulse(fight, NULL, status);
    if (!is_still(status, feature, bearer) ||
        (fight->now < status->until && !(feature->until != 0 && shakes_off(fight, status))))
        return;
    const bool is_own = status->source == bearer && !(feature->flags & PF_FORBIDS_ACTING);
    end(fight, NULL, status);
    if (is_own && fight->tables->options.buff_end_restarts_swing)
        restart_swing(fight, bearer);
}

static void pass_moment(PfCombatFight *fight, PfCombatStatus *status, PfCombatMoment moment)
{
    const PfCombatFeature *feature = status->feature;
    PfCombatUnit *bearer = status->bearer;
    if (moment == PF_AT_TURN_START && feature->each.count > 0) {
        pulse(fight, NULL, status);
        if (!is_still(status, feature, bearer))
            return;
    }
    const bool is_spared = moment == PF_AT_TURN_END && status->is_fresh;
    status->is_fresh &= moment != PF_AT_TURN_END;
    status->rounds_left -= moment == feature->counts && !is_spared;
    if ((moment == feature->ends && status->rounds_left <= 0) ||
        (moment == PF_AT_TURN_END && !is_spared && feature->until != 0 &&
         shakes_off(fight, status)))
        end(fight, NULL, status);
}

void pf_statuses_pass(PfCombatFight *fight, PfCombatUnit *unit, PfCombatMoment moment)
{
    for (PfCombatStatus *status = fight->statuses, *end = status + fight->n_statuses;
         status < end && fight->end == PF_FIGHT_ON; status++)
        if ((moment == PF_AT_SOURCE_TURN ? status->source : status->bearer) == unit &&
            status->feature != NULL && (status->feature->moments >> moment & 1))
            pass_moment(fight, status, moment);
}

int32_t pf_stacks_of(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatMark mark)
{
    const PfCombatTables *tables = fight->tables;
    int32_t stacks = 0;
    if (mark <= 0) {
        for (const PfCombatStatus *status = unit->is.statuses; status != NULL;
             status = status->next)
            if (status->skill == &tables->skills[-mark] &&
                !(status->feature->is_shorthand && (status->feature->flags & PF_FORBIDS_ACTING)))
                stacks += status->stacks;
        return stacks;
    }
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        stacks += pf_list_holds(tables, status->feature->words, mark) ? status->stacks : 0;
    for (int32_t i = 0; i < unit->stats.profile->n_features; i++)
        stacks += pf_list_holds(tables, unit->stats.profile->features[i]->words, mark);
    return stacks;
}

bool pf_is_immune(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatWord word)
{
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        if (pf_list_holds(fight->tables, status->feature->immunities, word))
            return true;
    for (int32_t i = 0; i < unit->stats.profile->n_features; i++)
        if (pf_list_holds(fight->tables, unit->stats.profile->features[i]->immunities, word))
            return true;
    return false;
}

bool pf_is_forbidden(const PfCombatFight *fight, const PfCombatUnit *unit,
                     const PfCombatSkill *skill)
{
    if ((unit->stats.flags & PF_FORBIDS_SKILLS) && !pf_is_attack(fight, skill))
        return true;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        if (pf_lists_meet(fight->tables, status->feature->forbids, skill->words))
            return true;
    for (int32_t i = 0; i < unit->stats.profile->n_features; i++)
        if (pf_lists_meet(fight->tables, unit->stats.profile->features[i]->forbids, skill->words))
            return true;
    return false;
}

/** Those that would end soonest go first. */
int32_t pf_pass_shields(PfCombatContext *context, PfCombatUnit *unit, int32_t points)
{
    PfCombatFight *fight = context->fight;
    while (points > 0) {
        PfCombatStatus *shield = NULL;
        for (PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
            if (status->feature->is_shield && (shield == NULL || status->until <= shield->until))
                shield = status;
        if (shield == NULL)
            break;
        const int32_t absorbed = MIN(points, shield->shield);
        PF_NARRATE(fight, "absorb", unit, NULL, absorbed, "the shield of {actor} absorbs {amount}");
        points -= absorbed;
        shield->shield -= absorbed;
        if (shield->shield == 0)
            take_off(fight, shield);
    }
    return points;
}

void pf_force_target(PfCombatFight *fight, PfCombatUnit *unit, PfCombatUnit *onto, PfCombatUnit *by,
                     PfCombatTime until)
{
    if (onto->allies == unit->allies)
        return;
    const PfCombatOptions *options = &fight->tables->options;
    int32_t kept = 0;
    if (options->statuses_stack)
        for (int32_t i = unit->is.n_forcings == PF_MAX_FORCINGS; i < unit->is.n_forcings; i++)
            if (pf_forcing_holds(fight, &unit->forcings[i]))
                unit->forcings[kept++] = unit->forcings[i];
    unit->forcings[kept] = (PfCombatForcing){onto, by, until};
    unit->is.n_forcings = (int8_t)(kept + 1);
    pf_wake(fight, unit);
    if (options->taunt_interrupts && unit->phase <= PF_PHASE_STEP)
        pf_drop_action(fight, unit);
    PF_NARRATE(fight, "taunt", unit, onto, 0, "{actor} is forced onto {target}");
}
