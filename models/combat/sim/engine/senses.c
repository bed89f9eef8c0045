#include "models/combat/sim/engine/senses.h"

#include "models/combat/sim/engine/health.h"
#include "models/combat/sim/engine/statuses.h"

static bool any_passes(const PfCombatDecider *view, PfCombatSpan tests, const PfCombatSide *side)
{
    for (int32_t i = 0; i < side->n_alive; i++)
        if (pf_passes(view, tests, side->alive[i]))
            return true;
    return false;
}

/** Whether someone on the viewer's side is using @skill on @subject. */
static bool awaits(const PfCombatDecider *view, const PfCombatUnit *subject, int32_t skill)
{
    const PfCombatSide *side = view->unit->allies;
    for (int32_t i = 0; i < side->n_alive; i++)
        if (side->alive[i]->is.skill == &view->fight->tables.skills[skill] &&
            side->alive[i]->is.target == subject)
            return true;
    return false;
}

static bool is_forced_onto(const PfCombatFight *fight, const PfCombatUnit *unit, PfCombatTags tags)
{
    const PfCombatUnit *target = pf_forced_target(fight, unit);
    return target != NULL && (target->stats.kind->tags & tags) != 0;
}

static double mean_blow(const PfCombatUnit *unit)
{
    return pf_amount_mean(&unit->stats.kind->attack) * pf_modifiers(unit)->damage_dealt;
}

static inline bool passes(const PfCombatDecider *view, const PfCombatTest *test,
                          const PfCombatUnit *subject)
{
    const PfCombatFight *fight = view->fight;
    switch (test->type) {
    case PF_TEST_IS:
        return (subject->stats.kind->tags & test->tags) != 0;
    case PF_TEST_HAS:
        return pf_has_status(fight, subject, test->whole);
    case PF_TEST_LACKS:
        return !pf_has_status(fight, subject, test->whole);
    case PF_TEST_AWAITS:
        return awaits(view, subject, test->whole);
    case PF_TEST_FORCED_ONTO:
        return is_forced_onto(fight, subject, test->tags);
    case PF_TEST_HP_BELOW:
        return pf_hp_share(subject) < test->number;
    case PF_TEST_HP_AT_LEAST:
        return pf_hp_share(subject) >= test->number;
    case PF_TEST_MAX_HP_AT_LEAST:
        return (double)subject->max_hp / subject->stats.kind->hp >= test->number;
    case PF_TEST_MANA_BELOW:
        return pf_mana(fight, subject) < test->number;
    case PF_TEST_DANGER_AT_LEAST:
        return subject->stats.kind->danger >= test->number;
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
        return (fight->now < subject->is.asleep_until) == test->whole;
    case PF_TEST_STUCK:
        return pf_is_stuck(fight, subject) == test->whole;
    case PF_TEST_KILLABLE:
        return (subject->hp < mean_blow(view->unit)) == test->whole;
    case PF_TEST_TARGET:
        return view->target != NULL && pf_passes(view, test->tests, view->target);
    case PF_TEST_ANY_ALLY:
        return any_passes(view, test->tests, view->unit->allies);
    case PF_TEST_ANY_ENEMY:
        return any_passes(view, test->tests, view->unit->enemies);
    }
    __builtin_unreachable();
}

bool pf_passes(const PfCombatDecider *view, PfCombatSpan tests, const PfCombatUnit *subject)
{
    const PfCombatTest *test = &view->fight->tables.tests[tests.first];
    for (const PfCombatTest *end = test + tests.count; test < end; test++)
        if (!passes(view, test, subject))
            return false;
    return true;
}

/** Where @unit stands in the selector's liking: the lower, the better. */
static int32_t tier_of(const PfCombatDecider *view, const PfCombatSelector *selector,
                       const PfCombatUnit *unit)
{
    int32_t tier = 0;
    while (tier < selector->n_preferences &&
           !(unit->stats.kind->tags & selector->preferences[tier]))
        tier++;
    for (int32_t i = 0; i < selector->avoid.count; i++)
        if (pf_passes(view, (PfCombatSpan){selector->avoid.first + i, 1}, unit))
            return tier + PF_COMBAT_MAX_PREFERENCES + 1;
    return tier;
}

/** Lists the units of @side that pass the selector's tests and are in its best tier. */
static int32_t narrow(const PfCombatDecider *view, const PfCombatSelector *selector,
                      const PfCombatSide *side, PfCombatUnit **chosen)
{
    int32_t count = 0, best = INT32_MAX;
    for (int32_t i = 0; i < side->n_alive; i++) {
        PfCombatUnit *unit = side->alive[i];
        if ((selector->among == PF_SCOPE_OTHER_ALLIES && unit == view->unit) ||
            (selector->tests.count > 0 && !pf_passes(view, selector->tests, unit)))
            continue;
        const int32_t tier = tier_of(view, selector, unit);
        if (tier < best) {
            best = tier;
            count = 0;
        }
        if (tier == best)
            chosen[count++] = unit;
    }
    return count;
}

/** The lowest score is picked. */
static double score(const PfCombatDecider *view, PfCombatPick pick, const PfCombatUnit *unit)
{
    switch (pick) {
    case PF_PICK_NEAREST:
        return (double)pf_distance_square(view->fight, view->unit, unit);
    case PF_PICK_FARTHEST:
        return -(double)pf_distance_square(view->fight, view->unit, unit);
    case PF_PICK_WEAKEST:
        return pf_hp_share(unit);
    case PF_PICK_LOWEST_HP:
        return unit->hp;
    case PF_PICK_HIGHEST_HP:
        return -unit->hp;
    default:
        return -unit->stats.kind->danger;
    }
}

static PfCombatUnit *pick_among(const PfCombatDecider *view, PfCombatPick pick,
                                PfCombatUnit *const *units, int32_t count)
{
    if (count == 0)
        return NULL;
    if (count == 1 || pick == PF_PICK_FIRST)
        return units[0];
    if (pick == PF_PICK_RANDOM)
        return units[pf_random_below(&view->fight->random, (uint32_t)count)];

    PfCombatUnit *best = NULL;
    double least = INFINITY;
    for (int32_t i = 0; i < count; i++) {
        const double value = score(view, pick, units[i]);
        if (value < least || (value == least && pick == PF_PICK_MOST_DANGEROUS)) {
            least = value;
            best = units[i];
        }
    }
    return best;
}

G_NO_INLINE static PfCombatUnit *pick_narrowly(const PfCombatDecider *view,
                                               const PfCombatSelector *selector,
                                               const PfCombatSide *side)
{
    PfCombatUnit *chosen[PF_COMBAT_MAX_UNITS];
    const int32_t count = narrow(view, selector, side, chosen);
    return pick_among(view, selector->pick, chosen, count);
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
    const PfCombatSide *side =
        selector->among == PF_SCOPE_ENEMIES ? view->unit->enemies : view->unit->allies;
    if (!selector->narrows)
        return pick_among(view, selector->pick, side->alive, side->n_alive);
    return pick_narrowly(view, selector, side);
}
