#include "models/combat/sim/tables/tables.h"

#include <string.h>
#include <sys/mman.h>

/* The size of the mapping lies before the tables. */
enum { HEADER = 64 };

/* Most games use a few of these megabytes' pages, and calloc may clear them all. */
PfCombatTables *pf_tables_new(size_t n_stat_amounts)
{
    const size_t size = HEADER + sizeof(PfCombatTables) + n_stat_amounts * sizeof(PfCombatAmount);
    size_t *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        g_error("no memory for the rules");
    *memory = size;
    return (PfCombatTables *)(void *)((char *)memory + HEADER);
}

void pf_tables_free(PfCombatTables *tables)
{
    if (tables == NULL)
        return;
    size_t *memory = (size_t *)(void *)((char *)tables - HEADER);
    munmap(memory, *memory);
}

#define COPY(name, count) memcpy(copy->name, tables->name, sizeof *copy->name *(size_t)(count))
#define COPY_TABLE(type, name, limit) COPY(name, tables->n_##name);

PfCombatTables *pf_tables_copy(const PfCombatTables *tables)
{
    const size_t n_stat_amounts = (size_t)tables->n_kinds * (size_t)tables->n_stats;
    PfCombatTables *copy = pf_tables_new(n_stat_amounts);
    memcpy(copy, tables, offsetof(PfCombatTables, kinds));
    PF_COMBAT_TABLES(COPY_TABLE)
    COPY(teams, 2);
    COPY(waves, tables->n_waves);
    COPY(heroes, tables->n_heroes);
    COPY(stat_amounts, n_stat_amounts);
    return copy;
}

static double settle_rules(PfCombatTables *tables)
{
    double most = 0;
    for (PfCombatRule *rule = tables->rules, *end = rule + tables->n_rules; rule < end;) {
        const int32_t count = MAX(__builtin_popcountll(rule->roll), 1);
        double total = 0;
        for (int32_t i = 0; i < count; i++)
            total += rule[i].chance.value;
        for (int32_t i = 0; i < count; i++, rule++) {
            rule->losing_roll = total + PF_CHANCE_ROUNDING;
            if (rule->asks_first == PF_ASKS_HP_BELOW)
                rule->hp_below = tables->tests[rule->tests.first].number;
        }
        most = MAX(most, total);
    }
    return most;
}

/** Looks into groups, of which a skill may have one around all its effects. */
static int32_t only_damage_of(const PfCombatTables *tables, PfCombatSpan effects)
{
    const PfCombatEffect *effect = &tables->effects[effects.first];
    if (effects.count != 1 || effect->to != PF_SCOPE_TARGET || !effect->is_certain ||
        (effect->after.time | effect->after.formula) != 0)
        return -1;
    return effect->type == PF_EFFECT_DAMAGE  ? effects.first
           : effect->type == PF_EFFECT_GROUP ? only_damage_of(tables, effect->then)
                                             : -1;
}

static bool is_priced_by_target(const PfCombatTables *tables, const PfCombatSkill *skill)
{
    uint32_t mentions = tables->amounts[skill->requirement].mentions;
    for (int32_t i = 0; i < skill->costs.count; i++)
        mentions |= tables->amounts[tables->costs[skill->costs.first + i].amount.formula].mentions;
    return mentions & PF_MENTIONS_ACTION;
}

double pf_tables_settle(PfCombatTables *tables)
{
    for (PfCombatSkill *skill = tables->skills; skill < tables->skills + tables->n_skills;
         skill++) {
        skill->only_damage = only_damage_of(tables, skill->effects);
        skill->is_priced_by_target = is_priced_by_target(tables, skill);
    }
    return settle_rules(tables);
}
