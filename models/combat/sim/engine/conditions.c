#include "models/combat/sim/engine/conditions.h"

#include "models/combat/sim/engine/resources.h"
#include "models/combat/sim/engine/statuses.h"

static bool any_passes(const PfCombatDecider *view, PfCombatSpan tests, const PfCombatSide *side)
{
    for (int32_t i = 0; i < side->n_alive; i++)
        if (pf_passes(view, tests, side->alive[i]))
            return true;
    return false;
}

/** Whether someone on the viewer's side is using @skill on @subject. */
static bool awaits(const PfCombatDecider *view, PfCombatUnit *subject, int32_t skill)
{
    const PfCombatSide *side = view->unit->allies;
    for (int32_t i = 0; i < side->n_alive; i++)
        if (side->alive[i]->is.skill == &view->fight->tables->skills[skill] &&
            side->alive[i]->is.target == subject)
            return true;
    return false;
}

static bool is_forced_onto(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatTags tags)
{
    const PfCombatUnit *target = pf_forced_target(fight, unit);
    return target != NULL && (target->stats.profile->tags & tags) != 0;
}

static double mean_blow(PfCombatFight *fight, PfCombatUnit *unit)
{
    return pf_mean_stat(fight, unit, PF_STAT_ATTACK) *
           pf_mean_stat(fight, unit, PF_STAT_DAMAGE_DEALT);
}

static bool is_asleep(const PfCombatFight *fight, const PfCombatUnit *unit)
{
    return (unit->stats.flags & PF_FORBIDS_ACTING) &&
           pf_stacks_of(fight, unit, fight->tables->sleep) > 0;
}

static double value_for(const PfCombatDecider *view, PfCombatFormula formula, PfCombatUnit *subject)
{
    return pf_formula_between(view->fight, formula, view->unit, subject ?: view->unit, view->skill);
}

static inline bool passes(const PfCombatDecider *view, const PfCombatTest *test,
                          PfCombatUnit *subject)
{
    PfCombatFight *fight = view->fight;
    switch (test->type) {
    case PF_TEST_IS:
        return (subject->stats.profile->tags & test->tags) != 0;
    case PF_TEST_HAS:
        return pf_stacks_of(fight, subject, test->whole) > 0;
    case PF_TEST_LACKS:
        return pf_stacks_of(fight, subject, test->whole) == 0;
    case PF_TEST_AWAITS:
        return awaits(view, subject, test->whole);
    case PF_TEST_FORCED_ONTO:
        return is_forced_onto(fight, subject, test->tags);
    case PF_TEST_HP_BELOW:
        return pf_hp_share(subject) < test->number;
    case PF_TEST_HP_AT_LEAST:
        return pf_hp_share(subject) >= test->number;
    case PF_TEST_MAX_HP_AT_LEAST:
        return (double)subject->max_hp / subject->start_hp >= test->number;
    case PF_TEST_MANA_BELOW:
        return pf_resource(fight, subject, PF_RESOURCE_MANA) < test->number;
    case PF_TEST_DANGER_AT_LEAST:
        return pf_stat(fight, subject, PF_STAT_DANGER) >= test->number;
    case PF_TEST_WITHIN:
        return pf_distance_square(fight, view->unit, subject) <= pf_square(test->whole);
    case PF_TEST_FARTHER_THAN:
        return pf_distance_square(fight, view->unit, subject) > pf_square(test->whole);
    case PF_TEST_ALLIES_AT_LEAST:
        return view->unit->allies->n_alive >= test->whole;
    case PF_TEST_ENEMIES_AT_LEAST:
        return view->unit->enemies->n_alive >= test->whole;
    case PF_TEST_BEFORE:
        return fight->now < test->whole;
    case PF_TEST_AFTER:
        return fight->now >= test->whole;
    case PF_TEST_ASLEEP:
        return is_asleep(fight, subject) == test->whole;
    case PF_TEST_STUCK:
        return pf_is_stuck(fight, subject) == test->whole;
    case PF_TEST_KILLABLE:
        return (subject->hp < mean_blow(fight, view->unit)) == test->whole;
    case PF_TEST_TARGET:
        return view->target != NULL && pf_passes(view, test->tests, view->target);
    case PF_TEST_ANY_ALLY:
        return any_passes(view, test->tests, view->unit->allies);
    case PF_TEST_ANY_ENEMY:
        return any_passes(view, test->tests, view->unit->enemies);
    case PF_TEST_FORMULA:
        return value_for(view, test->whole, subject) != 0;
    case PF_TEST_FORMULA_ON_TARGET:
        return value_for(view, test->whole, view->target) != 0;
    }
    __builtin_unreachable();
}

bool pf_passes(const PfCombatDecider *view, PfCombatSpan tests, PfCombatUnit *subject)
{
    const PfCombatTest *test = &view->fight->tables->tests[tests.first];
    for (int32_t left = tests.count; left > 0; left--, test++)
        if (!passes(view, test, subject))
            return false;
    return true;
}

int32_t pf_list_units(PfCombatFight *fight, const PfCombatUnit *unit, PfCombatScope group,
                      PfCombatUnit **listed)
{
    int32_t count = 0;
    if (G_LIKELY(group <= PF_SCOPE_OTHER_ALLIES)) {
        const PfCombatSide *side = group == PF_SCOPE_ENEMIES ? unit->enemies : unit->allies;
        const PfCombatUnit *spared = group == PF_SCOPE_OTHER_ALLIES ? unit : NULL;
        for (int32_t i = 0, n_alive = side->n_alive; i < n_alive; i++)
            if (side->alive[i] != spared)
                listed[count++] = side->alive[i];
        return count;
    }
    if (group != PF_SCOPE_EVERYONE && !fight->tables->has_summons &&
        unit->allies->n_alive == unit->allies->end - unit->allies->first)
        return 0;
    for (PfCombatUnit *other = fight->units, *end = other + fight->n_units; other < end; other++)
        if (group == PF_SCOPE_EVERYONE
                ? other->alive
                : other->allies == unit->allies &&
                      (group == PF_SCOPE_DOWNED_ALLIES ? other->is.down : pf_is_fallen(other)))
            listed[count++] = other;
    return count;
}

