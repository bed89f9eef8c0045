#include "common/model/parameter.h"

#include "common/base/message.h"
#include "common/base/number.h"
#include "common/base/suggest.h"
#include "common/input/node.h"

#include <math.h>

PfParameter *pf_parameter_new(const PfParameterSpec *spec)
{
    PfParameter *parameter = pf_message_new(&pf_parameter__descriptor);
    parameter->path = pf_message_text(spec->path);
    parameter->kind = spec->kind;
    parameter->help = pf_message_text(spec->help);
    parameter->unit = pf_message_text(spec->unit);
    parameter->min = spec->min;
    parameter->max = spec->max;
    parameter->number = spec->number;
    parameter->text = pf_message_text(spec->text);
    parameter->inherits = pf_message_text(spec->inherits);
    parameter->part_of = pf_message_text(spec->part_of);
    parameter->takes = spec->takes;
    for (size_t i = 0; spec->choices != NULL && spec->choices[i] != NULL; i++)
        PF_APPEND(parameter, choices, g_strdup(spec->choices[i]));
    return parameter;
}

bool pf_spec_take_default(PfParameterSpec *spec, const char *text, PfPlace place, GError **error)
{
    pf_automessage PfParameter *parameter = pf_parameter_new(spec);
    if (!pf_parameter_is_text(parameter))
        return pf_parameter_parse(parameter, text, place, &spec->number, error);
    spec->text = text;
    return true;
}

static bool parse_choice(const PfParameter *parameter, const char *text, PfPlace place,
                         double *value, GError **error)
{
    g_autofree const char **choices = g_new0(const char *, parameter->n_choices + 1);
    for (size_t i = 0; i < parameter->n_choices; i++)
        choices[i] = parameter->choices[i];
    const int index = pf_name_index(text, choices);
    if (index < 0)
        return pf_refuse_unknown(error, place, parameter->path, text, choices);
    *value = index;
    return true;
}

bool pf_parameter_parse(const PfParameter *parameter, const char *text, PfPlace place,
                        double *value, GError **error)
{
    if (parameter->kind == PF_KIND__CHOICE)
        return parse_choice(parameter, text, place, value, error);
    if (parameter->kind != PF_KIND__FLAG)
        return pf_text_number(text, parameter->path, place, value, error) &&
               pf_parameter_check(parameter, *value, place, error);
    bool flag;
    if (!pf_text_flag(text, parameter->path, place, &flag, error))
        return false;
    *value = flag;
    return true;
}

bool pf_parameter_check(const PfParameter *parameter, double value, PfPlace place, GError **error)
{
    double min = parameter->min, max = parameter->max;
    if (parameter->kind == PF_KIND__FLAG || parameter->kind == PF_KIND__CHOICE) {
        min = 0;
        max = parameter->kind == PF_KIND__FLAG ? 1 : (double)parameter->n_choices - 1;
    } else if (min == 0 && max == 0) {
        min = -G_MAXDOUBLE;
        max = G_MAXDOUBLE;
    }
    if (!(value >= min && value <= max))
        return pf_refuse(error, place, "%s must be from %s to %s, not %s", parameter->path,
                         pf_number_text(min).text, pf_number_text(max).text,
                         pf_number_text(value).text);
    if (parameter->kind != PF_KIND__NUMBER && value != floor(value))
        return pf_refuse(error, place, "%s must be a whole number, not %s", parameter->path,
                         pf_number_text(value).text);
    return true;
}

char *pf_parameter_format(const PfParameter *parameter, double value)
{
    if (isnan(value))
        return g_strdup("");
    if (parameter->kind == PF_KIND__FLAG)
        return g_strdup(value != 0 ? "true" : "false");
    if (parameter->kind == PF_KIND__CHOICE)
        return g_strdup(parameter->choices[(size_t)value]);
    return g_strdup(pf_number_text(value).text);
}
