#include "models/combat/sim/rpg_maker/script.h"

#include <math.h>
#include <string.h>

enum { MOST_DEPTH = 40, MOST_BYTES = 6000 };
enum { OF_OR = 1, OF_AND, OF_EQUALITY, OF_ORDER, OF_SUM, OF_PRODUCT, OF_ATOM };

/** JavaScript has values that are no number, and the rules have none: so each says when it is one.
 */
typedef struct {
    const char *text;
    const char *missing; /* A condition; NULL for never, or ALWAYS. */
    int precedence;
    bool is_flag;
} Value;

static const char ALWAYS[] = "1";
static const Value UNDEFINED = {"0", ALWAYS, OF_ATOM, false};

typedef struct {
    PfRpgTranslation *translation;
    const char *script, *at;
    PfNode *effects;
    const char *condition; /* Under which the text at hand is reached, or NULL. */
    const char *throws;    /* Likewise for some error, which makes the whole formula 0. */
    const char *lets;
    GHashTable *variables; /* Of Value. */
    int depth;
} Parser;

#define FORMAT(...) pf_rpg_format(parser->translation, __VA_ARGS__)

static Value parse_expression(Parser *parser);
static Value parse_statement(Parser *parser);

static Value refuse(Parser *parser, const char *cause)
{
    pf_rpg_fail(parser->translation,
                FORMAT("has a formula that cannot be read, at character %ld: %s\n    %s",
                       g_utf8_strlen(parser->script, parser->at - parser->script) + 1, cause,
                       parser->script));
    parser->at += strlen(parser->at);
    return UNDEFINED;
}

static const char *peek(Parser *parser)
{
    for (;;) {
        parser->at += strspn(parser->at, " \t\r\n");
        if (g_str_has_prefix(parser->at, "//"))
            parser->at += strcspn(parser->at, "\n");
        else if (g_str_has_prefix(parser->at, "/*") && strstr(parser->at + 2, "*/") != NULL)
            parser->at = strstr(parser->at + 2, "*/") + 2;
        else
            return parser->at;
    }
}

static size_t name_length(const char *at)
{
    size_t length = 0;
    while (g_ascii_isalnum(at[length]) || at[length] == '_' || at[length] == '$' ||
           (at[length] & 0x80))
        length++;
    return g_ascii_isdigit(*at) ? 0 : length;
}

static bool take(Parser *parser, const char *sign)
{
    if (!g_str_has_prefix(peek(parser), sign) ||
        (g_ascii_isalpha(*sign) && name_length(parser->at) != strlen(sign)))
        return false;
    parser->at += strlen(sign);
    return true;
}

static void expect(Parser *parser, const char *sign)
{
    if (!take(parser, sign))
        refuse(parser, FORMAT("expected '%s'", sign));
}

static const char *take_name(Parser *parser)
{
    const size_t length = name_length(peek(parser));
    if (length == 0)
        return refuse(parser, "expected a number or a name").text;
    parser->at += length;
    return FORMAT("%.*s", (int)length, parser->at - length);
}

static Value atom(const char *text)
{
    return (Value){text, NULL, OF_ATOM, false};
}

static Value flag(const char *text)
{
    return (Value){text, NULL, OF_ATOM, true};
}

static const char *within(Parser *parser, Value value, int precedence)
{
    if (strlen(value.text) + strlen(value.missing ?: "") > MOST_BYTES)
        return refuse(parser, "it is too long").text;
    return value.precedence < precedence ? FORMAT("(%s)", value.text) : value.text;
}

static const char *either(Parser *parser, const char *first, const char *second)
{
    if (first == ALWAYS || second == ALWAYS)
        return ALWAYS;
    if (strlen(first ?: "") + strlen(second ?: "") > MOST_BYTES)
        return refuse(parser, "it is too long").missing;
    return g_strcmp0(first, second) == 0 ? first
                                         : pf_rpg_join(parser->translation, first, " or ", second);
}

static const char *truth_of(Parser *parser, Value value)
{
    const char *text = within(parser, value, OF_ATOM);
    return value.missing == NULL     ? text
           : value.missing == ALWAYS ? "0"
                                     : FORMAT("(not (%s) and %s)", value.missing, text);
}

