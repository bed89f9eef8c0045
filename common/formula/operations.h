/* What the steps of a formula do. */
#pragma once

#include "common/formula/formula.h"

typedef struct PfFormulaOperation {
    PfEvaluate *evaluate;

    /* With two operands, these spare a step: the other one is the step's number, or in its slot. */
    PfEvaluate *before_number, *after_number, *before_slot;
    bool may_fail;
    bool is_test;     /* It gives 1 or 0. */
    bool has_neutral; /* A second operand that changes nothing. */
    double neutral;
} PfFormulaOperation;

typedef struct {
    const char *name;
    const PfFormulaOperation *operation; /* NULL for `if`. */
    int least, most;                     /* Operands. Beyond three, they are taken two at a time. */
} PfFormulaFunction;

typedef struct {
    const char *sign;
    int precedence;                      /* The higher binds tighter. */
    const PfFormulaOperation *operation; /* NULL for `or` and `and`. */
} PfFormulaOperator;

enum { PF_PRECEDENCE_OR = 1, PF_PRECEDENCE_COMPARISON = 3, PF_PRECEDENCE_SUM = 4 };

/* Each ends with a nameless entry. A sign comes before any shorter one that it starts with. */
extern const PfFormulaFunction pf_formula_functions[];
extern const PfFormulaOperator pf_formula_operators[];

extern const PfFormulaOperation pf_formula_negation, pf_formula_not, pf_formula_power;

/** random() with no operand. */
extern const PfFormulaOperation pf_formula_fraction;

/** A whole number from the step's number up, of @index in all. */
extern const PfFormulaOperation pf_formula_range;

/** One die, or @subject dice, of @index sides. */
extern const PfFormulaOperation pf_formula_die, pf_formula_plain_dice;

/** The operands are the count and the sides. It keeps @index dice, the lowest if that is negative.
 */
extern const PfFormulaOperation pf_formula_dice;
