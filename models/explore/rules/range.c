#include "models/explore/rules/range.h"

#include "common/base/message.h"
#include "common/base/number.h"

#include <string.h>

/* A comma with no blank after it may be a decimal one, so it parts nothing. */
static const char *find_separator(const char *text)
{
    const char *comma = strstr(text, ", ");
    return comma != NULL ? comma : strstr(text, "..");
}

static bool check_order(const char *path, PfRange range, PfPlace place, GError **error)
{
    if (range.low > range.high)
        return pf_refuse(error, place,
                         "%s runs from %s down to %s; its min must not exceed its max", path,
                         pf_number_text(range.low).text, pf_number_text(range.high).text);
    return true;
}

bool pf_range_parse(const PfParameterSpec *spec, const char *text, PfPlace place, PfRange *range,
                    GError **error)
{
    g_autofree char *bare = g_strdelimit(g_strdup(text), "[]", ' ');
    const char *separator = find_separator(bare);
    g_autofree char *low = g_strndup(bare, separator ? (size_t)(separator - bare) : strlen(bare));
    g_autofree char *high = g_strdup(separator != NULL ? separator + 2 : bare);
    PfParameter *end = pf_parameter_new(spec);
    const bool ok = pf_parameter_parse(end, g_strstrip(low), place, &range->low, error) &&
                    pf_parameter_parse(end, g_strstrip(high), place, &range->high, error);
    pf_message_free(end);
    return ok && check_order(spec->path, *range, place, error);
}

static const PfAssignment *last_list(const PfSetup *setup, const char *path)
{
    size_t count = 0;
    const PfAssignment *given = pf_setup_assignments(setup, &count);
    while (count-- > 0)
        if (g_ascii_strcasecmp(given[count].path, path) == 0 && find_separator(given[count].text))
            return &given[count];
    return NULL;
}

static uint32_t declare_end(PfSetup *setup, PfParameterSpec spec, const char *end, double fallback)
{
    g_autofree char *path = g_strconcat(spec.path, ".", end, NULL);
    g_autofree char *help = g_strdup_printf("The %s of that range", end);
    spec.path = path;
    spec.help = help;
    spec.number = fallback;
    return pf_declare_parameter(setup, &spec);
}

bool pf_declare_range(PfSetup *setup, const PfParameterSpec *spec, PfRange fallback,
                      PfRangeParameter *parameter, GError **error)
{
    *parameter = (PfRangeParameter){g_intern_string(spec->path), -1, PF_RANGE_UNSET, 0, 0};
    PfParameterSpec whole = *spec;
    whole.number = NAN;
    if (last_list(setup, spec->path) == NULL) {
        parameter->whole = (int)pf_declare_parameter(setup, &whole);
    } else {
        whole.kind = PF_KIND__TEXT;
        const PfAssignment given = pf_setup_read_text(setup, &whole);
        PfRange *range = find_separator(given.text) != NULL ? &fallback : &parameter->fixed;
        if (!pf_range_parse(spec, given.text, given.place, range, error))
            return false;
    }
    parameter->low = declare_end(setup, *spec, "min", fallback.low);
    parameter->high = declare_end(setup, *spec, "max", fallback.high);
    return true;
}

bool pf_range_bind(const PfRangeParameter *parameter, const double *values, PfRange *range,
                   GError **error)
{
    const double number = parameter->whole >= 0 ? values[parameter->whole] : parameter->fixed.low;
    const double low = isnan(number) ? values[parameter->low] : number;
    const double high = isnan(number) ? values[parameter->high] : number;
    *range = (PfRange){isnan(low) ? range->low : low, isnan(high) ? range->high : high};
    return check_order(parameter->path, *range, PF_NOWHERE, error);
}
