/*
 * Formulas as users write them, such as "max(1, 2d6 + a.str - b.armour)". docs/formulas.md has the
 * language. It knows numbers, dice and functions; every other name comes from the caller.
 *
 * A compiled formula is a tree whose nodes each hold the function that evaluates them. It has no
 * loops, is read-only, and may be shared by threads.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/random.h"

enum {
    PF_FORMULA_MAX_LENGTH = 8192, /* In bytes. */
    PF_FORMULA_MAX_DEPTH = 64,    /* Of brackets and signs. */
    PF_FORMULA_MAX_STEPS = 10000, /* With those of the formulas that it names. */
    PF_FORMULA_MAX_LETS = 16,
    PF_FORMULA_MAX_DICE = 1000,
    PF_FORMULA_MAX_KEPT_DICE = 100, /* In a roll that keeps only some. */
    PF_FORMULA_MAX_SIDES = 1000000,
};

/** One evaluation. A caller with names of its own makes this the first member of its context. */
typedef struct {
    PfRandom *random;  /* With NULL, dice count as their mean. */
    const char *fault; /* Set to a phrase such as "divides by zero"; the value is then useless. */
    bool varies;       /* Set by all that could give another value the next time. */
    bool without_dice; /* Dice count as 0. */
    double lets[PF_FORMULA_MAX_LETS];
} PfFormulaRun;

typedef struct PfFormula PfFormula;
typedef double PfEvaluate(const PfFormula *formula, PfFormulaRun *run);

struct PfFormula {
    PfEvaluate *evaluate;
    const PfFormula *operands[3];
    double number;
    int32_t subject, index; /* For a name's own use. */
    int32_t steps;
};

static inline double pf_formula_value(const PfFormula *formula, PfFormulaRun *run)
{
    return formula->evaluate(formula, run);
}

/** Notes the first fault of a run, and returns 0. */
double pf_formula_fail(PfFormulaRun *run, const char *fault) __attribute__((cold));

/** What a name stands for. */
typedef struct {
    PfFormula node;   /* Is copied. It may be the top of another formula. */
    int n_operands;   /* That must follow in brackets, up to 3. */
    bool takes_names; /* Each of them is a lone name, which is looked up within this one. */
} PfFormulaName;

/** A name for a fixed @number. */
PfFormulaName pf_formula_number(double number);

/** The caller's side of the language. */
typedef struct PfFormulaScope PfFormulaScope;
struct PfFormulaScope {
    /**
     * Looks up @name, which may have dots, or refuses it with no place. @within is the name that
     * takes this one, or NULL.
     */
    bool (*resolve)(PfFormulaScope *scope, const char *name, const char *within,
                    PfFormulaName *found, GError **error);
    GPtrArray *nodes;     /* Takes what is compiled; it must free with g_free. */
    bool refuses_percent; /* That stands alone in a sum, where it could be a share of anything. */
};

/** Where a formula is written. */
typedef struct {
    const char *text;
    PfPlace place;
    uint32_t column; /* Of its first character, from 1; 0 if that is unknown. */
} PfFormulaSource;

/** Returns NULL for a mistake, whose message shows where in the text it is. */
const PfFormula *pf_formula_compile(PfFormulaSource source, PfFormulaScope *scope, GError **error);

/** Whether @name is one of the language's own, or reads as dice. */
bool pf_formula_reserves(const char *name);

/** Adds the names of the language's functions to @names, for suggestions. */
void pf_formula_list_functions(GPtrArray *names);
