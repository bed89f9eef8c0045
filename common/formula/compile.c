/* Parses by precedence climbing, and works out at once what has only numbers in it. */
#include "common/formula/operations.h"

#include "common/base/number.h"
#include "common/base/suggest.h"
#include "common/formula/program.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

typedef struct {
    PfFormulaSource source;
    PfFormulaScope *scope;
    GError **error;
    const char *at;
    int depth, n_lets, n_names; /* The last counts the caller's names so far. */
    char *lets[PF_FORMULA_MAX_LETS];
    const PfFormula *percent; /* The latest number with a percent sign. */
} Parser;

static const char *const keywords[] = {"and", "or", "not", "let", "true", "false", NULL};

static const PfFormula *parse_formula(Parser *parser);
static const PfFormula *parse_operators(Parser *parser, int precedence);

/** Adds the place, and the text with a mark under @where, to the error. */
static const PfFormula *point_at(const Parser *parser, const char *where)
{
    if (parser->error == NULL || *parser->error == NULL)
        return NULL;
    const PfFormulaSource *source = &parser->source;
    const int offset = (int)g_utf8_strlen(source->text, where - source->text);
    g_autofree char *line = g_strchomp(g_strdelimit(g_strdup(source->text), "\t\r\n", ' '));
    g_autofree char *cause = (*parser->error)->message;
    (*parser->error)->message =
        g_strdup_printf("%s %d: %s\n    %s\n    %*s", source->column > 0 ? "column" : "character",
                        (int)MAX(source->column, 1) + offset, cause, line, offset + 1, "^");
    pf_error_locate(parser->error, source->place);
    return NULL;
}

#define refuse_at(parser, where, ...)                                        \
    (pf_error_set((parser)->error, PF_ERROR_INPUT, PF_NOWHERE, __VA_ARGS__), \
     point_at(parser, where))

static const char *skip_spaces(Parser *parser)
{
    while (g_ascii_isspace(*parser->at) || g_str_has_prefix(parser->at, "\u00a0"))
        parser->at = g_utf8_next_char(parser->at);
    return parser->at;
}

static bool is_letter(const char *at)
{
    const gunichar letter = g_utf8_get_char(at);
    return letter == '_' || g_unichar_isalnum(letter) || g_unichar_ismark(letter);
}

static bool starts_with(const char *at, const char *sign)
{
    return g_ascii_strncasecmp(at, sign, strlen(sign)) == 0 &&
           !(g_ascii_isalpha(sign[0]) && is_letter(at + strlen(sign)));
}

static bool take(Parser *parser, const char *sign)
{
    if (!starts_with(skip_spaces(parser), sign))
        return false;
    parser->at += strlen(sign);
    return true;
}

static bool expect(Parser *parser, const char *sign)
{
    if (take(parser, sign))
        return true;
    refuse_at(parser, parser->at, "expected '%s'%s", sign,
              *parser->at == '\0' ? " at the end of the formula" : "");
    return false;
}

/** Letters, digits and underscores, with dots between. Returns "" if there is none. */
static char *take_name(Parser *parser)
{
    const char *start = skip_spaces(parser);
    while (is_letter(parser->at) || (*parser->at == '.' && is_letter(parser->at + 1)))
        parser->at = g_utf8_next_char(parser->at);
    return g_strndup(start, (size_t)(parser->at - start));
}

static bool is_number(const PfFormula *node)
{
    return node->kind == PF_FORMULA_NUMBER;
}

static PfFormula node_for(const PfFormulaOperation *operation, const PfFormula *first,
                          const PfFormula *second)
{
    return (PfFormula){PF_FORMULA_OPERATION,
                       {.evaluate = operation->evaluate},
                       operation,
                       .operands = {first, second}};
}

/** For a @node with none of the caller's names, nor a variable of the formula around it. */
static double value_of(const PfFormula *node, PfFormulaRun *run)
{
    g_autofree PfFormulaStep *program = pf_formula_write_program(node);
    return program != NULL ? pf_formula_value(program, run) : NAN;
}

static const PfFormula *keep(Parser *parser, PfFormula node)
{
    const bool is_copy = node.size > 0;
    for (size_t i = 0; i < G_N_ELEMENTS(node.operands) && !is_copy; i++)
        node.size += node.operands[i] != NULL ? node.operands[i]->size : 0;
    if (++node.size > PF_FORMULA_MAX_STEPS)
        return refuse_at(parser, parser->at,
                         "a formula, with those that it names, has at most %d steps",
                         PF_FORMULA_MAX_STEPS);
    PfFormula *kept = g_memdup2(&node, sizeof node);
    g_ptr_array_add(parser->scope->nodes, kept);
    return kept;
}

