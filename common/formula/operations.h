/* What the nodes of a formula do. */
#pragma once

#include "common/formula/formula.h"

typedef struct {
    const char *name;
    PfEvaluate *evaluate;
    int least, most; /* Operands. Beyond three, they are taken two at a time. */
    bool varies;
} PfFormulaFunction;

typedef struct {
    const char *sign;
    int precedence; /* The higher binds tighter. */
    PfEvaluate *evaluate;
    PfEvaluate *with_number; /* Or NULL. Has its right operand in the node's number. */
} PfFormulaOperator;

enum { PF_PRECEDENCE_OR = 1, PF_PRECEDENCE_COMPARISON = 3, PF_PRECEDENCE_SUM = 4 };

/* Each ends with a nameless entry. A sign comes before any shorter one that it starts with. */
extern const PfFormulaFunction pf_formula_functions[];
extern const PfFormulaOperator pf_formula_operators[];

PfEvaluate pf_evaluate_number, pf_evaluate_negation, pf_evaluate_not, pf_evaluate_power;
PfEvaluate pf_evaluate_if;

/** A let keeps its first operand in the slot @index while it evaluates the second. */
PfEvaluate pf_evaluate_let, pf_evaluate_slot;

/** A whole number from the node's number up, of @index in all. */
PfEvaluate pf_evaluate_range;

/** @subject dice of @index sides. */
PfEvaluate pf_evaluate_plain_dice;

/** The operands are the count and the sides. It keeps @index dice, the lowest if that is negative.
 */
PfEvaluate pf_evaluate_dice;
