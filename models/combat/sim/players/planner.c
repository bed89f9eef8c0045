#include "models/combat/sim/players/planner.h"

#include "models/combat/sim/engine/blows.h"
#include "models/combat/sim/engine/tactics.h"

enum {
    MOST_PLANS = 7,
    QUICK_SAMPLES = 3, /* Of each option, where it is only to form a habit or to play a trial. */
    HORIZON = 10,      /* About so many of a side's choices are played out. */
    TRIALS = 10,       /* Whole fights, of each routine. */
    MOST_STEPS = 2000, /* Of one of those. */
};

/** By which a script must do better over all trials, for it to be more than luck. */
static const double CLEAR_LEAD = 0.1 * TRIALS;

/** What to do now; and how it has done against the first plan, which is the routine's. */
typedef struct {
    PfCombatChoice choice;
    int32_t script; /* Or PF_BY_HABIT, to make that choice. */
    int32_t n_samples;
    double sum, lead, lead_square;
} Plan;

static size_t side_of(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    return unit->allies == &fight->monsters;
}

static bool restores_hp(const PfCombatTables *tables, const PfCombatSkill *skill)
{
    for (int32_t i = 0; skill->aim != PF_SCOPE_ENEMIES && i < skill->effects.count; i++) {
        const PfCombatEffectType type = tables->effects[skill->effects.first + i].type;
        if (type == PF_EFFECT_HEAL || type == PF_EFFECT_REVIVE)
            return true;
    }
    return false;
}

/** One way to heal comes first, as it waits for a need. Then each skill that has gained anything.
 */
static void form_habits(PfCombatHabits *habits, const PfCombatTables *tables,
                        const PfCombatOption *options, int32_t count)
{
    habits->count = 0;
    for (int pass = 0; pass < 2; pass++)
        for (int32_t i = 0; i < count && habits->count < (pass == 0 ? 1 : PF_HABITS); i++) {
            const PfCombatChoice choice = options[i].choice;
            bool is_new = choice.skill >= 0 &&
                          restores_hp(tables, &tables->skills[choice.skill]) == (pass == 0) &&
                          (pass == 0 || options[i].gain > 0);
            for (int32_t j = 0; j < habits->count; j++)
                is_new &= habits->choices[j].skill != choice.skill;
            if (is_new)
                habits->choices[habits->count++] = choice;
        }
}

static PfCombatUnit *weakest_of(const PfCombatSide *side, bool by_share)
{
    PfCombatUnit *weakest = side->alive[0];
    for (int32_t i = 1; i < side->n_alive; i++)
        if (by_share ? pf_hp_share(side->alive[i]) < pf_hp_share(weakest)
                     : side->alive[i]->hp < weakest->hp)
            weakest = side->alive[i];
    return weakest;
}

/** Whom a habit is for now, or NULL. */
static PfCombatUnit *target_of(PfCombatFight *fight, PfCombatUnit *unit, PfCombatChoice habit)
{
    const PfCombatSkill *skill = &fight->tables->skills[habit.skill];
    PfCombatUnit *target = &fight->units[habit.target];
    if (skill->aim == PF_SCOPE_ENEMIES)
        return pf_forced_target(fight, unit)
                   ?: target->alive && target->allies != unit->allies ? target
                  : fight->tables->arena.width > 0 ? pf_nearest_enemy(fight, unit)
                                                   : weakest_of(unit->enemies, false);
    if (skill->aim == PF_SCOPE_FALLEN_ALLIES)
        return pf_natural_target(fight, unit, skill);
    if (!restores_hp(fight->tables, skill))
        return target->alive ? target : NULL;
    target = skill->aim == PF_SCOPE_SELF ? unit : weakest_of(unit->allies, true);
    return pf_hp_share(target) < 0.4 ? target : NULL;
}

static void follow_habits(const PfCombatPlanner *planner, PfCombatFight *fight, PfCombatUnit *unit)
{
    const PfCombatHabits *habits = &planner->habits[unit - fight->units];
    for (int32_t i = 0; i <= habits->count; i++) {
        PfCombatChoice choice = i < habits->count ? habits->choices[i] : (PfCombatChoice){0};
        const PfCombatSkill *skill = &fight->tables->skills[choice.skill];
        PfCombatUnit *target = target_of(fight, unit, choice);
        if (target != NULL && pf_is_on_offer(fight, unit, skill, target)) {
            choice.target = (int16_t)(target - fight->units);
            pf_fight_choose(fight, choice);
            return;
        }
    }
    pf_fight_choose(fight, (PfCombatChoice){-1, (int16_t)(unit - fight->units)});
}