static const PfFormula *keep_number(Parser *parser, double number)
{
    return keep(parser, pf_formula_number(number).node);
}

/** Keeps a @node of the language, or its value if its operands are numbers and it rolls nothing. */
static const PfFormula *keep_pure(Parser *parser, PfFormula node, const char *where)
{
    for (size_t i = 0; i < G_N_ELEMENTS(node.operands); i++)
        if (node.operands[i] != NULL && !is_number(node.operands[i]))
            return keep(parser, node);
    PfFormulaRun run = {0};
    const PfFormula *kept = keep(parser, node);
    const double value = value_of(kept, &run);
    if (run.varies)
        return kept;
    if (run.fault != NULL || !isfinite(value))
        return refuse_at(parser, where, "this %s", run.fault != NULL ? run.fault : "is too large");
    return keep_number(parser, value);
}

static const PfFormula *parse_bracket(Parser *parser)
{
    const PfFormula *inner = parse_formula(parser);
    return inner != NULL && expect(parser, ")") ? inner : NULL;
}

static double take_digits(Parser *parser)
{
    double number = 0;
    for (; g_ascii_isdigit(*parser->at); parser->at++)
        number = 10 * number + (*parser->at - '0');
    return number;
}

/** Whether the "d6", "d%" or "d(" of a roll stands at @at. */
static bool starts_die(const char *at)
{
    if (g_ascii_tolower(at[0]) != 'd')
        return false;
    const char *end = at + 1 + strspn(at + 1, DIGITS);
    if (end == at + 1)
        return *end == '(' || *end == '%';
    if (*end != '\0' && strchr("kKdD", *end) != NULL)
        end += 1 + (end[1] != '\0' && strchr("hHlL", end[1]) != NULL);
    return !is_letter(end + strspn(end, DIGITS));
}

/** Reads "kh1", "kl2", "k3", "dl1" or "dh1" as the dice to keep; see pf_formula_dice. */
static bool parse_kept(Parser *parser, const PfFormula *count, int32_t *kept)
{
    const char *start = parser->at;
    const char verb = g_ascii_tolower(*start);
    if (verb != 'k' && verb != 'd')
        return true;
    const char end = g_ascii_tolower(*++parser->at);
    parser->at += end == 'h' || end == 'l';
    double number = g_ascii_isdigit(*parser->at) ? take_digits(parser) : 1;
    if (verb == 'd')
        number = is_number(count) ? count->step.number - number : 0;
    if (number < 1 || number > (is_number(count) ? count->step.number : PF_FORMULA_MAX_KEPT_DICE) ||
        number > PF_FORMULA_MAX_KEPT_DICE) {
        refuse_at(parser, start, "keep from one to all of the dice, as in 2d20kh1");
        return false;
    }
    *kept = (int32_t)(end == (verb == 'k' ? 'l' : 'h') ? -number : number);
    return true;
}

static const PfFormula *parse_dice(Parser *parser, const PfFormula *count, const char *start)
{
    const char form = *++parser->at;
    parser->at += form == '(' || form == '%';
    const PfFormula *sides = form == '('
                                 ? parse_bracket(parser)
                                 : keep_number(parser, form == '%' ? 100 : take_digits(parser));
    PfFormula dice = node_for(&pf_formula_dice, count, sides);
    if (sides == NULL || !parse_kept(parser, count, &dice.step.index))
        return NULL;
    const PfFormula *kept = keep(parser, dice);
    if (!is_number(count) || !is_number(sides))
        return kept;
    PfFormulaRun run = {.without_dice = true};
    value_of(kept, &run);
    if (run.fault != NULL || count->step.number != floor(count->step.number))
        return refuse_at(parser, start, "this %s", run.fault ?: "rolls a part of a die");
    PfFormula plain =
        node_for(count->step.number == 1 ? &pf_formula_die : &pf_formula_plain_dice, NULL, NULL);
    plain.step.subject = (int16_t)count->step.number;
    plain.step.index = (int32_t)sides->step.number;
    return dice.step.index != 0 ? kept : keep(parser, plain);
}

