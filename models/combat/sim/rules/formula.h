/* Arithmetic on a unit's stats, such as "hp * attack / period". */
#pragma once

#include "common/base/error.h"
#include "models/combat/sim/tables.h"

enum { PF_FORMULA_MAX_STEPS = 128 };

typedef struct {
    int32_t operation;
    double number;
} PfCombatFormulaStep;

/** In postfix order. */
typedef struct {
    int32_t n_steps;
    PfCombatFormulaStep steps[PF_FORMULA_MAX_STEPS];
} PfCombatFormula;

bool pf_descriptor_formula_parse(PfCombatFormula *formula, const char *text, PfPlace place,
                                 GError **error);

/** Dice count as their mean. */
double pf_descriptor_formula_value(const PfCombatFormula *formula, const PfCombatKind *kind);
