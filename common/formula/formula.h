/*
 * Formulas as users write them, such as "max(1, 2d6 + a.str - b.armour)". docs/formulas.md has the
 * language. It knows numbers, dice and functions; every other name comes from the caller.
 *
 * A formula is parsed to a tree, and that is written out as a program: a row of steps, each of
 * which hands a value to the next. Where some names are known to be fixed, a shorter program does
 * the same. Programs have no loops, are read-only, and may be shared by threads.
 */
#pragma once

#include "common/base/error.h"
#include "common/base/random.h"

enum {
    PF_FORMULA_MAX_LENGTH = 8192, /* In bytes. */
    PF_FORMULA_MAX_DEPTH = 64,    /* Of brackets and signs. */
    PF_FORMULA_MAX_STEPS = 10000, /* With those of the formulas that it names. */
    PF_FORMULA_MAX_LETS = 16,
    PF_FORMULA_MAX_SLOTS = 128, /* Values that wait while another is worked out. */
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
} PfFormulaRun;

typedef struct PfFormulaStep PfFormulaStep;

/** @x is the step's last operand. Those before it wait in @slots, from the step's own slot on. */
typedef double PfEvaluate(const PfFormulaStep *step, PfFormulaRun *run, double *slots, double x);

struct PfFormulaStep {
    PfEvaluate *evaluate;
    double number;
    int32_t index; /* This and the next are for the step's own use. */
    int16_t subject;
    int16_t slot;
};

/** Defines a step that gives @value. Its last call compiles to a jump. */
#define PF_FORMULA_STEP(name, value)                                                   \
    double name(const PfFormulaStep *step, PfFormulaRun *run, double *slots, double x) \
    {                                                                                  \
        x = (value);                                                                   \
        return step[1].evaluate(step + 1, run, slots, x);                              \
    }                                                                                  \
    _Static_assert(true, "so that it takes a semicolon")

G_ALWAYS_INLINE static inline double pf_formula_value(const PfFormulaStep *program,
                                                      PfFormulaRun *run)
{
    double slots[PF_FORMULA_MAX_SLOTS];
    return program->evaluate(program, run, slots, 0);
}

typedef enum {
    PF_FORMULA_NAME, /* One of the caller's. Only one with operands may fail. */
    PF_FORMULA_NUMBER,
    PF_FORMULA_OPERATION,
    PF_FORMULA_IF,
    PF_FORMULA_AND,
    PF_FORMULA_OR,
    PF_FORMULA_LET,      /* Gives its first operand the step's index, within its second. */
    PF_FORMULA_VARIABLE, /* The value that has that index. */
} PfFormulaKind;

typedef struct PfFormula PfFormula;
struct PfFormula {
    PfFormulaKind kind;
    PfFormulaStep step;
    const struct PfFormulaOperation *operation;
    const PfFormula *operands[3];
    bool only_reads; /* Of a name: it has no effect, so it can be left out where its value is
                        unused. */
    int32_t size;    /* In nodes. */
    const PfFormulaStep *program; /* Of a whole formula. */
};

/** Notes the first fault of a run, and returns 0. */
double pf_formula_fail(PfFormulaRun *run, const char *fault) __attribute__((cold));

static inline double pf_formula_roll(int32_t count, int32_t sides, PfFormulaRun *run)
{
    run->varies = true;
    if (G_UNLIKELY(run->without_dice))
        return 0;
    if (G_UNLIKELY(run->random == NULL))
        return count * (sides + 1.0) / 2;
    int64_t sum = count;
    while (count > 0) { /* One draw serves eight small dice, which are then fair to 2^-29. */
        const int32_t later = sides <= 20 ? MAX(count - 8, 0) : count - 1;
        uint64_t bits = pf_random_bits(run->random);
        do {
            const __uint128_t scaled = (__uint128_t)bits * (uint32_t)sides;
            sum += (int64_t)(scaled >> 64);
            bits = (uint64_t)scaled;
        } while (--count > later);
    }
    return (double)sum;
}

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

/** Whether a @name of the caller's, given the same operands, gives the same as it does in @run. */
typedef bool PfFormulaIsFixed(const PfFormulaStep *name, const PfFormulaRun *run);

/** The most steps that a program for @formula has. */
static inline size_t pf_formula_room(const PfFormula *formula)
{
    return 4 * (size_t)formula->size + 2;
}

/** What is left of a formula. With no steps, the first one's number is its value. */
typedef struct {
    size_t n_steps;
    bool is_safe; /* It needs no slots, cannot fail, and gives a finite number. */
} PfFormulaRest;

/**
 * Writes a @program that gives just what that of @formula does, and draws the same dice, for as
 * long as the fixed names keep the values that they have in @run.
 */
PfFormulaRest pf_formula_specialise(const PfFormula *formula, PfFormulaIsFixed *is_fixed,
                                    PfFormulaRun *run, PfFormulaStep *program);

/** Whether @name is one of the language's own, or reads as dice. */
bool pf_formula_reserves(const char *name);

/** Adds the names of the language's functions to @names, for suggestions. */
void pf_formula_list_functions(GPtrArray *names);
