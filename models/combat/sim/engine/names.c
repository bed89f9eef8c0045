#include "models/combat/sim/engine/names.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/conditions.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/statuses.h"

#define CONTEXT ((PfCombatContext *)run)

/** For what may change during a fight. Returns NULL for a unit that is in none. */
static inline PfCombatUnit *fighter(const PfFormula *formula, PfFormulaRun *run)
{
    PfCombatUnit *unit = CONTEXT->units[formula->subject];
    run->varies = true;
    return unit->allies != NULL ? unit : NULL;
}

static double whole_hp(const PfFormula *formula, PfFormulaRun *run)
{
    PfCombatUnit *unit = CONTEXT->units[formula->subject];
    const PfCombatHeroState *hero = unit->stats.profile->hero;
    return unit->stats.full_hp > 0
               ? unit->stats.full_hp
               : pf_stat_in(CONTEXT, unit, PF_STAT_HP) * (hero != NULL ? hero->condition : 1);
}

#define OF_UNIT(name, value, outside)                               \
    static double name(const PfFormula *formula, PfFormulaRun *run) \
    {                                                               \
        const PfCombatUnit *unit = fighter(formula, run);           \
        return unit != NULL ? (value) : (outside);                  \
    }

#define OF_BLOW(name, value)                                                      \
    static double name(G_GNUC_UNUSED const PfFormula *formula, PfFormulaRun *run) \
    {                                                                             \
        return value;                                                             \
    }

/* clang-format off */
OF_UNIT(hp, unit->hp, whole_hp(formula, run))
OF_UNIT(max_hp, unit->max_hp > 0 ? unit->max_hp : unit->stats.full_hp, whole_hp(formula, run))
OF_UNIT(standing, unit->alive, true)
OF_UNIT(down, unit->is.down, false)
OF_UNIT(can_act, unit->alive && !(unit->stats.flags & PF_FORBIDS_ACTING), true)
OF_UNIT(allies, unit->allies->n_alive, 1)
OF_UNIT(enemies, unit->enemies->n_alive, 1)
OF_UNIT(fallen, pf_list_units(CONTEXT->fight, unit, PF_SCOPE_FALLEN_ALLIES, (PfCombatUnit *[PF_COMBAT_MAX_UNITS]){0}), 0)
OF_UNIT(time_now, (double)CONTEXT->fight->now / PF_SECOND, 0)
OF_UNIT(round_now, CONTEXT->fight->tables->takes_turns ? CONTEXT->fight->turn.round : CONTEXT->fight->now / PF_SECOND + 1, 1)

OF_BLOW(amount, CONTEXT->blow.amount)
OF_BLOW(dealt, CONTEXT->blow.dealt)
OF_BLOW(roll, CONTEXT->blow.roll)
OF_BLOW(stacks, CONTEXT->blow.stacks)
OF_BLOW(reaction, CONTEXT->blow.is_reaction)
OF_BLOW(critical, pf_is_critical(CONTEXT))
OF_BLOW(type, pf_damage_type(CONTEXT))
OF_BLOW(resist, pf_resistance(CONTEXT, CONTEXT->units[PF_TARGET], pf_damage_type(CONTEXT)))
OF_BLOW(estimate, pf_estimate_skill(CONTEXT))
OF_BLOW(friendly, CONTEXT->units[PF_USER]->allies == CONTEXT->units[PF_TARGET]->allies)
/* clang-format on */

static double distance(const PfFormula *formula, PfFormulaRun *run)
{
    if (fighter(formula, run) == NULL)
        return 0;
    return sqrt((double)pf_distance_square(CONTEXT->fight, CONTEXT->units[PF_USER],
                                           CONTEXT->units[PF_TARGET])) /
           PF_TILE;
}

/** The amount's dice alone, rolled once more. */
static double extra_dice(G_GNUC_UNUSED const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatAmount *rolled = g_steal_pointer(&CONTEXT->blow.rolled);
    if (rolled == NULL)
        return 0;
    const bool was_without = run->without_dice;
    const double again = pf_amount_value(CONTEXT, rolled);
    run->without_dice = true;
    const double rest = pf_amount_value(CONTEXT, rolled);
    run->without_dice = was_without;
    CONTEXT->blow.rolled = rolled;
    return again - rest;
}

static double priority(G_GNUC_UNUSED const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatSkill *skill = g_steal_pointer(&CONTEXT->blow.skill);
    const double value = skill != NULL ? pf_number_of(CONTEXT, &skill->priority) : 0;
    CONTEXT->blow.skill = skill;
    return value;
}

static double repeats(G_GNUC_UNUSED const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatSkill *skill = g_steal_pointer(&CONTEXT->blow.skill);
    const double value =
        skill != NULL
            ? pf_count_of(CONTEXT, &CONTEXT->fight->tables->skills[skill->main_skill].repeat,
                          PF_COMBAT_MAX_REPEATS)
            : 1;
    CONTEXT->blow.skill = skill;
    return value;
}

