/*
 * Amounts. A plain sum, such as "2d6+3", has a parameter for each of its numbers; any other text is
 * a formula. Both have a bonus and a scale, which is what a job adds to and multiplies.
 */
#include "models/combat/sim/rules/fields.h"

#include "common/base/number.h"
#include "common/model/change.h"

#include <math.h>
#include <string.h>

enum { BONUS, DICE, SIDES, TIMES, PERCENT, SCALE, N_TERMS };

static const PfParameterField terms[N_TERMS] = {
    PF_ROW("bonus", PfCombatAmount, flat, pf_store_double, NUMBER, NULL, -PF_MAX_POINTS,
           PF_MAX_POINTS, 0, "Points added"),
    PF_WHOLE(PfCombatAmount, dice, 0, PF_FORMULA_MAX_DICE, 0, "Dice rolled"),
    PF_WHOLE(PfCombatAmount, sides, 1, PF_FORMULA_MAX_SIDES, 1, "Sides of each die"),
    PF_ROW("times", PfCombatAmount, times_attack, pf_store_double, NUMBER, NULL, 0, PF_MAX_FACTOR,
           0, "Multiple of the user's attack"),
    PF_ROW("percent", PfCombatAmount, share, pf_store_percent, NUMBER, "%", 0, 1000, 0,
           "Share of the receiver's starting HP"),
    PF_REAL(PfCombatAmount, scale, 0, PF_MAX_FACTOR, 1, "Factor on the whole amount"),
};

static bool take(const char **at, const char *word)
{
    *at += strspn(*at, " ");
    if (g_ascii_strncasecmp(*at, word, strlen(word)) != 0)
        return false;
    *at += strlen(word);
    return true;
}

/** Returns NAN if no number stands at @at. */
static double take_number(const char **at)
{
    *at += strspn(*at, " ");
    g_autofree char *digits = g_strndup(*at, strspn(*at, "0123456789."));
    double number = NAN;
    if (!pf_number_parse(digits, &number))
        return NAN;
    *at += strlen(digits);
    return number;
}

static bool parse_term(const char **at, double sign, double *values)
{
    double number = take_number(at);
    int term = BONUS;
    if (take(at, "d")) {
        term = DICE;
        values[SIDES] = take_number(at);
        if (isnan(values[SIDES]))
            return false;
    } else if (!isnan(number) && take(at, "%")) {
        term = PERCENT;
    } else if (!isnan(number) && (take(at, "x") || take(at, "*") || take(at, "×"))) {
        term = TIMES;
        if (!take(at, "attack"))
            return false;
    } else if (take(at, "attack")) {
        term = TIMES;
    } else if (isnan(number)) {
        return false;
    }
    const bool repeated = !isnan(values[term]);
    values[term] = sign * (isnan(number) ? 1 : number);
    return !repeated && (sign > 0 || term == BONUS);
}

static void clear_terms(double *values)
{
    for (int term = 0; term < N_TERMS; term++)
        values[term] = NAN;
}

static bool parse_terms(const char *text, double *values)
{
    double sign = 1;
    while (parse_term(&text, sign, values)) {
        if (take(&text, "+"))
            sign = 1;
        else if (take(&text, "-"))
            sign = -1;
        else
            return *text == '\0';
    }
    return false;
}

/** Returns how many terms a plain sum has, or 0 for a formula. Those that it lacks are NAN. */
static int parse_sum(const char *text, PfCombatForm form, double *values)
{
    clear_terms(values);
    const bool has_share = form == PF_FORM_POINTS && strchr(text, '%') != NULL;
    if (!has_share && pf_is_plain_number(text, &values[BONUS]))
        return 1;
    clear_terms(values);
    if (!parse_terms(text, values) ||
        (form != PF_FORM_POINTS && !(isnan(values[TIMES]) && isnan(values[PERCENT]))))
        clear_terms(values);
    int count = 0;
    for (int term = 0; term < N_TERMS; term++)
        count += !isnan(values[term]);
    return count;
}