static Value choose(Parser *parser, const char *test, Value yes, Value no)
{
    if (g_str_equal(test, "0"))
        return no;
    const char *missing = yes.missing == no.missing ? yes.missing
                                                    : FORMAT("if(%s, %s, %s)", test,
                                                             yes.missing ?: "0", no.missing ?: "0");
    return (Value){FORMAT("if(%s, %s, %s)", test, within(parser, yes, 0), within(parser, no, 0)),
                   missing, OF_ATOM, yes.is_flag && no.is_flag};
}

/** Parses what is only reached if @test holds. */
static Value parse_under(Parser *parser, const char *test, Value (*parse)(Parser *))
{
    const char *outer = parser->condition;
    parser->condition = pf_rpg_join(parser->translation, outer, " and ", test);
    const Value value = parse(parser);
    parser->condition = outer;
    return value;
}

static Value unknown(Parser *parser, const char *name, bool throws)
{
    pf_rpg_remark(
        parser->translation,
        FORMAT("without plugins its formula finds no '%s', so what uses that gives 0", name));
    if (throws)
        parser->throws = either(parser, parser->throws, parser->condition ?: ALWAYS);
    return UNDEFINED;
}

static int parse_arguments(Parser *parser, Value *arguments, int most)
{
    int count = 0;
    for (int i = 0; i < most; i++)
        arguments[i] = UNDEFINED;
    while (!take(parser, ")") && parser->translation->error == NULL) {
        if (count > 0)
            expect(parser, ",");
        if (count == most)
            refuse(parser, "the call has too many arguments");
        else
            arguments[count++] = parse_expression(parser);
    }
    return count;
}

static int id_of(Parser *parser, Value value)
{
    if (value.missing != NULL || value.text[strspn(value.text, "0123456789")] != '\0' ||
        strlen(value.text) > 5)
        refuse(parser, "an id must be a plain number");
    return parser->translation->error == NULL ? (int)g_ascii_strtoll(value.text, NULL, 10) : 1;
}

static Value parse_math(Parser *parser)
{
    static const char *const same[] = {"floor", "ceil", "round", "abs",    "exp",
                                       "min",   "max",  "pow",   "random", NULL};
    expect(parser, ".");
    const char *name = take_name(parser);
    if (g_str_equal(name, "PI"))
        return atom("3.14159265359");
    Value arguments[8];
    expect(parser, "(");
    const int count = parse_arguments(parser, arguments, G_N_ELEMENTS(arguments));
    const char *list = NULL, *missing = NULL;
    for (int i = 0; i < count; i++) {
        list = pf_rpg_join(parser->translation, list, ", ", within(parser, arguments[i], 0));
        missing = either(parser, missing, arguments[i].missing);
    }
    if (count == 1 && (g_str_equal(name, "sqrt") || g_str_equal(name, "log")))
        return (Value){
            FORMAT("%s(%s)", name, list),
            either(parser, missing, FORMAT("(%s) %s 0", list, *name == 's' ? "<" : "<=")), OF_ATOM,
            false};
    if (count == 1 && (g_str_equal(name, "min") || g_str_equal(name, "max")))
        return arguments[0];
    if (g_str_equal(name, "randomInt") && count == 1)
        return (Value){FORMAT("floor(%s * random())", within(parser, arguments[0], OF_PRODUCT)),
                       missing, OF_ATOM, false};
    if (!g_strv_contains(same, name))
        return refuse(parser, FORMAT("Math.%s is not translated", name));
    return (Value){FORMAT("%s(%s)", name, *name == 'r' && name[1] == 'a' ? "" : list ?: ""), missing, OF_ATOM, false};
}

