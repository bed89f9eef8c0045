#include "models/combat/sim/engine/names.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/conditions.h"
#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/statuses.h"

#define CONTEXT ((PfCombatContext *)run)
#define SUBJECT (CONTEXT->units[step->subject])

static double whole_hp(PfCombatContext *context, PfCombatUnit *unit)
{
    const PfCombatHeroState *hero = unit->stats.profile->hero;
    return unit->stats.full_hp > 0
               ? unit->stats.full_hp
               : pf_stat_in(context, unit, PF_STAT_HP) * (hero != NULL ? hero->condition : 1);
}

static double count_fallen(PfCombatFight *fight, const PfCombatUnit *unit)
{
    PfCombatUnit *fallen[PF_COMBAT_MAX_UNITS];
    return pf_list_units(fight, unit, PF_SCOPE_FALLEN_ALLIES, fallen);
}

static inline double round_of(const PfCombatFight *fight)
{
    return fight->tables->takes_turns ? fight->turn.round : fight->now / PF_SECOND + 1;
}

static double distance_of(const PfCombatContext *context)
{
    return sqrt((double)pf_distance_square(context->fight, context->units[PF_USER],
                                           context->units[PF_TARGET])) /
           PF_TILE;
}

/** The amount's dice alone, rolled once more. */
static double roll_again(PfCombatContext *context)
{
    const PfCombatAmount *rolled = g_steal_pointer(&context->blow.rolled);
    if (rolled == NULL)
        return 0;
    const bool was_without = context->run.without_dice;
    const double again = pf_amount_value(context, rolled);
    context->run.without_dice = true;
    const double rest = pf_amount_value(context, rolled);
    context->run.without_dice = was_without;
    context->blow.rolled = rolled;
    return again - rest;
}

static double priority_of(PfCombatContext *context)
{
    const PfCombatSkill *skill = g_steal_pointer(&context->blow.skill);
    const double value = skill != NULL ? pf_number_of(context, &skill->priority) : 0;
    context->blow.skill = skill;
    return value;
}

static const PfCombatNumber *repeat_of(const PfCombatFight *fight, const PfCombatSkill *skill)
{
    return &fight->tables->skills[skill->main_skill].repeat;
}