const PfCombatName pf_blow_names[] = {
    {"estimate", estimate, PF_MENTIONS_ACTION},
    {"repeats", repeats, PF_MENTIONS_ACTION},
    {"amount", amount, PF_MENTIONS_ACTION},
    {"dealt", dealt, PF_MENTIONS_ACTION},
    {"roll", roll, PF_MENTIONS_ACTION},
    {"critical", critical, PF_MENTIONS_ACTION | PF_MENTIONS_CRITICAL},
    {"extra_dice", extra_dice, PF_MENTIONS_ACTION},
    {"type", type, PF_MENTIONS_ACTION},
    {"resist", resist, PF_MENTIONS_ACTION | PF_MENTIONS_RESIST},
    {"priority", priority, PF_MENTIONS_ACTION | PF_MENTIONS_PRIORITY},
    {"distance", distance, PF_MENTIONS_ACTION},
    {"friendly", friendly, PF_MENTIONS_ACTION},
    {"reaction", reaction, PF_MENTIONS_ACTION},
    {"stacks", stacks, 0},
    {"round", round_now, 0},
    {"time", time_now, 0},
    {0},
};

const PfCombatName pf_unit_names[] = {
    {"fallen", fallen, 0},     {"hp", hp, 0},           {"max_hp", max_hp, 0},
    {"standing", standing, 0}, {"down", down, 0},       {"can_act", can_act, 0},
    {"allies", allies, 0},     {"enemies", enemies, 0}, {0},
};

double pf_evaluate_stat(const PfFormula *formula, PfFormulaRun *run)
{
    run->varies |= formula->subject == PF_SOURCE;
    return pf_stat_in(CONTEXT, CONTEXT->units[formula->subject], formula->index);
}

double pf_evaluate_resource(const PfFormula *formula, PfFormulaRun *run)
{
    PfCombatUnit *unit = fighter(formula, run);
    return unit != NULL ? pf_resource(CONTEXT->fight, unit, formula->index)
                        : pf_stat_in(CONTEXT, CONTEXT->units[formula->subject],
                                     pf_resource_stat(formula->index, PF_RESOURCE_MAX));
}

double pf_evaluate_constant(const PfFormula *formula, PfFormulaRun *run)
{
    return CONTEXT->fight->tables->numbers[formula->index];
}

double pf_evaluate_skill_stat(const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatSkill *skill = CONTEXT->blow.skill ?: CONTEXT->fight->attack;
    return CONTEXT->fight->tables->numbers[skill->first_stat + formula->index];
}

/** A number finds the last key that it has reached. Returns -1 if there is none. */
static int32_t find_key(const double *keys, int32_t count, bool by_word, double key)
{
    if (by_word && key >= 1 && key <= count && keys[(int32_t)key - 1] == key)
        return (int32_t)key - 1;
    int32_t index = count - 1;
    while (index >= 0 && (by_word ? keys[index] != key : keys[index] > key + 1e-9))
        index--;
    return index;
}

double pf_evaluate_lookup(const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatTables *tables = CONTEXT->fight->tables;
    const PfCombatLookup *lookup = &tables->lookups[formula->index];
    int32_t cell = 0;
    for (int side = 0; side < 2 && cell >= 0 && formula->operands[side] != NULL; side++) {
        const PfCombatSpan keys = lookup->keys[side];
        const int32_t index =
            find_key(&tables->numbers[keys.first], keys.count, lookup->by_word[side],
                     pf_formula_value(formula->operands[side], run));
        cell = index >= 0 ? cell * keys.count + index : -1;
    }
    if (cell >= 0 && !isnan(tables->numbers[lookup->first + cell]))
        return tables->numbers[lookup->first + cell];
    return lookup->fallback >= 0
               ? tables->numbers[lookup->fallback]
               : pf_formula_fail(run, "looks up what its table lacks, and that has no 'default'");
}

double pf_evaluate_stacks_of(const PfFormula *formula, PfFormulaRun *run)
{
    run->varies = true;
    return pf_stacks_of(CONTEXT->fight, CONTEXT->units[formula->subject],
                        (PfCombatMark)formula->operands[0]->number);
}

double pf_evaluate_left(const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatFight *fight = CONTEXT->fight;
    double left = 0;
    run->varies = true;
    for (const PfCombatStatus *status = CONTEXT->units[formula->subject]->is.statuses;
         status != NULL; status = status->next)
        if (pf_list_holds(fight->tables, status->feature->words,
                          (PfCombatWord)formula->operands[0]->number))
            left = fmax(left, status->feature->counts != PF_BY_CLOCK
                                  ? status->rounds_left
                                  : (double)(status->until - fight->now) / PF_SECOND);
    return left;
}

double pf_evaluate_has(const PfFormula *formula, PfFormulaRun *run)
{
    return pf_evaluate_stacks_of(formula, run) > 0;
}

double pf_evaluate_is(const PfFormula *formula, PfFormulaRun *run)
{
    run->varies |= formula->subject == PF_SOURCE;
    const PfCombatTags tags = CONTEXT->units[formula->subject]->stats.profile->tags;
    return (double)(tags >> (int32_t)formula->operands[0]->number & 1);
}

double pf_evaluate_skill_is(const PfFormula *formula, PfFormulaRun *run)
{
    const PfCombatSkill *skill = CONTEXT->blow.skill;
    return skill != NULL && pf_list_holds(CONTEXT->fight->tables, skill->words,
                                          (PfCombatWord)formula->operands[0]->number);
}
