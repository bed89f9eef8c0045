#include "models/combat/sim/engine/profile.h"

#include "models/combat/sim/engine/names.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/stats.h"

#include <string.h>

/** Formulas take a unit with no side for one that is whole, and in no fight. */
static void make_stand_in(PfCombatUnit *unit, const PfCombatProfile *profile)
{
    unit->is = (PfCombatUnitState){0};
    unit->stats = profile->stats;
    unit->allies = unit->enemies = NULL;
}

static void add_feature(PfCombatFight *fight, PfCombatProfile *profile, int32_t index)
{
    const PfCombatFeature *feature = &fight->tables->features[index];
    if (profile->n_features == PF_COMBAT_MAX_FEATURES) {
        pf_fight_fail(fight, "%s has more than %d traits and items", profile->kind->name,
                      PF_COMBAT_MAX_FEATURES);
        return;
    }
    profile->features[profile->n_features++] = feature;
    profile->changed |= feature->changed;
    profile->stats.flags |= feature->flags;
}

/** The row of the highest level that the hero has reached, or 0. */
static int32_t growth_of(const PfCombatTables *tables, const PfCombatProfile *profile)
{
    const PfCombatSpan rows = profile->kind->growth;
    int32_t best = 0;
    for (int32_t row = rows.first; row < rows.first + rows.count; row++)
        if (tables->features[row].level <= profile->hero->level &&
            tables->features[row].level > tables->features[best].level)
            best = row;
    return best;
}

static void list_features(PfCombatFight *fight, PfCombatProfile *profile)
{
    const PfCombatTables *tables = fight->tables;
    const PfCombatKind *kind = profile->kind;
    profile->n_features = 0;
    profile->changed = profile->rolled = 0;
    if (profile->hero != NULL && profile->hero->hp_upgrades + profile->hero->attack_upgrades > 0)
        profile->changed = 1 << PF_STAT_HP | 1 << PF_STAT_ATTACK;
    if (profile->hero != NULL && growth_of(tables, profile) != 0)
        add_feature(fight, profile, growth_of(tables, profile));
    for (int32_t i = 0; i < kind->features.count; i++)
        add_feature(fight, profile, tables->lists[kind->features.first + i]);
    for (const PfCombatSlot *slot = kind->slots; slot < kind->slots + tables->n_slots; slot++)
        if (slot->item > 0)
            add_feature(fight, profile, tables->lists[slot->items.first + slot->item - 1]);
}

static void settle_values(PfCombatFight *fight, PfCombatProfile *profile, PfCombatUnit *unit)
{
    const PfCombatTables *tables = fight->tables;
    const int32_t n_stats = tables->n_stats;
    double *values = profile->stats.values;
    const PfCombatAmount *amount = profile->amounts;
    for (int32_t stat = 0; stat < n_stats; stat++, amount++)
        values[stat] =
            amount->formula == NULL && (amount->dice | tables->stat_words[stat].count) == 0
                ? amount->flat * amount->scale
                : NAN;
    if (profile->hero != NULL)
        values[PF_STAT_LEVEL] = profile->hero->level;
    for (uint64_t left = profile->changed; left != 0; left &= left - 1)
        for (int32_t stat = __builtin_ctzll(left); stat < n_stats; stat += 64)
            values[stat] = NAN;
    memcpy(profile->underived, values, sizeof *values * (size_t)n_stats);
    for (int32_t stat = 0; stat < n_stats; stat++) {
        if (!isnan(profile->underived[stat]))
            continue;
        pf_stat(fight, unit, stat);
        profile->underived[stat] = profile->amounts[stat].formula != NULL ? NAN : values[stat];
    }
    for (int32_t i = 0; i < profile->n_features; i++) {
        const PfCombatSpan changes = profile->features[i]->changes;
        for (int32_t j = changes.first; j < changes.first + changes.count; j++)
            if (tables->changes[j].by.formula != 0)
                profile->underived[tables->changes[j].stat] = NAN;
    }
}

