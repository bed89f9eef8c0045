/* Arithmetic on a unit's stats, such as "hp * attack / period". */
#pragma once

#include "common/base/error.h"
#include "models/combat/sim/tables.h"

enum { PF_FORMULA_MAX_STEPS = 128 };

typedef struct {
    int32_t operation;
    double number;
} PfFormulaStep;

/** In postfix order. */
typedef struct {
    int32_t n_steps;
    PfFormulaStep steps[PF_FORMULA_MAX_STEPS];
} PfFormula;

bool pf_formula_parse(PfFormula *formula, const char *text, PfPlace place, GError **error);

/** Dice count as their mean. */
double pf_formula_value(const PfFormula *formula, const PfUnitKind *kind);
