#include "models/combat/sim/rules/formula.h"

#include "common/base/suggest.h"

#include <math.h>
#include <string.h>

/* The first operations are the words, in this order. */
enum {
    HP,
    ATTACK,
    RANGE,
    SPEED,
    PERIOD,
    RATING,
    DANGER,
    COST,
    ARMOUR,
    MANA,
    INITIATIVE,
    HIT_CHANCE,
    DODGE_CHANCE,
    CRIT_CHANCE,
    CRIT_MULTIPLIER,
    SQRT,
    MIN_OF,
    MAX_OF,
    NUMBER,
    NEGATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE
};

static const char *const words[] = {
    "hp",         "attack",     "range",        "speed",       "period",
    "rating",     "danger",     "cost",         "armour",      "mana",
    "initiative", "hit_chance", "dodge_chance", "crit_chance", "crit_multiplier",
    "sqrt",       "min",        "max",          NULL};

typedef struct {
    PfCombatFormula *formula;
    const char *at;
    PfPlace place;
    GError **error;
    int32_t depth;
} Parser;

static bool parse_sum(Parser *parser);

static bool refuse_length(const Parser *parser)
{
    return pf_refuse(parser->error, parser->place,
                     "a formula has at most %d numbers, names and signs", PF_FORMULA_MAX_STEPS);
}

static bool emit(Parser *parser, int32_t operation, double number)
{
    PfCombatFormula *formula = parser->formula;
    if (formula->n_steps == PF_FORMULA_MAX_STEPS)
        return refuse_length(parser);
    formula->steps[formula->n_steps++] = (PfCombatFormulaStep){operation, number};
    return true;
}

static bool take(Parser *parser, char sign)
{
    while (g_ascii_isspace(*parser->at))
        parser->at++;
    if (*parser->at != sign)
        return false;
    parser->at += sign != '\0';
    return true;
}

static bool refuse_here(const Parser *parser, const char *expected)
{
    if (*parser->at == '\0')
        return pf_refuse(parser->error, parser->place, "expected %s at the end of the formula",
                         expected);
    return pf_refuse(parser->error, parser->place, "expected %s in the formula, before '%s'",
                     expected, parser->at);
}

static bool expect(Parser *parser, char sign)
{
    return take(parser, sign) || refuse_here(parser, (char[]){'\'', sign, '\'', '\0'});
}

static bool parse_word(Parser *parser)
{
    const char *start = parser->at;
    while (g_ascii_isalnum(*parser->at) || *parser->at == '_')
        parser->at++;
    g_autofree char *word = g_strndup(start, (size_t)(parser->at - start));
    const int operation = pf_name_index(word, words);
    if (operation < 0)
        return pf_refuse_unknown(parser->error, parser->place, "stat", word, words);
    if (operation < SQRT)
        return emit(parser, operation, 0);
    return expect(parser, '(') && parse_sum(parser) &&
           (operation == SQRT || (expect(parser, ',') && parse_sum(parser))) &&
           expect(parser, ')') && emit(parser, operation, 0);
}

static bool parse_factor(Parser *parser)
{
    if (++parser->depth > PF_FORMULA_MAX_STEPS)
        return refuse_length(parser);
    if (take(parser, '-'))
        return parse_factor(parser) && emit(parser, NEGATE, 0);
    if (take(parser, '('))
        return parse_sum(parser) && expect(parser, ')');
    if (g_ascii_isalpha(*parser->at))
        return parse_word(parser);
    char *end = NULL;
    const double number = g_ascii_strtod(parser->at, &end);
    if (end == parser->at || !isfinite(number))
        return refuse_here(parser, "a number or a stat");
    parser->at = end;
    return emit(parser, NUMBER, number);
}

static bool parse_product(Parser *parser)
{
    bool parsed = parse_factor(parser);
    while (parsed && (take(parser, '*') || take(parser, '/'))) {
        const int32_t operation = parser->at[-1] == '*' ? MULTIPLY : DIVIDE;
        parsed = parse_factor(parser) && emit(parser, operation, 0);
    }
    return parsed;
}

static bool parse_sum(Parser *parser)
{
    bool parsed = parse_product(parser);
    while (parsed && (take(parser, '+') || take(parser, '-'))) {
        const int32_t operation = parser->at[-1] == '+' ? ADD : SUBTRACT;
        parsed = parse_product(parser) && emit(parser, operation, 0);
    }
    return parsed;
}

bool pf_descriptor_formula_parse(PfCombatFormula *formula, const char *text, PfPlace place,
                                 GError **error)
{
    Parser parser = {formula, text, place, error, 0};
    formula->n_steps = 0;
    return parse_sum(&parser) && (take(&parser, '\0') || refuse_here(&parser, "+, -, * or /"));
}

static double combine(int32_t operation, double left, double right)
{
    switch (operation) {
    case MIN_OF:
        return MIN(left, right);
    case MAX_OF:
        return MAX(left, right);
    case ADD:
        return left + right;
    case SUBTRACT:
        return left - right;
    case MULTIPLY:
        return left * right;
    default:
        return left / right;
    }
}

/** The value of the expression that ends just before *@end, which moves to its start. */
static double evaluate(const PfCombatFormulaStep **end, const double *stats)
{
    const PfCombatFormulaStep *step = --*end;
    if (step->operation < SQRT)
        return stats[step->operation];
    if (step->operation == NUMBER)
        return step->number;
    const double right = evaluate(end, stats);
    if (step->operation == SQRT)
        return sqrt(right);
    return step->operation == NEGATE ? -right
                                     : combine(step->operation, evaluate(end, stats), right);
}

double pf_descriptor_formula_value(const PfCombatFormula *formula, const PfCombatKind *kind)
{
    const double stats[SQRT] = {
        [HP] = kind->hp,
        [ATTACK] = pf_amount_mean(&kind->attack),
        [RANGE] = (double)kind->range / PF_CELL,
        [SPEED] = kind->speed,
        [PERIOD] = (double)kind->period / PF_SECOND,
        [RATING] = kind->rating,
        [DANGER] = kind->danger,
        [COST] = kind->cost,
        [ARMOUR] = kind->armour,
        [MANA] = kind->mana,
        [INITIATIVE] = pf_amount_mean(&kind->initiative),
        [HIT_CHANCE] = kind->hit_chance,
        [DODGE_CHANCE] = kind->dodge_chance,
        [CRIT_CHANCE] = kind->crit_chance,
        [CRIT_MULTIPLIER] = kind->crit_multiplier,
    };
    const PfCombatFormulaStep *end = formula->steps + formula->n_steps;
    return evaluate(&end, stats);
}
