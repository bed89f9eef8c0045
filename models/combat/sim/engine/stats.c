#include "models/combat/sim/engine/stats.h"

#include "models/combat/sim/engine/resources.h"

#include <string.h>

/** Keeps a pile of factors finite. */
static const double LARGEST = 1e15;

static inline double changed_by(double value, PfOperation operation, double by, int32_t stacks)
{
    if (operation == PF_OPERATION__SET)
        return by;
    if (operation == PF_OPERATION__ADD)
        return value + by * stacks;
    do
        value *= by;
    while (--stacks > 0 && fabs(value) < LARGEST);
    return fabs(value) > LARGEST ? copysign(LARGEST, value) : value;
}

static inline bool may_change(uint64_t changed, int32_t stat)
{
    return changed >> (stat & 63) & 1;
}

static void apply_feature(PfCombatContext *context, const PfCombatFeature *feature,
                          PfOperation operation)
{
    const PfCombatChange *change = &context->fight->tables->changes[feature->changes.first];
    for (const PfCombatChange *end = change + feature->changes.count; change < end; change++)
        if (change->stat == context->stat && change->operation == operation)
            context->so_far = changed_by(context->so_far, operation,
                                         pf_number_of(context, &change->by), context->blow.stacks);
}

static inline bool concerns(const PfCombatFeature *feature, int32_t stat, PfOperation operation)
{
    return (feature->operations >> operation & 1) && may_change(feature->changed, stat);
}

static void apply_own_features(PfCombatContext *context, const PfCombatProfile *profile)
{
    context->blow.stacks = 1;
    for (PfOperation operation = 0; operation <= PF_OPERATION__MULTIPLY; operation++) {
        for (int32_t i = 0; i < profile->n_features; i++)
            if (concerns(profile->features[i], context->stat, operation))
                apply_feature(context, profile->features[i], operation);
        if (operation != PF_OPERATION__ADD || profile->hero == NULL)
            continue;
        if (context->stat == PF_STAT_HP)
            context->so_far += profile->hero->hp_upgrades * profile->hero->upgrade.hp;
        else if (context->stat == PF_STAT_ATTACK)
            context->so_far += profile->hero->attack_upgrades * profile->hero->upgrade.attack;
    }
}

static void apply_statuses(PfCombatContext *context, const PfCombatUnit *unit)
{
    uint32_t operations = 0;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        operations |=
            may_change(status->feature->changed, context->stat) ? status->feature->operations : 0;
    for (; operations != 0; operations &= operations - 1) {
        const PfOperation operation = (PfOperation)__builtin_ctz(operations);
        for (const PfCombatStatus *status = unit->is.statuses; status != NULL;
             status = status->next) {
            context->units[PF_SOURCE] = status->source;
            context->blow.stacks = status->stacks;
            if (concerns(status->feature, context->stat, operation))
                apply_feature(context, status->feature, operation);
        }
    }
}

static double written_value(PfCombatContext *context, const PfCombatProfile *profile, int32_t stat)
{
    const PfCombatTables *tables = context->fight->tables;
    if (stat == PF_STAT_LEVEL && profile->hero != NULL)
        return profile->hero->level;
    const double value = pf_amount_value(context, &profile->amounts[stat]);
    const PfCombatSpan words = tables->stat_words[stat];
    return words.count > 0 && value > 0 ? tables->lists[words.first + (int32_t)value - 1] : value;
}

__attribute__((cold)) static double refuse_circle(PfCombatFight *fight,
                                                  const PfCombatContext *context)
{
    const char *origin = NULL;
    for (; context != NULL && origin == NULL; context = context->cause)
        if (context->stat >= 0)
            origin = context->units[PF_USER]->stats.profile->amounts[context->stat].origin;
    pf_fight_fail(fight, "%s depends on itself, or on too many other stats", origin ?: "a stat");
    return 0;
}

G_NO_INLINE static double work_out(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                                   int32_t stat)
{
    if (cause != NULL && cause->stat == stat && cause->units[PF_USER] == unit &&
        !isnan(cause->so_far))
        return cause->so_far;
    if (G_UNLIKELY(fight->fault != NULL))
        return 0;
    const uint32_t effort = fight->effort;
    PfCombatContext context;
    pf_context_init(&context, fight, cause, unit, unit);
    if (G_UNLIKELY(context.depth > 2 * PF_MAX_DEPTH || ++fight->effort > PF_MAX_EFFORT))
        return refuse_circle(fight, cause);
    if (cause != NULL) {
        context.run.random = cause->run.random;
        context.run.without_dice = cause->run.without_dice;
    }
    const PfCombatProfile *profile = unit->stats.profile;
    context.stat = stat;
    context.so_far = NAN;
    context.so_far = written_value(&context, profile, stat);
    if (may_change(profile->changed, stat))
        apply_own_features(&context, profile);
    if (unit->stats.values != profile->stats.values)
        apply_statuses(&context, unit);

    if (!context.run.varies && fight->fault == NULL)
        unit->stats.values[stat] = context.so_far;
    if (cause != NULL)
        cause->run.varies |= context.run.varies;
    else
        fight->effort = effort;
    return context.so_far;
}