/** Where @unit stands in the selector's liking: the lower, the better. */
static int32_t tier_of(const PfCombatDecider *view, const PfCombatSelector *selector,
                       PfCombatUnit *unit)
{
    int32_t tier = 0;
    while (tier < selector->n_preferences &&
           !(unit->stats.profile->tags & selector->preferences[tier]))
        tier++;
    for (int32_t i = 0; i < selector->avoid.count; i++)
        if (pf_passes(view, (PfCombatSpan){selector->avoid.first + i, 1}, unit))
            return tier + PF_COMBAT_MAX_PREFERENCES + 1;
    return tier;
}

/** Keeps those of the @n_units @units that pass the selector's tests and are in its best tier. */
static int32_t narrow(const PfCombatDecider *view, const PfCombatSelector *selector,
                      PfCombatUnit **units, int32_t n_units)
{
    int32_t count = 0, best = INT32_MAX;
    for (int32_t i = 0; i < n_units; i++) {
        PfCombatUnit *unit = units[i];
        if (selector->tests.count > 0 && !pf_passes(view, selector->tests, unit))
            continue;
        const int32_t tier = tier_of(view, selector, unit);
        if (tier < best) {
            best = tier;
            count = 0;
        }
        if (tier == best)
            units[count++] = unit;
    }
    return count;
}

/** The lowest score is picked. */
static double score(const PfCombatDecider *view, const PfCombatSelector *selector,
                    PfCombatUnit *unit)
{
    switch (selector->pick) {
    case PF_PICK_NEAREST:
        return (double)pf_distance_square(view->fight, view->unit, unit);
    case PF_PICK_FARTHEST:
        return -(double)pf_distance_square(view->fight, view->unit, unit);
    case PF_PICK_WEAKEST:
        return pf_hp_share(unit);
    case PF_PICK_HIGHEST_HP:
        return -unit->hp;
    case PF_PICK_BEST:
        return -value_for(view, selector->by, unit);
    default:
        return -pf_stat(view->fight, unit, PF_STAT_DANGER);
    }
}

/** Takes the first if none has any weight. */
G_NO_INLINE static PfCombatUnit *draw_by_weight(const PfCombatDecider *view, PfCombatFormula weight,
                                                PfCombatUnit *const *units, int32_t count)
{
    double sums[PF_COMBAT_MAX_UNITS], total = 0;
    for (int32_t i = 0; i < count; i++) {
        const double own = value_for(view, weight, units[i]);
        sums[i] = total += MAX(own, 0);
    }
    const double draw = pf_random_unit(&view->fight->random) * total;
    for (int32_t i = 0; i < count; i++)
        if (draw < sums[i])
            return units[i];
    return units[0];
}

G_NO_INLINE static PfCombatUnit *with_least_score(const PfCombatDecider *view,
                                                  const PfCombatSelector *selector,
                                                  PfCombatUnit *const *units, int32_t count)
{
    PfCombatUnit *best = units[0];
    double least = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const double value = score(view, selector, units[i]);
        if (value < least || (value == least && selector->pick == PF_PICK_MOST_DANGEROUS)) {
            least = value;
            best = units[i];
        }
    }
    return best;
}

static inline PfCombatUnit *pick_among(const PfCombatDecider *view,
                                       const PfCombatSelector *selector, PfCombatUnit *const *units,
                                       int32_t count)
{
    if (count == 0)
        return NULL;
    if (count == 1 || selector->pick == PF_PICK_FIRST)
        return units[0];
    if (selector->pick == PF_PICK_RANDOM)
        return selector->by != 0 ? draw_by_weight(view, selector->by, units, count)
                                 : units[pf_random_below(&view->fight->random, (uint32_t)count)];
    return selector->pick == PF_PICK_LOWEST_HP ? pf_with_lowest_hp(units, count)
                                               : with_least_score(view, selector, units, count);
}

G_NO_INLINE static PfCombatUnit *pick_narrowly(const PfCombatDecider *view,
                                               const PfCombatSelector *selector)
{
    PfCombatUnit *chosen[PF_COMBAT_MAX_UNITS];
    const int32_t count = pf_list_units(view->fight, view->unit, selector->among, chosen);
    return pick_among(view, selector, chosen, narrow(view, selector, chosen, count));
}

G_NO_INLINE static PfCombatUnit *if_passes(const PfCombatDecider *view,
                                           const PfCombatSelector *selector, PfCombatUnit *unit)
{
    return pf_passes(view, selector->tests, unit) ? unit : NULL;
}

PfCombatUnit *pf_select(const PfCombatDecider *view, const PfCombatSelector *selector)
{
    if (selector->among <= PF_SCOPE_SELF)
        return if_passes(view, selector,
                         selector->among == PF_SCOPE_SELF ? view->unit : view->target);
    if (selector->narrows)
        return pick_narrowly(view, selector);
    const PfCombatSide *side =
        selector->among == PF_SCOPE_ENEMIES ? view->unit->enemies : view->unit->allies;
    return pick_among(view, selector, side->alive, side->n_alive);
}
