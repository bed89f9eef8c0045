#include "models/logs/sim/clock.h"

#include "models/level/sim/words.h"

#include <math.h>
#include <string.h>

const char *const pf_clock_unit_names[] = {"auto", "s", "ms", "us", "ns", "min", "days", NULL};
const double pf_clock_units[] = {0, 1, 1e-3, 1e-6, 1e-9, 60, 86400};

/** In the order of the units. */
static const char *const SPELLINGS[] = {
    NULL,
    "s sec secs seconds",
    "ms msec millis milliseconds",
    "us usec micros microseconds",
    "ns nanos nanoseconds",
    "min mins minutes",
    "days",
};

bool pf_clock_heading(const char *heading, double *unit)
{
    static const char *const NOUNS[] = {"timestamp", "datetime", "gametime", "elapsed",
                                        "time",      "date",     "t",        ""};
    g_autofree char *bare = g_strdelimit(g_strdup(heading), "()[]", ' ');
    g_autofree char *folded = pf_words_fold(bare);
    for (size_t i = 0; i < G_N_ELEMENTS(NOUNS); i++) {
        if (!g_str_has_prefix(folded, NOUNS[i]))
            continue;
        const char *rest = folded + strlen(NOUNS[i]);
        for (size_t n = 0; n < G_N_ELEMENTS(SPELLINGS); n++) {
            *unit = pf_clock_units[n];
            if (n == 0 ? *rest == '\0' && *NOUNS[i] != '\0' : pf_words_contain(SPELLINGS[n], rest))
                return true;
        }
    }
    return false;
}

bool pf_clock_parse_date(const char *text, double *seconds)
{
    g_autoptr(GString) iso = g_string_new(text);
    /* 20240501120003 would otherwise pass for milliseconds. */
    if (strspn(text, "0123456789") == 14 && g_str_has_prefix(text, "20"))
        g_string_insert_c(iso, 8, 'T');
    else if (strchr(text, ':') == NULL)
        return false;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(iso->str, utc);
    if (date != NULL)
        *seconds = (double)g_date_time_to_unix(date) + g_date_time_get_microsecond(date) / 1e6;
    return date != NULL;
}

bool pf_clock_parse_time(const char *text, double *seconds)
{
    /* "1:03" could be hours and minutes as well. */
    if (strchr(text, ':') == NULL ||
        !g_regex_match_simple("^\\d{1,4}:[0-5]\\d(:[0-5]\\d|(?=[.,]))([.,]\\d+)?\\z", text,
                              G_REGEX_RAW, 0))
        return false;
    g_auto(GStrv) parts = g_strsplit(text, ":", -1);
    *seconds = 0;
    for (char **part = parts; *part != NULL; part++)
        *seconds = 60 * *seconds + g_ascii_strtod(g_strdelimit(*part, ",", '.'), NULL);
    return true;
}

double pf_clock_unix_unit(double number)
{
    for (size_t i = 1; pf_clock_units[i] <= 1; i++)
        if (number * pf_clock_units[i] >= 1e9 && number * pf_clock_units[i] < 4e9)
            return pf_clock_units[i];
    return 0;
}

const char *pf_clock_likelier_unit(const PfLog *log)
{
    guint n_steps = 0, n_long = 0, n_tiny = 0;
    double walked = 0;
    for (guint i = 1; i < log->entries->len; i++) {
        const PfLogEntry *from = pf_log_entry(log, i - 1), *to = pf_log_entry(log, i);
        const double step = to->time - from->time;
        n_steps += step > 0;
        n_long += step >= 15;
        n_tiny += step > 0 && step < 5e-4;
        walked += fabs(to->x - from->x) + fabs(to->y - from->y) + fabs(to->z - from->z);
    }
    const double span = pf_log_entry(log, log->entries->len - 1)->time - pf_log_entry(log, 0)->time;
    if (2 * n_long > n_steps && walked < 0.5 * span)
        return "ms";
    return 2 * n_tiny > n_steps ? "days" : NULL;
}