/** A user's stat that is just dice as written, such as its attack, needs no context of its own. */
double pf_work_out_stat(PfCombatFight *fight, PfCombatContext *cause, PfCombatUnit *unit,
                        int32_t stat)
{
    const PfCombatProfile *profile = unit->stats.profile;
    if (cause != NULL && stat < 64 && (profile->rolled >> stat & 1) && cause->stat < 0 &&
        cause->units[PF_USER] == unit && !may_change(unit->stats.changed, stat))
        return pf_amount_value(cause, &profile->amounts[stat]);
    return work_out(fight, cause, unit, stat);
}

double pf_mean_stat(PfCombatFight *fight, PfCombatUnit *unit, int32_t stat)
{
    PfRandom *dice = g_steal_pointer(&fight->dice);
    const double value = pf_stat(fight, unit, stat);
    fight->dice = dice;
    return value;
}

int32_t pf_starting_hp(PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatHeroState *hero = unit->stats.profile->hero;
    const double hp = pf_stat(fight, unit, PF_STAT_HP) * (hero != NULL ? hero->condition : 1);
    return MAX(pf_whole_points(hp), 1);
}

void pf_attack_times(PfCombatFight *fight, PfCombatUnit *unit, PfCombatTime *windup,
                     PfCombatTime *period)
{
    const double whole = pf_stat(fight, unit, PF_STAT_PERIOD);
    const double blow = pf_stat(fight, unit, PF_STAT_WINDUP);
    *period = pf_action_time(MAX(whole, 0.001) * PF_SECOND);
    *windup = blow < 0 ? *period / 2 : MIN(pf_action_time(blow * PF_SECOND), *period);
}

static void derive_pace(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatStats *stats = &unit->stats;
    double speed = pf_stat(fight, unit, PF_STAT_SPEED);
    speed *= pf_stat(fight, unit, PF_STAT_WALK_SPEED);
    speed = MIN(speed, PF_SECOND);
    stats->step_time[0] = stats->step_time[1] = 0;
    if (!(speed > 0) || (stats->flags & PF_FORBIDS_MOVING))
        return;
    stats->step_time[0] = pf_action_time(PF_SECOND / speed);
    stats->step_time[1] = pf_action_time(PF_SECOND * G_SQRT2 / speed);
    stats->pace[0] = PF_TILE / (uint32_t)stats->step_time[0];
    stats->pace[1] = PF_TILE / (uint32_t)stats->step_time[1];
}

static void derive_swing(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatStats *stats = &unit->stats;
    pf_attack_times(fight, unit, &stats->windup, &stats->recovery);
    stats->recovery -= stats->windup;
    const double speed = pf_stat(fight, unit, PF_STAT_ATTACK_SPEED);
    if (speed != 1) {
        stats->windup = pf_action_time(stats->windup / MAX(speed, 1e-9));
        stats->recovery = pf_action_time(stats->recovery / MAX(speed, 1e-9));
        stats->recovery = MAX(stats->recovery, 1);
    }
    stats->recovery += fight->tables->options.pause;
}

#define BIT(stat) ((uint64_t)1 << PF_STAT_##stat)

/** Only what follows from the @changed stats. */
static inline void derive(PfCombatFight *fight, PfCombatUnit *unit, uint64_t changed)
{
    const PfCombatTables *tables = fight->tables;
    PfCombatStats *stats = &unit->stats;
    if (!tables->rich_damage) {
        stats->blow =
            pf_whole_points(stats->values[PF_STAT_ATTACK] * stats->values[PF_STAT_DAMAGE_DEALT]);
        stats->hurts_plainly = stats->values[PF_STAT_DAMAGE_TAKEN] == 1;
    }
    if (!tables->takes_turns && (changed & (BIT(WINDUP) | BIT(PERIOD) | BIT(ATTACK_SPEED))))
        derive_swing(fight, unit);
    if (tables->arena.width == 0)
        return;
    if (changed & (BIT(SPEED) | BIT(WALK_SPEED)))
        derive_pace(fight, unit);
    if (changed & BIT(RANGE)) {
        const double range = pf_stat(fight, unit, PF_STAT_RANGE) * PF_TILE;
        stats->attack_reach =
            (PfCombatLength)(CLAMP(range, 0, PF_ANY_LENGTH) + 0.5) + stats->body.radius;
    }
}

void pf_derive_stats(PfCombatFight *fight, PfCombatUnit *unit)
{
    derive(fight, unit, UINT64_MAX);
}