static double count_repeats(PfCombatContext *context)
{
    const PfCombatSkill *skill = g_steal_pointer(&context->blow.skill);
    const double value = skill != NULL ? pf_count_of(context, repeat_of(context->fight, skill),
                                                     PF_COMBAT_MAX_REPEATS)
                                       : 1;
    context->blow.skill = skill;
    return value;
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

/** @earlier holds the first key of a table that has two. */
static double look_up(PfFormulaRun *run, int32_t table, const double *earlier, double last)
{
    const PfCombatTables *tables = CONTEXT->fight->tables;
    const PfCombatLookup *lookup = &tables->lookups[table];
    const int n_keys = lookup->keys[1].count > 0 ? 2 : 1;
    int32_t cell = 0;
    for (int side = 0; side < n_keys && cell >= 0; side++) {
        const PfCombatSpan keys = lookup->keys[side];
        const int32_t index = find_key(&tables->numbers[keys.first], keys.count,
                                       lookup->by_word[side], side + 1 < n_keys ? *earlier : last);
        cell = index >= 0 ? cell * keys.count + index : -1;
    }
    if (cell >= 0 && !isnan(tables->numbers[lookup->first + cell]))
        return tables->numbers[lookup->first + cell];
    return lookup->fallback >= 0
               ? tables->numbers[lookup->fallback]
               : pf_formula_fail(run, "looks up what its table lacks, and that has no 'default'");
}

static double time_left(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatWord word)
{
    double left = 0;
    for (const PfCombatStatus *status = unit->is.statuses; status != NULL; status = status->next)
        if (pf_list_holds(fight->tables, status->feature->words, word))
            left = fmax(left, status->feature->counts != PF_BY_CLOCK
                                  ? status->rounds_left
                                  : (double)(status->until - fight->now) / PF_SECOND);
    return left;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares @name. */
/** Keeps the calls of the @slow way, and so the saving of registers, out of the @quick one. */
#define TWO_WAYS(storage, name, is_quick, quick, slow)                                         \
    G_NO_INLINE static PF_FORMULA_STEP(name##_slowly, slow);                                   \
    static inline PF_FORMULA_STEP(name##_quickly, quick);                                      \
    storage double name(const PfFormulaStep *step, PfFormulaRun *run, double *slots, double x) \
    {                                                                                          \
        if (G_LIKELY(is_quick))                                                                \
            return name##_quickly(step, run, slots, x);                                        \
        return name##_slowly(step, run, slots, x);                                             \
    }                                                                                          \
    _Static_assert(true, "so that it takes a semicolon")
/* NOLINTEND(bugprone-macro-parentheses) */

#define VARYING(value) (run->varies = true, (value))

/** For what may change during a fight, with what it is for a unit that is in none. */
#define IN_FIGHT(value, outside) VARYING(G_LIKELY(SUBJECT->allies != NULL) ? (value) : (outside))

/** Who a status came from is no part of its bearer's state. */
#define OF_SUBJECT(value) (run->varies |= step->subject == PF_SOURCE, (value))

TWO_WAYS(static, hp, SUBJECT->allies != NULL, VARYING(SUBJECT->hp),
         VARYING(whole_hp(CONTEXT, SUBJECT)));
TWO_WAYS(static, max_hp, SUBJECT->allies != NULL,
         VARYING(SUBJECT->max_hp > 0 ? SUBJECT->max_hp : SUBJECT->stats.full_hp),
         VARYING(whole_hp(CONTEXT, SUBJECT)));
static PF_FORMULA_STEP(standing, IN_FIGHT(SUBJECT->alive, true));
static PF_FORMULA_STEP(down, IN_FIGHT(SUBJECT->is.down, false));
static PF_FORMULA_STEP(can_act,
                       IN_FIGHT(SUBJECT->alive && !(SUBJECT->stats.flags & PF_FORBIDS_ACTING),
                                true));
static PF_FORMULA_STEP(allies, IN_FIGHT(SUBJECT->allies->n_alive, 1));
static PF_FORMULA_STEP(enemies, IN_FIGHT(SUBJECT->enemies->n_alive, 1));
static PF_FORMULA_STEP(fallen, IN_FIGHT(count_fallen(CONTEXT->fight, SUBJECT), 0));
static PF_FORMULA_STEP(time_now, IN_FIGHT((double)CONTEXT->fight->now / PF_SECOND, 0));
static PF_FORMULA_STEP(round_now, IN_FIGHT(round_of(CONTEXT->fight), 1));
static PF_FORMULA_STEP(distance, IN_FIGHT(distance_of(CONTEXT), 0));

static PF_FORMULA_STEP(amount, CONTEXT->blow.amount);
static PF_FORMULA_STEP(dealt, CONTEXT->blow.dealt);
static PF_FORMULA_STEP(roll, CONTEXT->blow.roll);
static PF_FORMULA_STEP(stacks, CONTEXT->blow.stacks);
static PF_FORMULA_STEP(reaction, CONTEXT->blow.is_reaction);
TWO_WAYS(static, critical, CONTEXT->blow.critical != PF_CRITICAL_UNDECIDED,
         CONTEXT->blow.critical == PF_CRITICAL_YES, pf_is_critical(CONTEXT));
static PF_FORMULA_STEP(type, pf_damage_type(CONTEXT));
static PF_FORMULA_STEP(resist,
                       pf_resistance(CONTEXT, CONTEXT->units[PF_TARGET], pf_damage_type(CONTEXT)));
static PF_FORMULA_STEP(estimate, pf_estimate_skill(CONTEXT));
static PF_FORMULA_STEP(friendly,
                       CONTEXT->units[PF_USER]->allies == CONTEXT->units[PF_TARGET]->allies);
static PF_FORMULA_STEP(extra_dice, roll_again(CONTEXT));
static PF_FORMULA_STEP(priority, priority_of(CONTEXT));
static PF_FORMULA_STEP(repeats, count_repeats(CONTEXT));

TWO_WAYS(extern, pf_evaluate_stat, !isnan(SUBJECT->stats.values[step->index]),
         OF_SUBJECT(SUBJECT->stats.values[step->index]),
         OF_SUBJECT(pf_work_out_stat(CONTEXT->fight, CONTEXT, SUBJECT, step->index)));
TWO_WAYS(extern, pf_evaluate_resource,
         SUBJECT->allies != NULL && CONTEXT->fight->tables->takes_turns,
         VARYING(pf_holder_of(CONTEXT->fight, SUBJECT, step->index)->supplies[step->index]),
         IN_FIGHT(pf_resource(CONTEXT->fight, SUBJECT, step->index),
                  pf_stat_in(CONTEXT, SUBJECT, pf_resource_stat(step->index, PF_RESOURCE_MAX))));
PF_FORMULA_STEP(pf_evaluate_constant, CONTEXT->fight->tables->numbers[step->index]);
PF_FORMULA_STEP(
    pf_evaluate_skill_stat,
    CONTEXT->fight->tables
        ->numbers[(CONTEXT->blow.skill ?: CONTEXT->fight->attack)->first_stat + step->index]);
PF_FORMULA_STEP(pf_evaluate_lookup, look_up(run, step->index, &slots[step->slot], x));
PF_FORMULA_STEP(pf_evaluate_stacks_of,
                VARYING(pf_stacks_of(CONTEXT->fight, SUBJECT, (PfCombatMark)x)));
PF_FORMULA_STEP(pf_evaluate_has,
                VARYING(pf_stacks_of(CONTEXT->fight, SUBJECT, (PfCombatMark)x) > 0));
PF_FORMULA_STEP(pf_evaluate_left, VARYING(time_left(CONTEXT->fight, SUBJECT, (PfCombatWord)x)));
PF_FORMULA_STEP(pf_evaluate_is,
                OF_SUBJECT((double)(SUBJECT->stats.profile->tags >> (int32_t)x & 1)));
PF_FORMULA_STEP(pf_evaluate_skill_is,
                CONTEXT->blow.skill != NULL &&
                    pf_list_holds(CONTEXT->fight->tables, CONTEXT->blow.skill->words,
                                  (PfCombatWord)x));

const PfCombatName pf_blow_names[] = {
    {"estimate", estimate, PF_MENTIONS_ACTION, false},
    {"repeats", repeats, PF_MENTIONS_ACTION | PF_MENTIONS_SKILL, false},
    {"amount", amount, PF_MENTIONS_ACTION, true},
    {"dealt", dealt, PF_MENTIONS_ACTION, true},
    {"roll", roll, PF_MENTIONS_ACTION | PF_MENTIONS_ROLL, true},
    {"critical", critical, PF_MENTIONS_ACTION | PF_MENTIONS_CRITICAL, false},
    {"extra_dice", extra_dice, PF_MENTIONS_ACTION, false},
    {"type", type, PF_MENTIONS_ACTION, false},
    {"resist", resist, PF_MENTIONS_ACTION | PF_MENTIONS_RESIST, false},
    {"priority", priority, PF_MENTIONS_ACTION | PF_MENTIONS_PRIORITY | PF_MENTIONS_SKILL, false},
    {"distance", distance, PF_MENTIONS_ACTION, false},
    {"friendly", friendly, PF_MENTIONS_ACTION, true},
    {"reaction", reaction, PF_MENTIONS_ACTION, true},
    {"stacks", stacks, PF_MENTIONS_STATUS, true},
    {"round", round_now, 0, false},
    {"time", time_now, 0, false},
    {0},
};

const PfCombatName pf_unit_names[] = {
    {"fallen", fallen, 0, false},
    {"hp", hp, 0, false},
    {"max_hp", max_hp, 0, false},
    {"standing", standing, 0, false},
    {"down", down, 0, false},
    {"can_act", can_act, 0, false},
    {"allies", allies, 0, false},
    {"enemies", enemies, 0, false},
    {0},
};

bool pf_is_fixed_for_user(const PfFormulaStep *step, const PfFormulaRun *run)
{
    PfEvaluate *name = step->evaluate;
    if (name == pf_evaluate_stat)
        return step->subject == PF_USER && !isnan(SUBJECT->stats.profile->underived[step->index]);
    return name == pf_evaluate_constant || name == pf_evaluate_lookup ||
           (name == pf_evaluate_is && step->subject == PF_USER);
}

bool pf_is_fixed_for_pair(const PfFormulaStep *step, const PfFormulaRun *run)
{
    PfEvaluate *name = step->evaluate;
    const PfCombatSkill *skill = CONTEXT->blow.skill;
    if (name == pf_evaluate_stat)
        return step->subject <= PF_TARGET && !isnan(SUBJECT->stats.values[step->index]);
    if (name == priority)
        return skill == NULL || skill->priority.formula == 0;
    if (name == repeats)
        return skill == NULL || repeat_of(CONTEXT->fight, skill)->formula == 0;
    return name == pf_evaluate_constant || name == pf_evaluate_lookup ||
           name == pf_evaluate_skill_stat || name == pf_evaluate_skill_is ||
           (name == pf_evaluate_is && step->subject <= PF_TARGET);
}

bool pf_is_fixed_for_blow(const PfFormulaStep *step, const PfFormulaRun *run)
{
    if (step->evaluate == amount)
        return CONTEXT->blow.is_steady;
    if (step->evaluate == critical)
        return CONTEXT->blow.critical != PF_CRITICAL_UNDECIDED;
    return pf_is_fixed_for_pair(step, run);
}