/** The dice of "7 (2d6)", as books of monsters write them after their mean. */
static const PfFormula *parse_dice_after_mean(Parser *parser, double mean, const char *start)
{
    const int n_names = parser->n_names;
    const PfFormula *dice = parse_bracket(parser);
    if (dice == NULL)
        return NULL;
    PfFormulaRun run = {0};
    const double actual =
        parser->n_names == n_names && parser->n_lets == 0 ? value_of(dice, &run) : NAN;
    if (!run.varies)
        return refuse_at(parser, start, "to multiply a bracket, put a * before it");
    if (!(fabs(actual - mean) < 1))
        return refuse_at(parser, start, "%s is not the mean of these dice, which is %s",
                         pf_number_text(mean).text, pf_number_text(actual).text);
    return dice;
}

static const PfFormula *parse_number(Parser *parser)
{
    const char *start = parser->at, *end = start + strspn(start, DIGITS ".");
    if (*end == 'e' || *end == 'E') {
        const char *exponent = end + 1 + (end[1] == '-' || end[1] == '+');
        end = g_ascii_isdigit(*exponent) ? exponent + strspn(exponent, DIGITS) : end;
    }
    g_autofree char *digits = g_strndup(start, (size_t)(end - start));
    double number;
    if (!pf_number_parse(digits, &number))
        return refuse_at(parser, start, "'%s' is no number", digits);
    parser->at = end;
    if (starts_die(end))
        return parse_dice(parser, keep_number(parser, number), start);
    if (take(parser, "%"))
        return parser->percent = keep_number(parser, number / 100);
    return take(parser, "(") ? parse_dice_after_mean(parser, number, start)
                             : keep_number(parser, number);
}

static const PfFormula *parse_taken_name(Parser *parser, const char *within)
{
    const char *start = skip_spaces(parser);
    g_autofree char *name = take_name(parser);
    PfFormulaName found = {0};
    if (*name == '\0')
        return refuse_at(parser, start, "%s takes a name", within);
    return parser->scope->resolve(parser->scope, name, within, &found, parser->error)
               ? keep(parser, found.node)
               : point_at(parser, start);
}

static const PfFormula *parse_call(Parser *parser, const PfFormulaFunction *function,
                                   bool takes_names, PfFormula node, const char *start)
{
    int count = 0;
    if (!expect(parser, "("))
        return NULL;
    for (; !take(parser, ")"); count++) {
        if (count > 0 && !take(parser, ",") && !expect(parser, ")"))
            return NULL;
        const PfFormula *operand =
            takes_names ? parse_taken_name(parser, function->name) : parse_formula(parser);
        if (operand == NULL)
            return NULL;
        if (count >= 2 && function->most == INT_MAX) {
            node.operands[0] = keep_pure(parser, node, start);
            node.operands[1] = operand;
            if (node.operands[0] == NULL)
                return NULL;
        } else if (count < function->most) {
            node.operands[count] = operand;
        }
    }
    if (count < function->least || count > function->most)
        return refuse_at(parser, start, "%s takes %s%d in its brackets, not %d", function->name,
                         function->most == INT_MAX          ? "at least "
                         : function->most > function->least ? "at most "
                                                            : "",
                         function->most == INT_MAX ? function->least : function->most, count);
    if (node.kind == PF_FORMULA_NAME)
        return keep(parser, node);
    return keep_pure(parser, count > 0 ? node : node_for(&pf_formula_fraction, NULL, NULL), start);
}

static const PfFormulaFunction *find_function(const char *name)
{
    for (const PfFormulaFunction *known = pf_formula_functions; known->name != NULL; known++)
        if (g_ascii_strcasecmp(known->name, name) == 0)
            return known;
    return NULL;
}

static const PfFormula *parse_name(Parser *parser)
{
    const char *start = parser->at;
    g_autofree char *name = take_name(parser);
    for (int slot = parser->n_lets; slot-- > 0;)
        if (g_ascii_strcasecmp(parser->lets[slot], name) == 0)
            return keep(parser, (PfFormula){PF_FORMULA_VARIABLE, .step.index = slot});
    if (g_ascii_strcasecmp(name, "true") == 0 || g_ascii_strcasecmp(name, "false") == 0)
        return keep_number(parser, g_ascii_tolower(*name) == 't');
    const PfFormulaFunction *own = *skip_spaces(parser) == '(' ? find_function(name) : NULL;
    if (own != NULL)
        return parse_call(parser, own, false,
                          own->operation != NULL ? node_for(own->operation, NULL, NULL)
                                                 : (PfFormula){.kind = PF_FORMULA_IF},
                          start);

    PfFormulaName found = {0};
    parser->n_names++;
    if (!parser->scope->resolve(parser->scope, name, NULL, &found, parser->error))
        return point_at(parser, start);
    if (found.n_operands == 0)
        return keep(parser, found.node);
    const PfFormulaFunction function = {name, NULL, found.n_operands, found.n_operands};
    return parse_call(parser, &function, found.takes_names, found.node, start);
}