static void follow_routine(const PfCombatPlanner *planner, PfCombatFight *fight, PfCombatUnit *unit)
{
    const int32_t routine = planner->routines[side_of(fight, unit)];
    if (routine == PF_GREEDILY)
        pf_choose_greedily(planner->trial, unit, QUICK_SAMPLES);
    else if (routine == PF_BY_HABIT || fight->question->chooser != PF_CHOOSER_OWN)
        follow_habits(planner, fight, unit);
    else
        pf_fight_follow_script(fight, routine);
}

static void carry_out(PfCombatFight *fight, const Plan *plan)
{
    if (plan->script == PF_BY_HABIT)
        pf_fight_choose(fight, plan->choice);
    else
        pf_fight_follow_script(fight, plan->script);
}

/** Plays @plan, or the routine if it is NULL, until @end. Returns how well that went. */
static double play_out(const PfCombatPlanner *planner, const Plan *plan, int32_t sample,
                       PfCombatTime end, int32_t *steps)
{
    const PfCombatOutlook *outlook = planner->outlook;
    PfCombatFight *fight = outlook->fight;
    PfCombatUnit *unit = fight->asking;
    const PfCombatSide *side = unit->allies;
    for (int32_t step = 0; unit != NULL && fight->now < end && step < MOST_STEPS; step++) {
        const uint64_t moment =
            (uint64_t)(fight->now / PF_SECOND) << 32 | (uint64_t)(unit - fight->units) << 16 |
            (uint64_t)(fight->tables->takes_turns ? fight->turn.actions_left & 255
                                                  : fight->now % PF_SECOND / 250)
                << 1;
        pf_outlook_roll(outlook, sample, moment + fight->instants_chosen);
        if (step == 0 && plan != NULL)
            carry_out(fight, plan);
        else
            follow_routine(planner, fight, unit);
        pf_outlook_roll(outlook, sample, ~moment);
        unit = pf_fight_advance(fight);
        --*steps;
    }
    const PfCombatFightEnd victory = side == &fight->heroes ? PF_FIGHT_WON : PF_FIGHT_LOST;
    const double result = fight->end == PF_FIGHT_ON ? 0 : fight->end == victory ? 0.25 : -0.25;
    const double value = pf_standing(fight, side) + result;
    pf_outlook_rewind(outlook);
    return value;
}

static double try_routine(PfCombatPlanner *planner, size_t side, int32_t routine)
{
    int32_t steps = 0;
    double sum = 0;
    planner->routines[side] = routine;
    for (int32_t trial = 0; trial < TRIALS; trial++)
        sum += play_out(planner, NULL, -1 - trial, INT32_MAX, &steps);
    return sum;
}

/**
 * At a side's first choice, tries each script on the whole fight. Habits are only a cheap likeness
 * of greedy choices, so a script that beats them has to beat those too.
 */
static void choose_routine(PfCombatPlanner *planner, PfCombatUnit *unit)
{
    PfCombatFight *fight = planner->outlook->fight;
    const size_t side = side_of(fight, unit);
    PfCombatOption options[PF_MAX_CHOICES];
    for (int32_t i = 0; i < PF_COMBAT_MAX_UNITS && !planner->has_routine[!side]; i++)
        planner->habits[i].count = 0;
    for (PfCombatUnit *other = fight->units; other < fight->units + fight->n_units; other++)
        if (other->alive && other->stats.profile->asks)
            form_habits(&planner->habits[other - fight->units], fight->tables, options,
                        pf_weigh_options(planner->outlook, other, QUICK_SAMPLES, options));
    if (!planner->has_routine[!side])
        planner->routines[!side] = PF_BY_HABIT;
    planner->has_routine[side] = true;

    const int32_t n_scripts =
        fight->question->chooser == PF_CHOOSER_OWN ? unit->stats.profile->n_scripts : 0;
    int32_t best = PF_BY_HABIT;
    double most = n_scripts > 0 ? try_routine(planner, side, PF_BY_HABIT) + CLEAR_LEAD : 0;
    for (int32_t script = 0; script < n_scripts; script++) {
        const double sum = try_routine(planner, side, script);
        best = sum > most ? script : best;
        most = MAX(most, sum);
    }
    if (best != PF_BY_HABIT && most <= try_routine(planner, side, PF_GREEDILY) + CLEAR_LEAD)
        best = PF_BY_HABIT;
    planner->routines[side] = best;
}

