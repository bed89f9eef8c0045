#include "common/model/change.h"

#include "common/input/node.h"

#include <math.h>
#include <string.h>

bool pf_change_parse(const char *text, PfChange *change)
{
    static const struct {
        const char *sign;
        PfOperation operation;
        double factor;
    } signs[] = {
        {"+=", PF_OPERATION__ADD, 1},     {"+", PF_OPERATION__ADD, 1},
        {"-=", PF_OPERATION__ADD, -1},    {"*=", PF_OPERATION__MULTIPLY, 1},
        {"*", PF_OPERATION__MULTIPLY, 1}, {"x", PF_OPERATION__MULTIPLY, 1},
        {"X", PF_OPERATION__MULTIPLY, 1}, {"×", PF_OPERATION__MULTIPLY, 1},
        {"=", PF_OPERATION__SET, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(signs) && !g_ascii_isdigit(text[0]); i++) {
        if (!g_str_has_prefix(text, signs[i].sign))
            continue;
        const bool is_percent =
            signs[i].operation == PF_OPERATION__ADD && g_str_has_suffix(text, "%");
        const char *start = text + strlen(signs[i].sign);
        g_autofree char *digits = g_strstrip(g_strndup(start, strlen(start) - is_percent));
        double number;
        if (!pf_text_number(digits, "", PF_NOWHERE, &number, NULL))
            return false;
        number *= signs[i].factor;
        *change = is_percent ? (PfChange){PF_OPERATION__MULTIPLY, 1 + number / 100}
                             : (PfChange){signs[i].operation, number};
        return true;
    }
    return false;
}

static bool is_number(const PfParameter *parameter)
{
    return parameter->kind == PF_KIND__NUMBER || parameter->kind == PF_KIND__INTEGER;
}

int pf_change_target(const PfSetup *setup, int index, PfOperation operation)
{
    const PfDescription *description = pf_setup_description(setup);
    const PfParameter *whole = description->parameters[index];
    if (is_number(whole))
        return whole->structural ? -1 : index;
    for (size_t i = (size_t)index; i < description->n_parameters; i++)
        if (description->parameters[i]->takes == operation && operation != PF_OPERATION__SET &&
            g_str_equal(description->parameters[i]->part_of, whole->path))
            return (int)i;
    return -1;
}

int pf_change_inherited(const PfSetup *setup, int index)
{
    const char *path = pf_setup_description(setup)->parameters[index]->inherits;
    return path[0] != '\0' ? pf_setup_find(setup, path) : -1;
}

double pf_change_apply(const PfParameter *parameter, PfChange change, double value)
{
    if (change.operation == PF_OPERATION__SET)
        return change.operand;
    value = change.operation == PF_OPERATION__MULTIPLY ? value * change.operand
            : isnan(value)                             ? change.operand
                                                       : value + change.operand;
    return parameter->kind == PF_KIND__INTEGER ? round(value) : value;
}

bool pf_change_assign(const PfSetup *setup, int index, PfAssignment given, double *values,
                      GError **error)
{
    PfParameter *const *parameters = pf_setup_description(setup)->parameters;
    PfChange change;
    const bool is_change = pf_change_parse(given.text, &change);
    const int target = is_change ? pf_change_target(setup, index, change.operation) : -1;
    if (target < 0 && is_change && is_number(parameters[index]))
        return pf_refuse(error, given.place, "%s cannot be changed by '%s'; write its value",
                         parameters[index]->path, given.text);
    if (target < 0)
        return pf_parameter_is_text(parameters[index]) ||
               pf_parameter_parse(parameters[index], given.text, given.place, &values[index],
                                  error);
    const int inherited = isnan(values[target]) ? pf_change_inherited(setup, target) : -1;
    values[target] =
        pf_change_apply(parameters[target], change, values[inherited >= 0 ? inherited : target]);
    if (isnan(values[target]))
        return pf_refuse(error, given.place, "%s has no value to multiply; write one",
                         parameters[index]->path);
    return pf_parameter_check(parameters[target], values[target], given.place, error);
}

static bool path_matches(const char *pattern, const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_pattern_match_simple(pattern, lower);
}

bool pf_scale_matches(const char *pattern, const PfParameter *parameter)
{
    if (!is_number(parameter) || parameter->structural)
        return false;
    const bool is_factor = parameter->takes == PF_OPERATION__MULTIPLY;
    if (parameter->part_of[0] != '\0' && path_matches(pattern, parameter->part_of))
        return is_factor;
    return path_matches(pattern, parameter->path) && !(is_factor && g_str_has_suffix(pattern, "*"));
}