static const PfFormula *parse_value(Parser *parser)
{
    const char *start = skip_spaces(parser);
    if (take(parser, "(")) {
        const PfFormula *inner = parse_bracket(parser);
        return inner != NULL && starts_die(parser->at) ? parse_dice(parser, inner, start) : inner;
    }
    if (g_ascii_isdigit(*start) || *start == '.')
        return parse_number(parser);
    if (starts_die(start))
        return parse_dice(parser, keep_number(parser, 1), start);
    if (is_letter(start))
        return parse_name(parser);
    return refuse_at(parser, start, "expected a number, dice or a name%s",
                     *start == '\0' ? " at the end of the formula" : "");
}

static const PfFormula *parse_signed(Parser *parser);

static const PfFormula *parse_power(Parser *parser)
{
    const char *start = skip_spaces(parser);
    const PfFormula *base = parse_value(parser);
    if (base == NULL || !(take(parser, "^") || take(parser, "**")))
        return base;
    const PfFormula *exponent = parse_signed(parser);
    return exponent != NULL ? keep_pure(parser, node_for(&pf_formula_power, base, exponent), start)
                            : NULL;
}

static bool descend(Parser *parser)
{
    if (++parser->depth <= PF_FORMULA_MAX_DEPTH)
        return true;
    refuse_at(parser, parser->at, "a formula nests at most %d deep", PF_FORMULA_MAX_DEPTH);
    return false;
}

static const PfFormula *parse_signed(Parser *parser)
{
    const char *start = skip_spaces(parser);
    if (!descend(parser))
        return NULL;
    PfFormula node = {0};
    if (take(parser, "not")) {
        node = node_for(&pf_formula_not, parse_operators(parser, PF_PRECEDENCE_COMPARISON), NULL);
    } else if (take(parser, "!")) {
        node = node_for(&pf_formula_not, parse_signed(parser), NULL);
    } else if (take(parser, "-") || take(parser, "−")) {
        node = node_for(&pf_formula_negation, parse_signed(parser), NULL);
    } else {
        node.operands[0] = take(parser, "+") ? parse_signed(parser) : parse_power(parser);
    }
    parser->depth--;
    return node.operation != NULL && node.operands[0] != NULL ? keep_pure(parser, node, start)
                                                              : node.operands[0];
}

/** Takes "5-10" from the start of a sum, where nobody would mean -5 by it. */
static bool take_range(Parser *parser, PfFormula *range)
{
    const char *start = skip_spaces(parser);
    const double low = take_digits(parser);
    const bool has_dash = parser->at > start && (take(parser, "-") || take(parser, "–"));
    skip_spaces(parser);
    const double high = has_dash ? take_digits(parser) : 0;
    const bool ends = !is_letter(parser->at) && strchr("+-)<>=!,;?:", *skip_spaces(parser)) != NULL;
    if (low < high && high < 1e9 && ends) {
        *range = node_for(&pf_formula_range, NULL, NULL);
        range->step.number = low;
        range->step.index = (int32_t)(high - low) + 1;
        return true;
    }
    parser->at = start;
    return false;
}

static const PfFormulaOperator *take_operator(Parser *parser, int precedence)
{
    const PfFormulaOperator *known = pf_formula_operators;
    while (known->sign != NULL && !starts_with(skip_spaces(parser), known->sign))
        known++;
    return known->sign != NULL && known->precedence >= precedence && take(parser, known->sign)
               ? known
               : NULL;
}

static const PfFormula *parse_operators(Parser *parser, int precedence)
{
    PfFormula range;
    const PfFormula *left = precedence <= PF_PRECEDENCE_SUM && take_range(parser, &range)
                                ? keep(parser, range)
                                : parse_signed(parser);
    for (int last = 0; left != NULL;) {
        const char *where = skip_spaces(parser);
        const PfFormulaOperator *sign = take_operator(parser, precedence);
        if (sign == NULL)
            break;
        if (sign->precedence == PF_PRECEDENCE_COMPARISON && last == sign->precedence)
            return refuse_at(parser, where, "compare two things at a time, and join them by 'and'");
        last = sign->precedence;
        const bool after_percent = left == parser->percent;
        const PfFormula *right = parse_operators(parser, sign->precedence + 1);
        if (right == NULL)
            return NULL;
        if (last == PF_PRECEDENCE_SUM && parser->scope->refuses_percent && parser->depth == 0 &&
            (after_percent || right == parser->percent))
            return refuse_at(parser, where, "say what the percentage is of, as in 10%% * b.max_hp");
        left =
            keep_pure(parser,
                      sign->operation != NULL
                          ? node_for(sign->operation, left, right)
                          : (PfFormula){last == PF_PRECEDENCE_OR ? PF_FORMULA_OR : PF_FORMULA_AND,
                                        .operands = {left, right}},
                      where);
    }
    return left;
}