/** The routine's own move, the two best options, and then each other skill on its best target. */
static int32_t list_plans(int32_t routine, const PfCombatOption *options, int32_t n_options,
                          Plan *plans)
{
    int32_t count = 0;
    if (routine != PF_BY_HABIT)
        plans[count++] = (Plan){.choice = {-1, 0}, .script = routine};
    for (int32_t i = 0; i < n_options && count < MOST_PLANS; i++) {
        bool is_new = true;
        for (int32_t j = 0; i >= 2 && j < count; j++)
            is_new &= plans[j].choice.skill != options[i].choice.skill;
        if (is_new)
            plans[count++] = (Plan){.choice = options[i].choice, .script = PF_BY_HABIT};
    }
    return count;
}

/** A plan's mean lead over the first, less so many standard errors. */
static double lead_of(const Plan *plan, double errors)
{
    const double count = plan->n_samples, mean = plan->lead / count;
    const double variance = (plan->lead_square / count - mean * mean) / MAX(count - 1, 1);
    return mean - errors * sqrt(MAX(variance, 0));
}

/** Plays all plans with the same dice, round after round, and drops those that fall behind. */
static const Plan *best_plan(const PfCombatPlanner *planner, Plan *plans, int32_t count,
                             int32_t steps)
{
    const PfCombatFight *fight = planner->outlook->fight;
    const int32_t rounds = MAX(HORIZON / fight->asking->allies->n_alive, 2);
    const PfCombatTime end = pf_counting_from(fight) + (rounds + 1) * PF_SECOND;
    uint32_t left = (1U << count) - 1;
    for (int32_t sample = 0; left > 1 && (steps > 0 || sample < 2); sample++) {
        double first = 0;
        int32_t worst = 0;
        for (int32_t i = 0; i < count; i++) {
            Plan *plan = &plans[i];
            if (!(left >> i & 1))
                continue;
            const double value = play_out(planner, plan, sample, end, &steps);
            first = i == 0 ? value : first;
            plan->n_samples++;
            plan->sum += value;
            plan->lead += value - first;
            plan->lead_square += (value - first) * (value - first);
            if (i > 0 && sample > 0 && lead_of(plan, -0.5) <= 0)
                left &= ~(1U << i);
            else if (i > 0 && (worst == 0 || plan->lead < plans[worst].lead))
                worst = i;
        }
        if (sample > 0 && __builtin_popcount(left) > 3)
            left &= ~(1U << worst);
    }
    const Plan *best = plans;
    double most = 1e-9;
    for (int32_t i = 1; i < count; i++)
        if ((left >> i & 1) && lead_of(&plans[i], 1) > most) {
            most = lead_of(&plans[i], 1);
            best = &plans[i];
        }
    return best;
}

__attribute__((cold)) static void narrate_plans(const PfCombatFight *fight, const Plan *plans,
                                                int32_t count)
{
    for (const Plan *plan = plans; plan < plans + count; plan++) {
        const bool is_own = plan->script == PF_BY_HABIT;
        const PfCombatUnit *target = is_own ? &fight->units[plan->choice.target] : NULL;
        const double value = plans->sum / plans->n_samples + plan->lead / plan->n_samples;
        pf_narrate(fight, "weigh", fight->asking, target, value,
                   is_own ? "{actor} weighs %s on {target}: %+.2f in %d tries"
                          : "{actor} weighs %s: %+.2f in %d tries",
                   !is_own                  ? "its script"
                   : plan->choice.skill < 0 ? "waiting"
                                            : fight->tables->skill_names[plan->choice.skill],
                   value, plan->n_samples);
    }
}

void pf_plan(PfCombatPlanner *planner)
{
    PfCombatFight *fight = planner->outlook->fight;
    PfCombatUnit *unit = fight->asking;
    pf_outlook_open(planner->outlook);
    if (!planner->has_routine[side_of(fight, unit)])
        choose_routine(planner, unit);
    PfCombatOption options[PF_MAX_CHOICES];
    const int32_t n_options = pf_weigh_options(planner->outlook, unit, PF_GREEDY_SAMPLES, options);
    if (n_options > 1)
        form_habits(&planner->habits[unit - fight->units], fight->tables, options, n_options);

    Plan plans[MOST_PLANS] = {0};
    const bool has_script = fight->question->chooser == PF_CHOOSER_OWN && n_options > 1;
    const int32_t count =
        list_plans(has_script ? planner->routines[side_of(fight, unit)] : PF_BY_HABIT, options,
                   n_options, plans);
    const Plan *best =
        best_plan(planner, plans, count, fight->tables->planner_steps - n_options * QUICK_SAMPLES);
    pf_outlook_close(planner->outlook);
    if (fight->trace != NULL && count > 1)
        narrate_plans(fight, plans, count);
    if (fight->end == PF_FIGHT_ON)
        carry_out(fight, best);
}