static void note_unusual_stats(const PfCombatTables *tables, PfCombatProfile *profile)
{
    const double *values = profile->stats.values;
    for (int32_t stat = 0; stat < MIN(tables->n_stats, 64); stat++)
        if (isnan(values[stat]) && !(profile->changed >> stat & 1) && stat != PF_STAT_LEVEL &&
            profile->amounts[stat].mentions == 0 && tables->stat_words[stat].count == 0)
            profile->rolled |= (uint64_t)1 << stat;
    bool is_usual = values[PF_STAT_HIT_CHANCE] == 1 && values[PF_STAT_DODGE_CHANCE] == 0 &&
                    values[PF_STAT_DAMAGE_DEALT] == 1 && values[PF_STAT_DAMAGE_TAKEN] == 1 &&
                    values[PF_STAT_ARMOUR] == 0 && !(profile->stats.flags & PF_HAS_IMMUNITIES);
    for (int32_t type = 0; type < tables->n_damage_types; type++)
        is_usual &= values[tables->first_resistance + type] == 0;
    profile->stats.flags &= ~(uint32_t)PF_HAS_FACTORS;
    profile->stats.flags |= is_usual ? 0 : PF_HAS_FACTORS;
}

/** Whether @effect does nothing for as long as no status changes the stats that it @reads. */
static bool is_idle(PfCombatContext *context, const PfCombatEffect *effect, uint64_t *reads)
{
    const PfCombatAmount *condition = &context->fight->tables->amounts[effect->condition];
    PfFormulaStep program[256];
    *reads |= condition->reads;
    return condition->formula != NULL && condition->flat == 0 && effect->to <= PF_SCOPE_SELF &&
           effect->otherwise.count == 0 && effect->times.formula == 0 &&
           (effect->after.time | effect->after.formula) == 0 &&
           pf_formula_room(condition->formula) <= G_N_ELEMENTS(program) &&
           pf_formula_specialise(condition->formula, pf_is_fixed_for_user, &context->run, program)
                   .n_steps == 0 &&
           program->number == 0;
}

/** A game may give everyone a trigger, such as a counter, that few have the stats for. */
static void find_idle_triggers(PfCombatFight *fight, PfCombatProfile *profile, PfCombatUnit *unit)
{
    PfCombatContext context;
    pf_context_init(&context, fight, NULL, unit, unit);
    profile->idle_triggers = 0;
    profile->idle_reads = 0;
    for (uint32_t left = profile->stats.flags & ((1U << PF_N_EVENTS) - 1); left != 0;
         left &= left - 1) {
        const int event = __builtin_ctz(left);
        uint64_t reads = 0;
        bool are_idle = true;
        for (int32_t i = 0; i < profile->n_features; i++) {
            const PfCombatSpan effects = profile->features[i]->triggers[event];
            for (int32_t j = effects.first; j < effects.first + effects.count && are_idle; j++)
                are_idle = is_idle(&context, &fight->tables->effects[j], &reads);
        }
        profile->idle_triggers |= (uint32_t)are_idle << event;
        profile->idle_reads |= are_idle ? reads : 0;
    }
    profile->stats.flags &= ~profile->idle_triggers;
}

static void learn(PfCombatFight *fight, PfCombatProfile *profile, int32_t skill)
{
    for (int32_t i = 0; i < profile->n_skills; i++)
        if (profile->skills[i] == skill)
            return;
    if (skill == PF_SKILL_ATTACK)
        return;
    if (profile->n_skills == PF_COMBAT_MAX_KNOWN) {
        pf_fight_fail(fight, "%s has more than %d skills", profile->kind->name,
                      PF_COMBAT_MAX_KNOWN);
        return;
    }
    profile->skills[profile->n_skills++] = (int16_t)skill;
    profile->cooldowns[skill] =
        fight->tables->skills[skill].has_cooldown ? (uint8_t)profile->n_cooldowns++ : 0;
}

static void learn_from_rule(PfCombatFight *fight, PfCombatProfile *profile,
                            const PfCombatRule *rule)
{
    if (rule->only_for != 0 && !(rule->only_for & profile->tags))
        return;
    profile->asks |= rule->type == PF_RULE_ASK;
    learn(fight, profile, rule->skill);
    learn(fight, profile, rule->self_skill);
    for (int32_t i = 0; i < rule->members.count; i++)
        learn_from_rule(fight, profile, &fight->tables->rules[rule->members.first + i]);
}

