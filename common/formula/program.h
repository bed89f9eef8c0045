/* Writing a formula's tree out as steps. */
#pragma once

#include "common/formula/formula.h"

/** Assumes nothing of the caller's names. Returns NULL if it would need too many slots. */
PfFormulaStep *pf_formula_write_program(const PfFormula *formula);