static void change_values(const PfCombatTables *tables, const PfCombatUnit *unit,
                          uint32_t operations)
{
    double *values = unit->stats.values;
    for (; operations != 0; operations &= operations - 1) {
        const PfOperation operation = (PfOperation)__builtin_ctz(operations);
        for (const PfCombatStatus *status = unit->is.statuses; status != NULL;
             status = status->next) {
            const PfCombatChange *change = &tables->changes[status->feature->changes.first];
            for (int32_t left = status->feature->changes.count; left > 0; left--, change++)
                if (change->operation == operation && !isnan(values[change->stat]))
                    values[change->stat] = change->by.formula != 0
                                               ? NAN
                                               : changed_by(values[change->stat], operation,
                                                            change->by.value, status->stacks);
        }
    }
}

/** HP that were rolled are not rolled again: the statuses change what the unit started with. */
G_NO_INLINE static void follow_hp(PfCombatFight *fight, PfCombatUnit *unit)
{
    PfCombatContext context;
    pf_context_init(&context, fight, NULL, unit, unit);
    context.stat = PF_STAT_HP;
    context.so_far = unit->start_hp;
    apply_statuses(&context, unit);
    const int32_t full = unit->stats.profile->stats.full_hp == 0
                             ? MAX(pf_whole_points(context.so_far), 1)
                             : pf_starting_hp(fight, unit);
    if (unit->max_hp > 0)
        unit->max_hp = MAX(unit->max_hp + (full - unit->stats.full_hp), 1);
    unit->hp = MIN(unit->hp, unit->max_hp);
    unit->stats.full_hp = full;
}

static void follow_behaviour(const PfCombatTables *tables, PfCombatUnit *unit)
{
    const PfCombatStatus *status = unit->is.statuses;
    while (status != NULL && !(status->feature->flags & PF_OVERRIDES_BEHAVIOUR))
        status = status->next;
    unit->stats.behaviour = status != NULL ? &tables->behaviours[status->feature->behaviour]
                                           : &unit->stats.profile->behaviour;
    unit->stats.rules = &tables->rules[unit->stats.behaviour->list.first];
}

G_NO_INLINE static void refresh_values(PfCombatFight *fight, PfCombatUnit *unit, uint64_t changed,
                                       uint32_t operations)
{
    const PfCombatTables *tables = fight->tables;
    const PfCombatProfile *profile = unit->stats.profile;
    const uint32_t flags = unit->stats.flags;
    const int32_t full_hp = unit->stats.full_hp;
    const PfCombatBehaviour *behaviour = unit->stats.behaviour;
    const PfCombatRule *rules = unit->stats.rules;
    if (G_UNLIKELY(tables->has_regen))
        pf_regain(fight, unit);
    unit->stats = profile->stats;
    unit->stats.behaviour = behaviour;
    unit->stats.rules = rules;
    unit->stats.flags = flags;
    unit->stats.full_hp = full_hp;
    if (changed != 0) {
        unit->stats.values = fight->all_values + (unit - fight->units) * tables->n_stats;
        memcpy(unit->stats.values, profile->underived, sizeof(double) * (size_t)tables->n_stats);
        unit->stats.changed = changed;
        change_values(tables, unit, operations);
        if (tables->rich_damage)
            unit->stats.stamp = pf_stamp_of(unit, UINT64_MAX);
        derive(fight, unit, tables->rich_damage ? UINT64_MAX : changed);
    }
    if (G_UNLIKELY(tables->hp_may_change))
        follow_hp(fight, unit);
}

void pf_refresh_stats(PfCombatFight *fight, PfCombatUnit *unit, const PfCombatFeature *cause)
{
    const PfCombatProfile *profile = unit->stats.profile;
    uint32_t flags = profile->stats.flags, operations = 0;
    uint8_t moments = 0;
    uint64_t changed = 0;
    PfCombatTime disabled_until = flags & PF_FORBIDS_ACTING ? PF_COMBAT_MAX_SECONDS * PF_SECOND : 0;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next) {
        const PfCombatFeature *feature = status->feature;
        flags |= feature->flags;
        operations |= feature->operations;
        changed |= feature->changed;
        moments |= feature->moments;
        if (feature->flags & PF_FORBIDS_ACTING)
            disabled_until = MAX(disabled_until, status->until);
    }
    flags |= changed & profile->idle_reads ? profile->idle_triggers : 0;
    fight->triggers |= flags;
    unit->stats.flags = flags;
    unit->is.moments = moments;
    unit->is.disabled_until = disabled_until;
    if (cause->changed != 0)
        refresh_values(fight, unit, changed, operations);
    if (G_UNLIKELY((flags | cause->flags) & PF_OVERRIDES_BEHAVIOUR))
        follow_behaviour(fight->tables, unit);
}
