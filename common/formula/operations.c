#include "common/formula/operations.h"

#include "common/base/portable_math.h"

#include <math.h>

/** Decimal arithmetic would have reached a whole number that is this near. */
static const double ROUNDING = 1e-9;

double pf_formula_fail(PfFormulaRun *run, const char *fault)
{
    if (run->fault == NULL)
        run->fault = fault;
    return 0;
}

#define OPERATION(name, value, fails)           \
    static PF_FORMULA_STEP(name##_step, value); \
    const PfFormulaOperation name = {.evaluate = name##_step, .may_fail = (fails)}

#define FUNCTION(name, value, fails)            \
    static PF_FORMULA_STEP(name##_step, value); \
    static const PfFormulaOperation name = {.evaluate = name##_step, .may_fail = (fails)}

/* NOLINTBEGIN(bugprone-macro-parentheses): the last arguments are members. */
#define BINARY(name, value, ...)                                                        \
    static inline double name##_of(double x, double y, G_GNUC_UNUSED PfFormulaRun *run) \
    {                                                                                   \
        return value;                                                                   \
    }                                                                                   \
    static PF_FORMULA_STEP(name##_step, name##_of(slots[step->slot], x, run));          \
    static PF_FORMULA_STEP(name##_before_number, name##_of(x, step->number, run));      \
    static PF_FORMULA_STEP(name##_after_number, name##_of(step->number, x, run));       \
    static PF_FORMULA_STEP(name##_before_slot, name##_of(x, slots[step->slot], run));   \
    static const PfFormulaOperation name = {name##_step, name##_before_number,          \
                                            name##_after_number, name##_before_slot, __VA_ARGS__}
/* NOLINTEND(bugprone-macro-parentheses) */

/** Like floor, without a call into the library on processors that have no instruction for it. */
static inline double round_down(double x)
{
    if (G_LIKELY(x >= 0 && x < 1e15))
        return (double)(int64_t)(x + ROUNDING);
    if (!(fabs(x) < 1e15))
        return x;
    const double whole = (double)(int64_t)(x + ROUNDING);
    return whole > x + ROUNDING ? whole - 1 : whole;
}

static double power(double base, double exponent, PfFormulaRun *run)
{
    if (base == 0 && exponent < 0)
        return pf_formula_fail(run, "divides by zero");
    if (exponent != floor(exponent) || !(fabs(exponent) < 1e9))
        return base > 0    ? pf_exp(exponent * pf_log(base))
               : base == 0 ? 0
                           : pf_formula_fail(run, "takes a root of a negative number");
    double result = 1;
    for (int64_t left = (int64_t)fabs(exponent); left > 0; left /= 2) {
        result *= left % 2 == 1 ? base : 1;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

static inline double clamped(double x, double low, double high)
{
    return x < low ? low : x > high ? high : x;
}

static inline double draw_chance(double share, PfFormulaRun *run)
{
    if (share <= 0 || share >= 1)
        return share >= 1;
    run->varies = true;
    return run->random != NULL ? pf_random_unit(run->random) < share : share;
}

static inline double draw_fraction(PfFormulaRun *run)
{
    run->varies = true;
    return run->random != NULL ? pf_random_unit(run->random) : 0.5;
}

static inline double draw_below(double bound, PfFormulaRun *run)
{
    run->varies = true;
    if (G_UNLIKELY(run->random == NULL))
        return (bound - 1) / 2;
    const double drawn = bound * pf_random_unit(run->random);
    if (G_LIKELY(drawn >= 0 && drawn < 1e15))
        return (double)(int64_t)drawn;
    return round_down(drawn);
}

static inline double draw_in_range(const PfFormulaStep *step, PfFormulaRun *run)
{
    run->varies = true;
    if (run->without_dice)
        return 0;
    return step->number + (run->random != NULL ? pf_random_below(run->random, (uint32_t)step->index)
                                               : (step->index - 1) / 2.0);
}

/** Each face adds how many of the kept dice are expected to reach it. */
static double mean_of_highest(int32_t count, int32_t sides, int32_t kept)
{
    double mean = kept;
    for (int32_t face = 2; face <= sides; face++) {
        const double miss = (face - 1.0) / sides;
        double exactly = power(miss, count, &(PfFormulaRun){0});
        mean += kept;
        for (int32_t reaching = 0; reaching < kept; reaching++) {
            mean -= (kept - reaching) * exactly;
            exactly *= (count - reaching) / (reaching + 1.0) * (1 - miss) / miss;
        }
    }
    return mean;
}

static double roll_highest(int32_t count, int32_t sides, int32_t kept, PfRandom *random)
{
    uint32_t faces[PF_FORMULA_MAX_KEPT_DICE] = {0};
    for (int32_t i = 0; i < count; i++) {
        const uint32_t face = 1 + pf_random_below(random, (uint32_t)sides);
        int32_t place = i;
        for (; place > 0 && faces[place - 1] < face; place--)
            faces[place] = faces[place - 1];
        faces[place] = face;
    }
    double sum = 0;
    for (int32_t i = 0; i < kept; i++)
        sum += faces[i];
    return sum;
}

/* The lowest of some dice are the highest of those dice turned over. */
static double roll_and_keep(double count, double sides, int32_t keep, PfFormulaRun *run)
{
    enum { MOST_KEPT_SIDES = 1000 };
    const bool keeps = keep != 0;
    if (!(count >= 0 && count <= (keeps ? PF_FORMULA_MAX_KEPT_DICE : PF_FORMULA_MAX_DICE)))
        return pf_formula_fail(run, "rolls a negative number of dice, or too many");
    if (!(sides >= 1 && sides <= (keeps ? MOST_KEPT_SIDES : PF_FORMULA_MAX_SIDES)))
        return pf_formula_fail(run, "rolls a die with no sides, or too many");
    const int32_t kept = MIN(abs(keep), (int32_t)count);
    if (!keeps || kept == (int32_t)count || run->without_dice)
        return pf_formula_roll((int32_t)count, (int32_t)sides, run);
    run->varies = true;
    const double highest = run->random != NULL
                               ? roll_highest((int32_t)count, (int32_t)sides, kept, run->random)
                               : mean_of_highest((int32_t)count, (int32_t)sides, kept);
    return keep > 0 ? highest : kept * (sides + 1) - highest;
}

BINARY(add, x + y, .has_neutral = true);
BINARY(subtract, x - y, .has_neutral = true);
BINARY(multiply, x *y, .has_neutral = true, .neutral = 1);
BINARY(divide, y != 0 ? x / y : pf_formula_fail(run, "divides by zero"), .may_fail = true,
       .has_neutral = true, .neutral = 1);
BINARY(less, x < y, .is_test = true);
BINARY(at_most, x <= y, .is_test = true);
BINARY(greater, x > y, .is_test = true);
BINARY(at_least, x >= y, .is_test = true);
BINARY(equal, x == y, .is_test = true);
BINARY(unequal, x != y, .is_test = true);
BINARY(least, x < y ? x : y, .is_test = false);
BINARY(most, x > y ? x : y, .is_test = false);
BINARY(modulo, y != 0 ? x - y * round_down(x / y) : pf_formula_fail(run, "divides by zero"),
       .may_fail = true);

FUNCTION(clamp, clamped(slots[step->slot], slots[step->slot + 1], x), false);
FUNCTION(down, round_down(x), false);
FUNCTION(up, 0 - round_down(-x), false);
FUNCTION(nearest, round_down(x + 0.5), false);
FUNCTION(size, fabs(x), false);
FUNCTION(root, x >= 0 ? sqrt(x) : pf_formula_fail(run, "takes a root of a negative number"), true);
FUNCTION(exponential, pf_exp(x), false);
FUNCTION(logarithm, x > 0 ? pf_log(x) : pf_formula_fail(run, "takes a logarithm of 0 or less"),
         true);
FUNCTION(chance, draw_chance(x, run), false);
FUNCTION(below, draw_below(x, run), false);

OPERATION(pf_formula_negation, -x, false);
OPERATION(pf_formula_not, x == 0, false);
OPERATION(pf_formula_power, power(slots[step->slot], x, run), true);
OPERATION(pf_formula_fraction, draw_fraction(run), false);
OPERATION(pf_formula_range, draw_in_range(step, run), false);
OPERATION(pf_formula_die, pf_formula_roll(1, step->index, run), false);
OPERATION(pf_formula_plain_dice, pf_formula_roll(step->subject, step->index, run), false);
OPERATION(pf_formula_dice,
          roll_and_keep(round_down(slots[step->slot]), round_down(x), step->index, run), true);

const PfFormulaFunction pf_formula_functions[] = {
    {"if", NULL, 3, 3},          {"min", &least, 2, INT_MAX},
    {"max", &most, 2, INT_MAX},  {"clamp", &clamp, 3, 3},
    {"floor", &down, 1, 1},      {"ceil", &up, 1, 1},
    {"round", &nearest, 1, 1},   {"abs", &size, 1, 1},
    {"sqrt", &root, 1, 1},       {"pow", &pf_formula_power, 2, 2},
    {"exp", &exponential, 1, 1}, {"log", &logarithm, 1, 1},
    {"mod", &modulo, 2, 2},      {"chance", &chance, 1, 1},
    {"random", &below, 0, 1},    {0},
};

const PfFormulaOperator pf_formula_operators[] = {
    {"or", PF_PRECEDENCE_OR, NULL},
    {"||", PF_PRECEDENCE_OR, NULL},
    {"and", PF_PRECEDENCE_OR + 1, NULL},
    {"&&", PF_PRECEDENCE_OR + 1, NULL},
    {"<=", PF_PRECEDENCE_COMPARISON, &at_most},
    {">=", PF_PRECEDENCE_COMPARISON, &at_least},
    {"≤", PF_PRECEDENCE_COMPARISON, &at_most},
    {"≥", PF_PRECEDENCE_COMPARISON, &at_least},
    {"==", PF_PRECEDENCE_COMPARISON, &equal},
    {"!=", PF_PRECEDENCE_COMPARISON, &unequal},
    {"<>", PF_PRECEDENCE_COMPARISON, &unequal},
    {"=", PF_PRECEDENCE_COMPARISON, &equal},
    {"<", PF_PRECEDENCE_COMPARISON, &less},
    {">", PF_PRECEDENCE_COMPARISON, &greater},
    {"+", PF_PRECEDENCE_SUM, &add},
    {"-", PF_PRECEDENCE_SUM, &subtract},
    {"−", PF_PRECEDENCE_SUM, &subtract},
    {"*", PF_PRECEDENCE_SUM + 1, &multiply},
    {"x", PF_PRECEDENCE_SUM + 1, &multiply},
    {"×", PF_PRECEDENCE_SUM + 1, &multiply},
    {"/", PF_PRECEDENCE_SUM + 1, &divide},
    {0},
};