/** A variable or a switch is a parameter. */
static Value game_value(Parser *parser, const char *family, int id, Value unset)
{
    const PfParameterSpec spec = {FORMAT("%s.%d", family, id),
                                  PF_KIND__NUMBER,
                                  "A value of the game that a formula reads",
                                  .min = -1e8,
                                  .max = 1e8,
                                  .number = NAN};
    double value = NAN;
    if (parser->translation->error == NULL)
        pf_setup_read_number(parser->translation->setup, &spec, &value,
                             &parser->translation->error);
    if (!isnan(value))
        return (Value){pf_rpg_figure(parser->translation, value), NULL,
                       value < 0 ? OF_SUM : OF_ATOM, false};
    pf_rpg_remark(parser->translation,
                  FORMAT("its formula reads %s, which is not set%s", spec.path,
                         unset.missing != NULL ? ", so arithmetic on it gives 0" : ""));
    return unset;
}

static bool add_side_effect(Parser *parser, const char *unit, const char *name,
                            const Value *arguments)
{
    PfRpgTranslation *translation = parser->translation;
    static const char *const deeds[] = {"addState", "removeState", "addBuff", "addDebuff",
                                        "gainHp",   "gainMp",      "gainTp",  NULL};
    if (!g_strv_contains(deeds, name))
        return false;
    if (parser->throws == ALWAYS || (*name == 'g' && arguments[0].missing == ALWAYS))
        return true;
    /* The amount is rolled before `b` comes to mean the receiver. */
    PfRpgEffect how = {
        parser->effects,
        .condition = parser->condition ? FORMAT("%s%s", parser->lets, parser->condition) : NULL};
    how = (PfRpgEffect){how.condition != NULL ? pf_rpg_add_effect(translation, how, "then", NULL)
                                              : how.effects,
                        .to = *unit == 'a' ? "self" : NULL};
    const Value amount = arguments[*name != 'g'];
    const char *number = amount.text;
    if (strspn(number, "-0123456789.") < strlen(number)) {
        PF_RPG_ADD(translation, how.effects, NULL, "roll", FORMAT("%s%s", parser->lets, number));
        number = "roll";
    }
    if (g_str_equal(name, "addState"))
        pf_rpg_add_state(translation, how, id_of(parser, arguments[0]));
    else if (g_str_equal(name, "removeState"))
        pf_rpg_remove_state(translation, how, id_of(parser, arguments[0]));
    else if (*name == 'a')
        pf_rpg_add_buff(translation, how, id_of(parser, arguments[0]), g_str_equal(name, "addBuff"),
                        number);
    else if (g_str_equal(name, "gainHp"))
        pf_rpg_change_hp(translation, how, number);
    else
        pf_rpg_add_effect(translation, how, g_str_equal(name, "gainMp") ? "mp" : "tp", number);
    return true;
}

static Value parse_method(Parser *parser, const char *unit, const char *name)
{
    static const char *const questions[][2] = {
        {"hpRate", "(@.hp / @.max_hp)"},     {"mpRate", "(@.mp / max(@.max_mp, 1))"},
        {"tpRate", "(@.tp / 100)"},          {"isActor", "@.actor"},
        {"isEnemy", "(not @.actor)"},        {"isAlive", "@.standing"},
        {"isDead", "(not @.standing)"},      {"canMove", "@.can_act"},
        {"isDying", "(@.hp < @.max_hp / 4)"}};
    PfRpgTranslation *translation = parser->translation;
    Value arguments[4];
    parse_arguments(parser, arguments, G_N_ELEMENTS(arguments));
    if (g_str_equal(name, "tpRate"))
        pf_rpg_use_tp(translation);
    for (size_t i = 0; i < G_N_ELEMENTS(questions); i++)
        if (g_str_equal(name, questions[i][0]))
            return atom(g_strdelimit((char *)FORMAT("%s", questions[i][1]), "@", *unit));
    if (g_str_equal(name, "isStateAffected")) {
        const int id = id_of(parser, arguments[0]);
        return flag(
            id == PF_RPG_DEATH ? FORMAT("(not %s.standing)", unit)
            : id < PF_RPG_MAX_ID && translation->wanted[PF_RPG_STATES][id]
                ? FORMAT("%s.has(%s)", unit, pf_rpg_need(translation, PF_RPG_STATES, id).name)
                : "0");
    }
    if (g_str_equal(name, "elementRate"))
        return atom(pf_rpg_stat_for(translation, unit, "element_", PF_RPG_ELEMENTS,
                                    id_of(parser, arguments[0]))
                        ?: "1");
    if (add_side_effect(parser, unit, name, arguments))
        return UNDEFINED;
    if (g_regex_match_simple(
            "^(is|has|set|gain|add|remove|can|param|state|buff|die$|revive|recoverAll|friendsUnit|"
            "opponentsUnit|"
            "actor|enemy|weapons|armors|equips|skills|result|index|escape|currentClass)",
            name, 0, 0))
        return refuse(parser, FORMAT("%s.%s() is not translated", unit, name));
    return unknown(parser, FORMAT("%s.%s()", unit, name), true);
}

