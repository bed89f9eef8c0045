/* Amounts: a sum of a number, dice, a multiple of the attack and a percentage. */
#include "models/combat/sim/rules/loader.h"

#include "common/base/number.h"
#include "common/model/change.h"

#include <math.h>
#include <string.h>

enum { BONUS, DICE, SIDES, TIMES, PERCENT, SCALE, N_TERMS };

static const PfCombatField terms[N_TERMS] = {
    {"bonus", offsetof(PfCombatAmount, flat), PF_AS_REAL, -PF_MAX_POINTS, PF_MAX_POINTS, 0,
     "Points added"},
    {PF_MEMBER(PfCombatAmount, dice), PF_AS_COUNT, 0, 1000, 0, "Dice rolled"},
    {PF_MEMBER(PfCombatAmount, sides), PF_AS_COUNT, 1, 1000000, 1, "Sides of each die"},
    {"times", offsetof(PfCombatAmount, times_attack), PF_AS_REAL, 0, PF_MAX_FACTOR, 0,
     "Multiple of the user's attack"},
    {"percent", offsetof(PfCombatAmount, share), PF_AS_PERCENT, 0, 1000, 0,
     "Share of the receiver's starting HP"},
    {PF_MEMBER(PfCombatAmount, scale), PF_AS_REAL, 0, PF_MAX_FACTOR, 1,
     "Factor on the whole amount"},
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
    return !repeated;
}

/** Terms that are not there become NAN. */
static bool parse(const char *text, double *values)
{
    for (int term = 0; term < N_TERMS; term++)
        values[term] = NAN;
    if (pf_number_parse(text, &values[BONUS]))
        return true;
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

static bool declare_terms(PfCombatLoader *loader, PfAssignment written, const PfCombatField *field,
                          bool by_term, const double *values, const char *own_path, void *amount)
{
    for (int term = 0; term < N_TERMS; term++) {
        if (isnan(values[term]) && !(by_term && (term == BONUS || term == SCALE)))
            continue;
        PfCombatField part = terms[term];
        if (term == BONUS && !by_term)
            part = (PfCombatField){NULL,       part.offset, PF_AS_REAL,
                                   field->min, field->max,  .help = field->help};
        g_autofree char *path =
            by_term ? g_strconcat(written.path, ".", part.key, NULL) : g_strdup(written.path);
        g_autofree char *own = by_term && own_path != NULL
                                   ? g_strconcat(own_path, ".", part.key, NULL)
                                   : g_strdup(own_path);
        if (!pf_declare_field(loader, path,
                              isnan(values[term]) ? NULL : pf_number_text(values[term]).text,
                              written.place, &part, own, amount))
            return false;
        const PfOperation takes = term == BONUS   ? PF_OPERATION__ADD
                                  : term == SCALE ? PF_OPERATION__MULTIPLY
                                                  : PF_OPERATION__SET;
        if (by_term)
            pf_mark_part(loader, path, takes);
        if (by_term && own != NULL)
            pf_mark_part(loader, own, takes);
    }
    return true;
}

static bool parse_written(PfCombatLoader *loader, PfAssignment written, bool of_unit,
                          double *values)
{
    if (parse(written.text, values) &&
        (!of_unit || (isnan(values[TIMES]) && isnan(values[PERCENT]))))
        return true;
    return pf_refuse(
        loader->error, written.place, "%s cannot be '%s'; write a number%s", written.path,
        written.text,
        of_unit ? " or dice, such as 12 or 2d6+3"
                : ", dice, a multiple or a percentage, such as 12, 2d6+3, 2 x attack or 10%");
}

/** Declares the text at @path, and returns whether a job has put another in @written. */
static bool offer_text(PfCombatLoader *loader, const char *path, const PfCombatField *field,
                       PfAssignment *written)
{
    const PfAssignment given = pf_setup_read_text(
        loader->setup, &(PfParameterSpec){path, PF_KIND__TEXT, field->help, .text = written->text});
    PfChange change = {PF_OPERATION__SET, 0};
    pf_change_parse(given.text, &change);
    if (strcmp(given.text, written->text) == 0 || change.operation != PF_OPERATION__SET)
        return false;
    *written = (PfAssignment){path, given.text + (given.text[0] == '='), given.place};
    return true;
}

static bool read_amount(PfCombatLoader *loader, const PfNode *node, const PfCombatField *field,
                        bool of_unit, const char *own_path, void *amount)
{
    PfAssignment written = {pf_path_of(loader, node), node->text, node->place};
    double values[N_TERMS];
    if (!pf_node_expect(node, PF_NODE_SCALAR, loader->error) ||
        !parse_written(loader, written, of_unit, values))
        return false;

    int count = 0;
    for (int term = 0; term < N_TERMS; term++)
        count += !isnan(values[term]);
    if (count > 1) { /* A job may replace the text as a whole, or any number in it. */
        offer_text(loader, written.path, field, &written);
        if (own_path != NULL && offer_text(loader, own_path, field, &written))
            own_path = NULL;
        if (!parse_written(loader, written, of_unit, values))
            return false;
        loader->tables->rich_damage |= of_unit;
    }
    return declare_terms(loader, written, field, count > 1, values, own_path, amount);
}

bool pf_read_amount(PfCombatLoader *loader, const PfNode *node, const PfCombatField *field,
                    bool of_unit, const char *own_path, void *entry)
{
    PfCombatAmount *amount = (PfCombatAmount *)((char *)entry + field->offset);
    amount->scale = 1;
    return read_amount(loader, node, field, of_unit, own_path, amount) || pf_blame(loader, node);
}
