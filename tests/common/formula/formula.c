/* The language of formulas, against hand-worked values and a plain evaluator. */
#include "common/formula/formula.h"

#include <criterion/criterion.h>
#include <math.h>

static const double VARIABLES[] = {3, -2.5, 0};

static PF_FORMULA_STEP(variable, VARIABLES[step->index]);

static bool resolve(G_GNUC_UNUSED PfFormulaScope *scope, const char *name,
                    G_GNUC_UNUSED const char *within, PfFormulaName *found, GError **error)
{
    if (strlen(name) != 3 || !g_str_has_prefix(name, "a.") || name[2] < 'p' || name[2] > 'r')
        return pf_refuse(error, PF_NOWHERE, "unknown name '%s'", name);
    found->node =
        (PfFormula){.step.evaluate = variable, .step.index = name[2] - 'p', .only_reads = true};
    return true;
}

/** The mean of @rolls evaluations, or with none the value with dice at their mean. NAN for a fault.
 */
static double evaluate(const char *text, int rolls, GError **error)
{
    g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
    PfFormulaScope scope = {resolve, nodes, false};
    const PfFormula *formula =
        pf_formula_compile((PfFormulaSource){text, pf_place("f", 2), 10}, &scope, error);
    PfRandom random = pf_random_stream(1, 2, 3);
    PfFormulaRun run = {.random = rolls > 0 ? &random : NULL};
    double sum = 0;
    for (int i = 0; formula != NULL && i < MAX(rolls, 1); i++)
        sum += pf_formula_value(formula->program, &run);
    return formula != NULL && run.fault == NULL ? sum / MAX(rolls, 1) : NAN;
}

Test(formula, signs_bind_as_in_arithmetic)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {
        {"1 + 2 * 3 - 4 / 8", 6.5},
        {"-2^2 + 2^3^2 + 2**-1", 508.5},
        {"=2 x a.p × 50%", 3},
        {"10 - 5 - 2", 3},
        {"a.p*5-10", 5},
        {"1-2*a.p", -5},
        {"not a.p > 5 and !a.r", 1},
        {"a.r != 0 && 1 / a.r > 1 || a.p = 3", 1},
        {"a.r ? 1 : a.p > 2 ? 2 : 3", 2},
        {"IF(a.q < 0, Max(1, a.p, 2), 1 / a.r)", 3},
        {"floor(a.q) + ceil(a.q) + round(a.q) + floor(0.29 * 100)", 22},
        {"mod(-1, 3) + clamp(9, 1, a.p) + .5", 5.5},
        {"let n = a.p + 1; let m = (let n = 2; n * n); n * m", 16},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        cr_expect_float_eq(evaluate(cases[i].text, 0, NULL), cases[i].value, 1e-12, "%s",
                           cases[i].text);
}

Test(formula, dice_have_their_means)
{
    static const struct {
        const char *text;
        double mean;
    } cases[] = {
        {"1d8+1d6", 8},
        {"2d20kh1", 13.825},
        {"2D20KL", 7.175},
        {"4d6dl1", 15869.0 / 1296},
        {"4d6k3", 15869.0 / 1296},
        {"7 (2d6)", 7},
        {"52 (8d8 + 16)", 52},
        {"5-10", 7.5},
        {"5 – 10 + a.p", 10.5},
        {"(a.p)d(a.p + 1)", 7.5},
        {"d% / 10", 5.05},
        {"random(5) + random()", 2.5},
        {"8 * chance(25%)", 2},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cr_expect_float_eq(evaluate(cases[i].text, 0, NULL), cases[i].mean, 1e-9, "%s",
                           cases[i].text);
        cr_expect_float_eq(evaluate(cases[i].text, 40000, NULL), cases[i].mean, 0.1, "%s",
                           cases[i].text);
    }
}