static Value parse_member(Parser *parser, const char *unit)
{
    PfRpgTranslation *translation = parser->translation;
    expect(parser, ".");
    const char *name = take_name(parser);
    if (take(parser, "("))
        return parse_method(parser, unit, name);
    name += *name == '_' &&
            g_strv_contains((const char *[]){"_hp", "_mp", "_tp", "_level", NULL}, name);
    if (g_str_equal(name, "tp"))
        pf_rpg_use_tp(translation);
    if (g_strv_contains((const char *[]){"hp", "mp", "tp", NULL}, name))
        return atom(FORMAT("%s.%s", unit, name));
    if (g_str_equal(name, "mhp") || g_str_equal(name, "mmp"))
        return atom(FORMAT("%s.max_%s", unit, name + 1));
    if (g_strv_contains(pf_rpg_params, name))
        return atom(FORMAT("%s.%s_now", unit, name));
    if (g_str_equal(name, "level"))
        return (Value){FORMAT("min(%s.level, %s.max_level)", unit, unit),
                       FORMAT("not %s.actor", unit), OF_ATOM, false};
    if (pf_rpg_usual_of(name) != NULL && g_ascii_islower(name[0]) && g_ascii_islower(name[2]))
        return atom(pf_rpg_stat_of(translation, unit, name) ?: pf_rpg_usual_of(name));
    return unknown(parser, FORMAT("%s.%s", unit, name), false);
}

static Value parse_named(Parser *parser)
{
    static const char *const untranslated[] = {"function", "for",    "while",    "do",   "switch",
                                               "return",   "new",    "this",     "item", "sign",
                                               "eval",     "Number", "parseInt", "else", NULL};
    const char *name = take_name(parser);
    const Value *variable = g_hash_table_lookup(parser->variables, name);
    if (variable != NULL)
        return *variable;
    if (g_str_equal(name, "a") || g_str_equal(name, "b") || g_str_equal(name, "target"))
        return parse_member(parser, *name == 'a' ? "a" : "b");
    if (g_str_equal(name, "Math"))
        return parse_math(parser);
    if (g_str_equal(name, "true") || g_str_equal(name, "false"))
        return flag(*name == 't' ? "1" : "0");
    const bool is_raw = g_str_equal(name, "v"), is_switch = g_str_equal(name, "$gameSwitches");
    if (is_raw ? take(parser, "[")
               : (is_switch || g_str_equal(name, "$gameVariables")) && take(parser, ".value(")) {
        const int id = id_of(parser, parse_expression(parser));
        expect(parser, is_raw ? "]" : ")");
        return game_value(parser, is_switch ? "switches" : "variables", id,
                          is_raw ? UNDEFINED : atom("0"));
    }
    if (*name == '$' || g_strv_contains(untranslated, name))
        return refuse(parser, FORMAT("'%s' is not translated", name));
    Value ignored[8];
    while (take(parser, "."))
        take_name(parser);
    if (take(parser, "("))
        parse_arguments(parser, ignored, G_N_ELEMENTS(ignored));
    return unknown(parser, name, true);
}

