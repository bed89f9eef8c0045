#include "models/combat/sim/engine/order.h"

#include "models/combat/sim/engine/tactics.h"

typedef struct {
    double priority, speed;
    PfCombatUnit *unit;
} Place;

static inline bool is_ahead(const Place *a, const Place *b)
{
    return a->priority > b->priority || (a->priority >= b->priority && a->speed > b->speed);
}

/** The highest goes first, and ties keep list order. */
static int compare_places(const void *first, const void *second)
{
    const Place *a = first, *b = second;
    return is_ahead(a, b) ? -1 : is_ahead(b, a) ? 1 : (int)(a->unit - b->unit);
}

/** The game's own formula says what priority does. Without one, it comes before initiative. */
G_ALWAYS_INLINE static inline Place place_for(PfCombatFight *fight, PfCombatUnit *unit,
                                              const PfCombatSkill *skill)
{
    const PfCombatFormula formula =
        (skill != NULL ? skill->formulas : fight->tables->formulas)[PF_FORMULA_ORDER];
    Place place = {.unit = unit};
    place.speed = formula != 0 ? pf_formula_between(fight, formula, unit, unit, skill)
                               : pf_stat(fight, unit, PF_STAT_INITIATIVE);
    if (skill != NULL && !(fight->tables->amounts[formula].mentions & PF_MENTIONS_PRIORITY))
        place.priority = skill->priority.formula != 0
                             ? pf_formula_between(fight, skill->priority.formula, unit, unit, skill)
                             : skill->priority.value;
    return place;
}

/** A unit that has declared several actions goes by the slowest. */
static inline Place place_of(PfCombatFight *fight, PfCombatUnit *unit)
{
    if (unit->max_hp == 0 && fight->tables->order != PF_ORDER_ONCE)
        return (Place){-INFINITY, 0, unit};
    if (fight->tables->order != PF_ORDER_DECLARED || unit->n_declared == 0)
        return place_for(fight, unit, NULL);
    Place slowest = {0};
    for (int32_t i = 0; i < unit->n_declared; i++) {
        const PfCombatDecision decision = fight->declared[unit->first_declared + i];
        const bool is_use = decision.rule->type == PF_RULE_USE;
        const Place place =
            place_for(fight, unit, is_use ? pf_decided_skill(fight, unit, decision) : NULL);
        if (i == 0 || is_ahead(&slowest, &place))
            slowest = place;
    }
    return slowest;
}

void pf_roll_order(PfCombatFight *fight)
{
    enum { FEW = 24 };
    Place places[PF_COMBAT_MAX_UNITS];
    const int32_t count = fight->turn.n_ordered = fight->n_units;
    for (int32_t i = 0; i < count; i++) {
        const Place place = place_of(fight, &fight->units[i]);
        Place *at = &places[i];
        if (count <= FEW)
            for (; at > places && is_ahead(&place, at - 1); at--)
                at[0] = at[-1];
        *at = place;
    }
    if (count > FEW)
        qsort(places, (size_t)count, sizeof *places, compare_places);
    for (int32_t i = 0; i < count; i++)
        fight->order[i] = places[i].unit;
}