Test(formula, a_mistake_is_shown_where_it_is)
{
    static const char *const cases[][2] = {
        {"1 + a.zz", "f:2: column 14: unknown name 'a.zz'\n    1 + a.zz\n        ^"},
        {"(1 + 2", "column 16: expected ')' at the end"},
        {"1 + 2)", "never opened"},
        {"0,5 * a.p", "a comma parts only"},
        {"3 / (2 - 2)", "column 12: this divides by zero"},
        {"max(1)", "max takes at least 2"},
        {"1 < a.p < 5", "two things at a time"},
        {"9 (2d6)", "9 is not the mean of these dice, which is 7"},
        {"2 (a.p + 1)", "put a * before it"},
        {"2d0", "a die with no sides"},
        {"2d20kh3", "keep from one to all"},
        {"2d", "expected a sign"},
        {"", "expected a number"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        evaluate(cases[i][0], 0, &error);
        cr_assert(error != NULL && strstr(error->message, cases[i][1]), "%s: %s", cases[i][0],
                  error != NULL ? error->message : "accepted");
    }
    g_autofree char *deep = g_strnfill(5000, '(');
    g_autoptr(GString) waiting = g_string_new("a.p");
    for (int i = 0; i < 50; i++)
        g_string_append(g_string_prepend(waiting, "a.p < a.p + a.p * ("), ")");
    g_autoptr(GError) error = NULL;
    evaluate(waiting->str, 0, &error);
    cr_assert(error != NULL && strstr(error->message, "at most 128 values"));
    cr_assert(isnan(evaluate(deep, 0, NULL)) && isnan(evaluate("1 / a.r", 0, NULL)));
}

/** Writes a random formula with only the brackets that it needs, and returns its plain value. */
static double invent(GString *text, PfRandom *random, int depth, int precedence)
{
    static const struct {
        const char *sign;
        int precedence;
    } signs[] = {{" or ", 1}, {" and ", 2}, {" < ", 3}, {" >= ", 3}, {" == ", 3},
                 {" + ", 4},  {" - ", 4},   {" * ", 5}, {" / ", 5}};
    const uint32_t form = depth == 0 ? pf_random_below(random, 2) : pf_random_below(random, 15);
    if (form <= 1) {
        const uint32_t which = pf_random_below(random, form == 0 ? 3 : 9);
        g_string_append_printf(text, form == 0 ? "a.%c" : "%c.5", (form == 0 ? 'p' : '0') + which);
        return form == 0 ? VARIABLES[which] : which + 0.5;
    }
    if (form <= 5) {
        g_string_append(text, (const char *[]){"-(", "abs(", "min(", "if("}[form - 2]);
        double x[3] = {0};
        for (uint32_t i = 0; i < MAX(form, 3) - 2; i++)
            x[i] = invent(g_string_append(text, i > 0 ? ", " : ""), random, depth - 1, 0);
        g_string_append(text, ")");
        const double values[] = {-x[0], fabs(x[0]), fmin(x[0], x[1]), x[0] != 0 ? x[1] : x[2]};
        return values[form - 2] + 0 * (x[0] + x[1] + x[2]);
    }
    const int own = signs[form - 6].precedence;
    g_string_append(text, own < precedence ? "(" : "");
    const double x = invent(text, random, depth - 1, own + (own == 3));
    const double y =
        invent(g_string_append(text, signs[form - 6].sign), random, depth - 1, own + 1);
    g_string_append(text, own < precedence ? ")" : "");
    const double values[] = {
        x != 0 || y != 0,    x != 0 && y != 0, x < y, x >= y, x == y, x + y, x - y, x * y,
        y != 0 ? x / y : NAN};
    return values[form - 6] + 0 * (x + y);
}

Test(formula, compiled_formulas_agree_with_a_plain_evaluator)
{
    PfRandom random = pf_random_stream(16, 0, 0);
    int compared = 0;
    for (int i = 0; i < 5000; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        const double expected = invent(text, &random, 1 + i % 5, 0);
        if (isnan(expected)) /* It divides by zero somewhere. */
            continue;
        cr_assert_eq(evaluate(text->str, 0, NULL), expected, "%s", text->str);
        compared++;
    }
    cr_assert_gt(compared, 3500);
}

/** Has dice, lets, and branches that fail. */
static void invent_with_dice(GString *text, PfRandom *random, int depth, bool has_variable)
{
    static const char *const leaves[] = {"a.p", "a.q", "a.r", "0", "1", "2.5", "d6", "2-5", "n"};
    static const char *const forms[] = {
        "(# + #)",  "(# - #)",   "(# * #)",        "(# / #)",   "(# < #)",       "(# and #)",
        "(# or #)", "(not #)",   "if(#, #, #)",    "max(#, #)", "random(#)",     "chance(#)",
        "floor(#)", "mod(#, #)", "clamp(#, #, #)", "(#)d(#)",   "(let n = #; @)"};
    if (depth == 0 || pf_random_below(random, 6) == 0) {
        g_string_append(text,
                        leaves[pf_random_below(random, G_N_ELEMENTS(leaves) - !has_variable)]);
        return;
    }
    for (const char *at = forms[pf_random_below(random, G_N_ELEMENTS(forms))]; *at; at++) {
        if (*at == '#' || *at == '@')
            invent_with_dice(text, random, depth - 1, has_variable || *at == '@');
        else
            g_string_append_c(text, *at);
    }
}

static uint32_t fixed_variables;

static bool is_fixed(const PfFormulaStep *name, G_GNUC_UNUSED const PfFormulaRun *run)
{
    return fixed_variables >> name->index & 1;
}

Test(formula, a_specialised_program_gives_the_same_value_and_draws_the_same_dice)
{
    PfRandom random = pf_random_stream(25, 0, 0);
    int shorter = 0, safe = 0;
    for (int i = 0; i < 20000; i++) {
        g_autoptr(GString) text = g_string_new(NULL);
        g_autoptr(GPtrArray) nodes = g_ptr_array_new_with_free_func(g_free);
        invent_with_dice(text, &random, 1 + i % 5, false);
        const PfFormula *formula = pf_formula_compile(
            (PfFormulaSource){.text = text->str}, &(PfFormulaScope){resolve, nodes, false}, NULL);
        if (formula == NULL) /* Its numbers alone divide by zero, or the like. */
            continue;
        PfRandom dice[2] = {random, random};
        PfFormulaRun runs[2] = {{.random = &dice[0]}, {.random = &dice[1]}};
        g_autofree PfFormulaStep *program = g_new(PfFormulaStep, pf_formula_room(formula));
        fixed_variables = 0;
        const size_t whole = pf_formula_specialise(formula, is_fixed, &runs[1], program).n_steps;
        fixed_variables = pf_random_below(&random, 8);
        const PfFormulaRest rest = pf_formula_specialise(formula, is_fixed, &runs[1], program);
        const double general = pf_formula_value(formula->program, &runs[0]);
        const double special = rest.is_safe ? program->evaluate(program, &runs[1], NULL, 0)
                                            : pf_formula_value(program, &runs[1]);
        cr_assert(general == special && runs[0].fault == runs[1].fault &&
                      memcmp(&dice[0], &dice[1], sizeof *dice) == 0,
                  "%s", text->str);
        cr_assert(!rest.is_safe || runs[1].fault == NULL, "%s", text->str);
        shorter += rest.n_steps < whole;
        safe += rest.is_safe;
    }
    cr_assert(shorter > 5000 && safe > 1000, "%d, %d", shorter, safe);
}