void pf_choose_rules(const PfCombatTables *tables, PfCombatBehaviour *behaviour, PfCombatTags tags)
{
    behaviour->rules = behaviour->cooling_rules = 0;
    for (int32_t i = 0; i < behaviour->list.count; i++) {
        const PfCombatRule *rule = &tables->rules[behaviour->list.first + i];
        if (rule->only_for != 0 && !(rule->only_for & tags))
            continue;
        behaviour->rules |= (uint64_t)1 << i;
        if (rule->type != PF_RULE_USE || rule->skill == PF_SKILL_ATTACK)
            behaviour->cooling_rules |= (uint64_t)1 << i;
    }
}

static void learn_from_behaviour(PfCombatFight *fight, PfCombatProfile *profile, int32_t behaviour)
{
    const PfCombatSpan list = fight->tables->behaviours[behaviour].list;
    for (int32_t i = 0; i < list.count; i++)
        learn_from_rule(fight, profile, &fight->tables->rules[list.first + i]);
}

/** A player that needs no script knows the skills of them all. */
static void settle_scripts(PfCombatFight *fight, PfCombatProfile *profile)
{
    const PfCombatTables *tables = fight->tables;
    const bool is_hero = profile->hero != NULL;
    profile->chooser =
        is_hero ? tables->choosers[tables->player] : (PfCombatChooser)tables->monster_player;
    profile->mistakes = is_hero ? tables->mistakes : tables->monster_mistakes;
    profile->asks = profile->chooser != PF_CHOOSER_OWN || profile->mistakes > 0;
    const bool knows_all = is_hero && profile->chooser != PF_CHOOSER_OWN;
    const int32_t first = profile->kind->behaviour + (is_hero && !knows_all ? tables->player : 0);
    profile->n_scripts = knows_all ? tables->n_scripts : 1;
    for (int32_t i = 0; i < profile->n_scripts; i++) {
        profile->scripts[i] = tables->behaviours[first + i];
        pf_choose_rules(tables, &profile->scripts[i], profile->tags);
        learn_from_behaviour(fight, profile, first + i);
    }
}

static void settle_skills(PfCombatFight *fight, PfCombatProfile *profile, double level)
{
    const PfCombatTables *tables = fight->tables;
    for (int32_t i = 0; i < profile->n_skills; i++)
        profile->cooldowns[profile->skills[i]] = 0;
    profile->n_skills = 0;
    profile->n_cooldowns = 1; /* For skills that it does not know. */
    settle_scripts(fight, profile);
    profile->n_named_skills = profile->n_skills;
    for (int32_t i = 0; i < profile->n_features; i++) {
        const int32_t *pairs = &tables->lists[profile->features[i]->skills.first];
        for (int32_t j = 0; j < profile->features[i]->skills.count; j += 2)
            if (pairs[j + 1] <= level)
                learn(fight, profile, pairs[j]);
    }
    for (int32_t i = 0; i < profile->n_scripts && profile->n_skills > profile->n_named_skills; i++)
        profile->scripts[i].rules |= (uint64_t)1 << profile->scripts[i].list.count;

    PfCombatBehaviour *own = &profile->behaviour;
    *own = profile->scripts[0];
    if (profile->chooser != PF_CHOOSER_OWN || profile->mistakes > 0)
        *own = (PfCombatBehaviour){own->target, own->aim, {PF_RULE_OF_PLAYER, 1}, 1, 1};
    profile->stats.behaviour = own;
    profile->stats.rules = &tables->rules[own->list.first];
}

static void settle_hp(PfCombatFight *fight, PfCombatProfile *profile, PfCombatUnit *unit)
{
    const bool is_rolled = isnan(unit->stats.values[PF_STAT_HP]);
    unit->stats.full_hp = is_rolled ? 0 : pf_starting_hp(fight, unit);
    profile->mean_hp = is_rolled ? MAX(pf_stat(fight, unit, PF_STAT_HP) *
                                           (profile->hero != NULL ? profile->hero->condition : 1),
                                       1)
                                 : unit->stats.full_hp;
}

