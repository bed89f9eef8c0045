/* What the names in a fight's formulas evaluate to. A step's subject is a PfCombatRole. */
#pragma once

#include "common/formula/formula.h"

typedef struct {
    const char *name;
    PfEvaluate *evaluate;
    uint32_t mentions;
    bool only_reads;
} PfCombatName;

/* Each ends with a nameless entry. */
extern const PfCombatName pf_blow_names[]; /* That stand alone, such as `amount`. */
extern const PfCombatName pf_unit_names[]; /* That a unit has beside its stats, such as `b.hp`. */

/* The step's index is a stat, a resource, a number of the tables, a skill's stat or a lookup. */
PfEvaluate pf_evaluate_stat, pf_evaluate_resource, pf_evaluate_constant, pf_evaluate_skill_stat;
PfEvaluate pf_evaluate_lookup;

/* The operand is a number: a mark, a mark, the bit of a tag, and a word. */
PfEvaluate pf_evaluate_left, pf_evaluate_has, pf_evaluate_stacks_of, pf_evaluate_is,
    pf_evaluate_skill_is;

/** What holds for the user, the target and the skill of a context, until a status changes either.
 */
PfFormulaIsFixed pf_is_fixed_for_pair;

/** Likewise, with whether its blow is critical, and the amount if that is steady. */
PfFormulaIsFixed pf_is_fixed_for_blow;

/** What holds for its user, until a status changes a stat that is read. */
PfFormulaIsFixed pf_is_fixed_for_user;
