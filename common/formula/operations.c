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

#define OPERAND(i) pf_formula_value(formula->operands[i], run)

#define UNARY(name, value)                                          \
    static double name(const PfFormula *formula, PfFormulaRun *run) \
    {                                                               \
        const double x = OPERAND(0);                                \
        return value;                                               \
    }

#define BINARY(name, value)                                         \
    static double name(const PfFormula *formula, PfFormulaRun *run) \
    {                                                               \
        const double x = OPERAND(0);                                \
        const double y = OPERAND(1);                                \
        return value;                                               \
    }

#define OPERATOR(name, value)                                                \
    BINARY(name, value)                                                      \
    static double name##_number(const PfFormula *formula, PfFormulaRun *run) \
    {                                                                        \
        const double x = OPERAND(0), y = formula->number;                    \
        return value;                                                        \
    }

/** Like floor, without a call into the library on processors that have no instruction for it. */
static inline double round_down(double x)
{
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

/* clang-format off */
OPERATOR(add, x + y)
OPERATOR(subtract, x - y)
OPERATOR(multiply, x * y)
OPERATOR(divide, y != 0 ? x / y : pf_formula_fail(run, "divides by zero"))
OPERATOR(less, x < y)
OPERATOR(at_most, x <= y)
OPERATOR(greater, x > y)
OPERATOR(at_least, x >= y)
OPERATOR(equal, x == y)
OPERATOR(unequal, x != y)
BINARY(least, x < y ? x : y)
BINARY(most, x > y ? x : y)
BINARY(modulo, y != 0 ? x - y * round_down(x / y) : pf_formula_fail(run, "divides by zero"))
UNARY(down, round_down(x))
UNARY(up, 0 - round_down(-x))
UNARY(nearest, round_down(x + 0.5))
UNARY(size, fabs(x))
UNARY(root, x >= 0 ? sqrt(x) : pf_formula_fail(run, "takes a root of a negative number"))
UNARY(exponential, pf_exp(x))
UNARY(logarithm, x > 0 ? pf_log(x) : pf_formula_fail(run, "takes a logarithm of 0 or less"))
/* clang-format on */

static double both(const PfFormula *formula, PfFormulaRun *run)
{
    return OPERAND(0) != 0 && OPERAND(1) != 0;
}

static double either(const PfFormula *formula, PfFormulaRun *run)
{
    return OPERAND(0) != 0 || OPERAND(1) != 0;
}

static double clamp(const PfFormula *formula, PfFormulaRun *run)
{
    const double x = OPERAND(0);
    const double low = OPERAND(1);
    const double high = OPERAND(2);
    return x < low ? low : x > high ? high : x;
}

static double chance(const PfFormula *formula, PfFormulaRun *run)
{
    const double share = OPERAND(0);
    if (share <= 0 || share >= 1)
        return share >= 1;
    run->varies = true;
    return run->random != NULL ? pf_random_unit(run->random) < share : share;
}

static double random_number(const PfFormula *formula, PfFormulaRun *run)
{
    run->varies = true;
    if (formula->operands[0] == NULL)
        return run->random != NULL ? pf_random_unit(run->random) : 0.5;
    const double bound = OPERAND(0);
    if (run->random == NULL)
        return (bound - 1) / 2;
    const double drawn = bound * pf_random_unit(run->random);
    return drawn >= 0 && drawn < 1e15 ? (double)(int64_t)drawn : floor(drawn);
}

double pf_evaluate_number(const PfFormula *formula, G_GNUC_UNUSED PfFormulaRun *run)
{
    return formula->number;
}

double pf_evaluate_negation(const PfFormula *formula, PfFormulaRun *run)
{
    return -OPERAND(0);
}

double pf_evaluate_not(const PfFormula *formula, PfFormulaRun *run)
{
    return OPERAND(0) == 0;
}

double pf_evaluate_power(const PfFormula *formula, PfFormulaRun *run)
{
    const double base = OPERAND(0);
    return power(base, OPERAND(1), run);
}

double pf_evaluate_if(const PfFormula *formula, PfFormulaRun *run)
{
    return OPERAND(OPERAND(0) != 0 ? 1 : 2);
}

/* The slot is put back, as a formula that names this one may be using it too. */
double pf_evaluate_let(const PfFormula *formula, PfFormulaRun *run)
{
    const double kept = OPERAND(0), outer = run->lets[formula->index];
    run->lets[formula->index] = kept;
    const double value = OPERAND(1);
    run->lets[formula->index] = outer;
    return value;
}

double pf_evaluate_slot(const PfFormula *formula, PfFormulaRun *run)
{
    return run->lets[formula->index];
}

double pf_evaluate_range(const PfFormula *formula, PfFormulaRun *run)
{
    run->varies = true;
    if (run->without_dice)
        return 0;
    return formula->number + (run->random != NULL
                                  ? pf_random_below(run->random, (uint32_t)formula->index)
                                  : (formula->index - 1) / 2.0);
}

static inline double roll(int32_t count, int32_t sides, PfFormulaRun *run)
{
    run->varies = true;
    if (run->without_dice)
        return 0;
    if (run->random == NULL)
        return count * (sides + 1.0) / 2;
    int64_t sum = count;
    for (int32_t i = 0; i < count; i++)
        sum += pf_random_below(run->random, (uint32_t)sides);
    return (double)sum;
}

double pf_evaluate_plain_dice(const PfFormula *formula, PfFormulaRun *run)
{
    return roll(formula->subject, formula->index, run);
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
double pf_evaluate_dice(const PfFormula *formula, PfFormulaRun *run)
{
    enum { MOST_KEPT_SIDES = 1000 };
    const double count = round_down(OPERAND(0));
    const double sides = round_down(OPERAND(1));
    const bool keeps = formula->index != 0;
    if (!(count >= 0 && count <= (keeps ? PF_FORMULA_MAX_KEPT_DICE : PF_FORMULA_MAX_DICE)))
        return pf_formula_fail(run, "rolls a negative number of dice, or too many");
    if (!(sides >= 1 && sides <= (keeps ? MOST_KEPT_SIDES : PF_FORMULA_MAX_SIDES)))
        return pf_formula_fail(run, "rolls a die with no sides, or too many");
    const int32_t kept = MIN(abs(formula->index), (int32_t)count);
    if (!keeps || kept == (int32_t)count || run->without_dice)
        return roll((int32_t)count, (int32_t)sides, run);
    run->varies = true;
    const double highest = run->random != NULL
                               ? roll_highest((int32_t)count, (int32_t)sides, kept, run->random)
                               : mean_of_highest((int32_t)count, (int32_t)sides, kept);
    return formula->index > 0 ? highest : kept * (sides + 1) - highest;
}

const PfFormulaFunction pf_formula_functions[] = {
    {"if", pf_evaluate_if, 3, 3, false},   {"min", least, 2, INT_MAX, false},
    {"max", most, 2, INT_MAX, false},      {"clamp", clamp, 3, 3, false},
    {"floor", down, 1, 1, false},          {"ceil", up, 1, 1, false},
    {"round", nearest, 1, 1, false},       {"abs", size, 1, 1, false},
    {"sqrt", root, 1, 1, false},           {"pow", pf_evaluate_power, 2, 2, false},
    {"exp", exponential, 1, 1, false},     {"log", logarithm, 1, 1, false},
    {"mod", modulo, 2, 2, false},          {"chance", chance, 1, 1, true},
    {"random", random_number, 0, 1, true}, {0},
};

const PfFormulaOperator pf_formula_operators[] = {
    {"or", PF_PRECEDENCE_OR, either, NULL},
    {"||", PF_PRECEDENCE_OR, either, NULL},
    {"and", PF_PRECEDENCE_OR + 1, both, NULL},
    {"&&", PF_PRECEDENCE_OR + 1, both, NULL},
    {"<=", PF_PRECEDENCE_COMPARISON, at_most, at_most_number},
    {">=", PF_PRECEDENCE_COMPARISON, at_least, at_least_number},
    {"≤", PF_PRECEDENCE_COMPARISON, at_most, at_most_number},
    {"≥", PF_PRECEDENCE_COMPARISON, at_least, at_least_number},
    {"==", PF_PRECEDENCE_COMPARISON, equal, equal_number},
    {"!=", PF_PRECEDENCE_COMPARISON, unequal, unequal_number},
    {"<>", PF_PRECEDENCE_COMPARISON, unequal, unequal_number},
    {"=", PF_PRECEDENCE_COMPARISON, equal, equal_number},
    {"<", PF_PRECEDENCE_COMPARISON, less, less_number},
    {">", PF_PRECEDENCE_COMPARISON, greater, greater_number},
    {"+", PF_PRECEDENCE_SUM, add, add_number},
    {"-", PF_PRECEDENCE_SUM, subtract, subtract_number},
    {"−", PF_PRECEDENCE_SUM, subtract, subtract_number},
    {"*", PF_PRECEDENCE_SUM + 1, multiply, multiply_number},
    {"x", PF_PRECEDENCE_SUM + 1, multiply, multiply_number},
    {"×", PF_PRECEDENCE_SUM + 1, multiply, multiply_number},
    {"/", PF_PRECEDENCE_SUM + 1, divide, divide_number},
    {0},
};