static Value parse_operand(Parser *parser)
{
    if (++parser->depth > MOST_DEPTH)
        return refuse(parser, "it is nested too deeply");
    Value value;
    if (take(parser, "(")) {
        do
            value = parse_expression(parser);
        while (take(parser, ","));
        expect(parser, ")");
    } else if (take(parser, "!")) {
        value = flag(FORMAT("(not %s)", truth_of(parser, parse_operand(parser))));
    } else if (take(parser, "-")) {
        value = parse_operand(parser);
        value =
            (Value){FORMAT("-%s", within(parser, value, OF_ATOM)), value.missing, OF_SUM, false};
    } else if (take(parser, "+")) {
        value = parse_operand(parser);
    } else if (g_ascii_isdigit(parser->at[parser->at[0] == '.'])) {
        const double number = g_ascii_strtod(parser->at, (char **)&parser->at);
        value = atom(pf_rpg_figure(parser->translation, MIN(number, 1e15)));
    } else {
        value = parse_named(parser);
    }
    parser->depth--;
    return value;
}

static Value combine(Parser *parser, const char *sign, int precedence, Value left, Value right)
{
    const char *missing = either(parser, left.missing, right.missing);
    if (precedence <= OF_ORDER) {
        const bool differs = *sign == '!';
        const char *test = FORMAT("(%s %.2s %s)", within(parser, left, OF_SUM), sign,
                                  within(parser, right, OF_SUM));
        return flag(missing == NULL     ? test
                    : missing == ALWAYS ? differs ? "1" : "0"
                                        : FORMAT("if(%s, %d, %s)", missing, differs, test));
    }
    const char *first = within(parser, left, precedence),
               *second = within(parser, right, precedence + 1);
    const bool is_safe = g_ascii_strtod(second, NULL) != 0 ||
                         (!parser->translation->is_mz && right.precedence == OF_ATOM &&
                          g_str_has_suffix(second, "_now"));
    if ((*sign == '/' || *sign == '%') && !is_safe) /* JavaScript lets a number be divided by 0. */
        second = FORMAT("if(%s, %s, 0.000000001)", right.text, right.text);
    if (*sign == '%')
        return (Value){FORMAT("mod(%s, %s)", first, second), missing, OF_ATOM, false};
    if (*sign == '-' && g_ascii_isdigit(*first) && g_ascii_isdigit(*second)) /* It is no range. */
        second = FORMAT("(%s)", second);
    return (Value){FORMAT("%s %s %s", first, sign, second), missing, precedence, false};
}

static Value parse_operators(Parser *parser, int least)
{
    static const struct {
        const char *sign;
        int precedence;
    } signs[] = {{"||", OF_OR},        {"&&", OF_AND},      {"===", OF_EQUALITY},
                 {"!==", OF_EQUALITY}, {"==", OF_EQUALITY}, {"!=", OF_EQUALITY},
                 {"<=", OF_ORDER},     {">=", OF_ORDER},    {"<", OF_ORDER},
                 {">", OF_ORDER},      {"+", OF_SUM},       {"-", OF_SUM},
                 {"*", OF_PRODUCT},    {"/", OF_PRODUCT},   {"%", OF_PRODUCT}};
    Value left = parse_operand(parser);
    for (;;) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(signs) && !g_str_has_prefix(peek(parser), signs[i].sign))
            i++;
        if (i == G_N_ELEMENTS(signs) || signs[i].precedence < least)
            return left;
        take(parser, signs[i].sign);
        const int precedence = signs[i].precedence;
        const char *outer = parser->condition,
                   *test = precedence <= OF_AND ? truth_of(parser, left) : NULL;
        if (test != NULL)
            parser->condition =
                pf_rpg_join(parser->translation, outer, " and ",
                            FORMAT("%s%s", precedence == OF_OR ? "not " : "", test));
        const Value right = parse_operators(parser, precedence + 1);
        parser->condition = outer;
        if (test == NULL)
            left = combine(parser, signs[i].sign, precedence, left, right);
        else if (left.is_flag && right.is_flag)
            left = flag(FORMAT("(%s %s %s)", test, precedence == OF_OR ? "or" : "and",
                               truth_of(parser, right)));
        else
            left = precedence == OF_OR ? choose(parser, test, left, right)
                                       : choose(parser, test, right, left);
    }
}