PfFormulaSource pf_offer_wording(PfCombatLoader *loader, const PfNode *node, const char *path,
                                 const char *help)
{
    const PfAssignment given = pf_setup_read_text(
        loader->setup, &(PfParameterSpec){path, PF_KIND__TEXT, help, .text = node->text});
    PfChange change = {PF_OPERATION__SET, 0};
    const bool is_change = pf_change_parse(given.text, &change);
    if (strcmp(given.text, node->text) == 0 || change.operation != PF_OPERATION__SET)
        return (PfFormulaSource){node->text, node->place, node->column};
    return (PfFormulaSource){given.text + is_change, given.place, 0};
}

static bool declare_terms(PfCombatLoader *loader, PfAssignment whole, const double *values,
                          const char *own_path, PfCombatAmount *amount)
{
    for (int term = 0; term < N_TERMS; term++) {
        if (isnan(values[term]) && term != BONUS && term != SCALE)
            continue;
        PfParameterField part = terms[term];
        part.spec.part_of = whole.path;
        part.spec.takes = term == BONUS   ? PF_OPERATION__ADD
                          : term == SCALE ? PF_OPERATION__MULTIPLY
                                          : PF_OPERATION__SET;
        g_autofree char *path = g_strconcat(whole.path, ".", part.spec.path, NULL);
        g_autofree char *own =
            own_path != NULL ? g_strconcat(own_path, ".", part.spec.path, NULL) : NULL;
        const PfNumberText number =
            isnan(values[term]) ? (PfNumberText){""} : pf_number_text(values[term]);
        const PfAssignment written = {path, isnan(values[term]) ? NULL : number.text, whole.place};
        if (!pf_declare_field(loader, written, &part, own, amount))
            return false;
    }
    return true;
}

/** A job may replace the text as a whole, for all who inherit it or for one. */
static bool read_text(PfCombatLoader *loader, const PfNode *node, const char *help,
                      PfCombatForm form, const char *own_path, PfCombatAmount *amount)
{
    const char *path = pf_path_of(loader, node);
    PfFormulaSource source = pf_offer_wording(loader, node, path, help);
    const PfFormulaSource own =
        own_path != NULL ? pf_offer_wording(loader, node, own_path, help) : source;
    if (own_path != NULL && own.text != node->text) {
        source = own;
        path = g_steal_pointer(&own_path);
    }
    double values[N_TERMS];
    if (parse_sum(source.text, form, values) == 0 &&
        !pf_compile_formula(loader, source, path, form, amount))
        return false;
    loader->tables->rich_damage |= form != PF_FORM_POINTS || amount->formula != NULL;
    return declare_terms(loader, (PfAssignment){path, NULL, source.place}, values, own_path,
                         amount);
}

static bool read_amount(PfCombatLoader *loader, const PfNode *node, const PfParameterSpec *spec,
                        PfCombatForm form, const char *own_path, PfCombatAmount *amount)
{
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error))
        return false;
    double values[N_TERMS];
    amount->scale = 1;
    if (parse_sum(node->text, form, values) != 1)
        return read_text(loader, node, spec->help, form, own_path, amount);

    const PfAssignment written = {pf_path_of(loader, node), node->text, node->place};
    if (!isnan(values[BONUS]))
        return pf_declare_field(loader, written,
                                &(PfParameterField){terms[BONUS].offset, pf_store_double, *spec},
                                own_path, amount);
    const int term = isnan(values[TIMES]) ? PERCENT : TIMES;
    return pf_declare_field(
        loader, (PfAssignment){written.path, pf_number_text(values[term]).text, written.place},
        &terms[term], own_path, amount);
}

bool pf_read_amount(PfCombatLoader *loader, const PfNode *node, const PfParameterSpec *spec,
                    PfCombatForm form, const char *own_path, PfCombatAmount *amount)
{
    return read_amount(loader, node, spec, form, own_path, amount) || pf_blame(loader, node);
}

bool pf_read_formula(PfCombatLoader *loader, const PfNode *node, const char *help,
                     PfCombatForm form, PfCombatFormula *formula)
{
    if (node == NULL)
        return true;
    PfCombatSpan span;
    if (!PF_RESERVE(loader, amounts, 1, "formulas", node->place, &span))
        return false;
    *formula = span.first;
    loader->tables->rich_damage = true;
    const PfParameterSpec spec = {.help = help, .min = -PF_MAX_POINTS, .max = PF_MAX_POINTS};
    return pf_read_amount(loader, node, &spec, form, NULL, &loader->tables->amounts[span.first]);
}