/** Whether all but its HP and its attack are plain numbers, and still those that it has. */
static bool differs_only_in_strength(const PfCombatTables *tables, const PfCombatProfile *profile)
{
    const double *values = profile->stats.values;
    if (tables->rich_damage || profile->changed >> (PF_STAT_ATTACK + 1) != 0 ||
        values[PF_STAT_LEVEL] != profile->hero->level)
        return false;
    const PfCombatAmount *amount = &profile->amounts[PF_STAT_ATTACK + 1];
    for (int32_t stat = PF_STAT_ATTACK + 1; stat < tables->n_stats; stat++, amount++)
        if (G_UNLIKELY(values[stat] != amount->flat * amount->scale) && stat != PF_STAT_LEVEL)
            return false;
    return true;
}

void pf_settle_progress(PfCombatFight *fight, int32_t hero)
{
    PfCombatProfile *profile = &fight->profiles[hero];
    double *values = profile->stats.values;
    if (!differs_only_in_strength(fight->tables, profile)) {
        pf_settle_profile(fight, hero);
        return;
    }
    PfCombatUnit unit;
    make_stand_in(&unit, profile);
    if (profile->hero->hp_upgrades + profile->hero->attack_upgrades > 0)
        profile->changed = 1 << PF_STAT_HP | 1 << PF_STAT_ATTACK;
    for (int32_t stat = PF_STAT_HP; stat <= PF_STAT_ATTACK; stat++)
        profile->underived[stat] = values[stat] =
            profile->changed != 0 ? pf_work_out_stat(fight, NULL, &unit, stat)
                                  : profile->amounts[stat].flat * profile->amounts[stat].scale;
    settle_hp(fight, profile, &unit);
    profile->stats.full_hp = unit.stats.full_hp;
    profile->stats.blow = pf_whole_points(values[PF_STAT_ATTACK] * values[PF_STAT_DAMAGE_DEALT]);
}

void pf_settle_profile(PfCombatFight *fight, int32_t index)
{
    const PfCombatTables *tables = fight->tables;
    const PfCombatKind *kind = &tables->kinds[index];
    PfCombatProfile *profile = &fight->profiles[index];
    profile->kind = kind;
    profile->tags = kind->tags;
    profile->hero = index < tables->n_heroes ? &tables->heroes[index] : NULL;
    profile->amounts = &tables->stat_amounts[(size_t)index * (size_t)tables->n_stats];
    profile->stats = (PfCombatStats){
        .profile = profile,
        .values = profile->stats.values,
        .stamp = pf_hash_pair(++fight->n_stamps, 0),
        .projectile = kind->projectile != 0 ? &tables->projectiles[kind->projectile] : NULL,
        .body = tables->arena.width > 0 ? kind->body : (PfCombatCapsule){0}};
    list_features(fight, profile);

    PfCombatUnit unit;
    fight->dice = NULL;
    make_stand_in(&unit, profile);
    settle_values(fight, profile, &unit);
    pf_derive_stats(fight, &unit);
    pf_attack_times(fight, &unit, &profile->windup, &profile->period);
    unit.stats.has_two_layers = pf_stat(fight, &unit, PF_STAT_HEALTH_LAYERS) >= 2;
    settle_hp(fight, profile, &unit);
    profile->stats = unit.stats;
    if (tables->rich_damage) {
        note_unusual_stats(tables, profile);
        find_idle_triggers(fight, profile, &unit);
    }
    if (tables->has_supplies)
        pf_settle_supplies(fight, profile);
    settle_skills(fight, profile, pf_stat(fight, &unit, PF_STAT_LEVEL));
}

double pf_profile_stat(PfCombatFight *fight, const PfCombatProfile *profile, int32_t stat)
{
    PfCombatUnit unit;
    make_stand_in(&unit, profile);
    return stat == PF_STAT_HP ? profile->mean_hp : pf_mean_stat(fight, &unit, stat);
}

double pf_profile_formula(PfCombatFight *fight, const PfCombatProfile *profile,
                          PfCombatFormula formula)
{
    const PfCombatAmount *amount = &fight->tables->amounts[formula];
    PfCombatUnit unit;
    PfCombatContext context;
    fight->dice = NULL;
    make_stand_in(&unit, profile);
    pf_context_init(&context, fight, NULL, &unit, &unit);
    const double value = pf_formula_value(amount->formula->program, &context.run);
    return context.run.fault == NULL ? value : NAN;
}