static const PfFormula *parse_let(Parser *parser)
{
    const char *start = skip_spaces(parser);
    g_autofree char *name = take_name(parser);
    if (*name == '\0' || g_ascii_isdigit(*name) || pf_formula_reserves(name))
        return refuse_at(parser, start, "expected a new name, as in 'let base = 2d6; base * base'");
    if (parser->n_lets == PF_FORMULA_MAX_LETS)
        return refuse_at(parser, start, "a formula has at most %d lets", PF_FORMULA_MAX_LETS);
    const PfFormula *value = expect(parser, "=") && descend(parser) ? parse_formula(parser) : NULL;
    if (value == NULL || !expect(parser, ";"))
        return NULL;
    parser->depth--;
    parser->lets[parser->n_lets++] = name;
    const PfFormula *body = parse_formula(parser);
    parser->n_lets--;
    return body != NULL ? keep(parser, (PfFormula){PF_FORMULA_LET, .step.index = parser->n_lets,
                                                   .operands = {value, body}})
                        : NULL;
}

static const PfFormula *parse_formula(Parser *parser)
{
    if (take(parser, "let"))
        return parse_let(parser);
    const char *start = skip_spaces(parser);
    const PfFormula *test = parse_operators(parser, PF_PRECEDENCE_OR);
    if (test == NULL || !take(parser, "?"))
        return test;
    const PfFormula *yes = descend(parser) ? parse_formula(parser) : NULL;
    const PfFormula *no = yes != NULL && expect(parser, ":") ? parse_formula(parser) : NULL;
    parser->depth--;
    return no != NULL
               ? keep_pure(parser, (PfFormula){PF_FORMULA_IF, .operands = {test, yes, no}}, start)
               : NULL;
}

static const PfFormula *add_program(Parser *parser, const PfFormula *top)
{
    PfFormulaStep *program = pf_formula_write_program(top);
    if (program == NULL)
        return refuse_at(parser, parser->source.text,
                         "this formula nests too deep: at most %d values can wait for others",
                         PF_FORMULA_MAX_SLOTS);
    g_ptr_array_add(parser->scope->nodes, program);
    PfFormula *whole = g_memdup2(top, sizeof *top);
    g_ptr_array_add(parser->scope->nodes, whole);
    whole->program = program;
    return whole;
}

const PfFormula *pf_formula_compile(PfFormulaSource source, PfFormulaScope *scope, GError **error)
{
    if (strlen(source.text) > PF_FORMULA_MAX_LENGTH || !g_utf8_validate(source.text, -1, NULL)) {
        pf_error_set(error, PF_ERROR_INPUT, source.place,
                     "a formula is UTF-8 text of at most %d bytes", PF_FORMULA_MAX_LENGTH);
        return NULL;
    }
    Parser parser = {source, scope, error, .at = source.text};
    take(&parser, "="); /* As in a spreadsheet. */
    const PfFormula *formula = parse_formula(&parser);
    if (formula == NULL)
        return NULL;
    if (*skip_spaces(&parser) == '\0')
        return add_program(&parser, formula);
    return refuse_at(&parser, parser.at, "%s",
                     *parser.at == ','   ? "a comma parts only a function's operands; write 0.5"
                     : *parser.at == ')' ? "this bracket was never opened"
                                         : "expected a sign, such as + or *");
}

PfFormulaName pf_formula_number(double number)
{
    return (PfFormulaName){.node = {PF_FORMULA_NUMBER, .step.number = number}};
}

bool pf_formula_reserves(const char *name)
{
    return pf_name_index(name, keywords) >= 0 || starts_die(name);
}

void pf_formula_list_functions(GPtrArray *names)
{
    for (const PfFormulaFunction *known = pf_formula_functions; known->name != NULL; known++)
        g_ptr_array_add(names, (char *)known->name);
}