static Value parse_expression(Parser *parser)
{
    if (++parser->depth > MOST_DEPTH)
        return refuse(parser, "it is nested too deeply");
    Value value = parse_operators(parser, OF_OR);
    if (take(parser, "?")) {
        const char *test = truth_of(parser, value);
        const Value yes = parse_under(parser, test, parse_expression);
        expect(parser, ":");
        value = choose(parser, test, yes,
                       parse_under(parser, FORMAT("not %s", test), parse_expression));
    }
    parser->depth--;
    return value;
}

/** What is random is rolled once, by a `let`. */
static Value parse_assignment(Parser *parser)
{
    const char *name = take_name(parser);
    const Value *known = g_hash_table_lookup(parser->variables, name),
                old = known != NULL ? *known : UNDEFINED;
    const char *sign = strchr("+-*/", *peek(parser)) != NULL && *parser->at != '\0'
                           ? FORMAT("%c", *parser->at++)
                           : NULL;
    Value value = take(parser, "=") ? parse_expression(parser) : UNDEFINED;
    if (sign != NULL)
        value =
            combine(parser, sign, strchr("+-", *sign) != NULL ? OF_SUM : OF_PRODUCT, old, value);
    if (strstr(value.text, "random(") != NULL) {
        const char *own = FORMAT("roll_%zu", strlen(parser->lets));
        parser->lets = FORMAT("%slet %s = %s; ", parser->lets, own, within(parser, value, 0));
        value = (Value){own, value.missing, OF_ATOM, value.is_flag};
    }
    const Value kept =
        parser->condition != NULL ? choose(parser, parser->condition, value, old) : value;
    g_hash_table_insert(parser->variables, (char *)name, g_memdup2(&kept, sizeof kept));
    return value;
}

/** Their value is that of the last. */
static Value parse_statements(Parser *parser)
{
    Value value = UNDEFINED;
    while (*peek(parser) != '\0' && *parser->at != '}')
        if (!take(parser, ";"))
            value = parse_statement(parser);
    return value;
}

static Value parse_simple_statement(Parser *parser)
{
    const bool declares = take(parser, "var") || take(parser, "let") || take(parser, "const");
    Value value;
    do
        value = declares || g_regex_match_simple("^[\\w$]+\\s*[-+*/]?=(?!=)", peek(parser), 0, 0)
                    ? parse_assignment(parser)
                    : parse_expression(parser);
    while (take(parser, ","));
    if (!take(parser, ";") && *parser->at != '\0' && *parser->at != '}')
        return refuse(parser, "expected a sign, such as + or *");
    return declares ? UNDEFINED : value;
}

static Value parse_statement(Parser *parser)
{
    if (++parser->depth > MOST_DEPTH)
        return refuse(parser, "it is nested too deeply");
    Value value;
    if (take(parser, "{")) {
        value = parse_statements(parser);
        expect(parser, "}");
    } else if (take(parser, "if")) {
        expect(parser, "(");
        const char *test = truth_of(parser, parse_expression(parser));
        expect(parser, ")");
        const Value yes = parse_under(parser, test, parse_statement);
        value = choose(parser, test, yes,
                       take(parser, "else")
                           ? parse_under(parser, FORMAT("not %s", test), parse_statement)
                           : UNDEFINED);
    } else {
        value = parse_simple_statement(parser);
    }
    parser->depth--;
    return value;
}

const char *pf_rpg_translate_script(PfRpgTranslation *translation, const char *script,
                                    PfNode *effects, const char **lets)
{
    g_autoptr(GHashTable) variables = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Parser *parser =
        &(Parser){translation, script, script, effects, .lets = "", .variables = variables};
    const Value value =
        strlen(script) <= MOST_BYTES ? parse_statements(parser) : refuse(parser, "it is too long");
    if (*parser->at != '\0')
        refuse(parser, "it has a '}' too many");
    *lets = parser->lets;
    const char *missing = either(parser, value.missing, parser->throws);
    if (missing == ALWAYS || g_str_equal(value.text, "0"))
        return NULL;
    return missing != NULL ? FORMAT("if(%s, 0, %s)", missing, value.text)
                           : within(parser, value, OF_PRODUCT);
}
