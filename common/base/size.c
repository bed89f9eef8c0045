#include "common/base/size.h"

#include <math.h>

PfNumberText pf_size_text(double bytes)
{
    static const char *const units[] = {"kB", "MB", "GB", "TB", "PB"};
    size_t unit = 0;
    for (bytes /= 1000; bytes >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1000;
    PfNumberText text;
    g_snprintf(text.text, sizeof text.text, "%.*f %s", bytes < 10, bytes, units[unit]);
    return text;
}

bool pf_size_parse(const char *text, const char *what, PfPlace place, uint64_t *bytes,
                   GError **error)
{
    static const char prefixes[] = "kmgt";
    g_autofree char *lower = g_ascii_strdown(text, -1);
    if (!g_regex_match_simple("^(0|[0-9]{1,6}(\\.[0-9]+)? ?[kmgt]i?b?)$", lower, G_REGEX_RAW, 0))
        return pf_refuse(error, place, "%s must be a size such as 500M or 2.5G, not '%.60s'", what,
                         text);
    char *unit;
    const double number = g_ascii_strtod(lower, &unit);
    unit += *unit == ' ';
    const double base = strchr(unit, 'i') != NULL ? 1024 : 1000;
    *bytes = (uint64_t)(number * pow(base, (double)(strchr(prefixes, *unit) - prefixes + 1)));
    return true;
}
