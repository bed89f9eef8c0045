#include "common/base/number.h"

#include <float.h>
#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define DIGITS "0123456789"

/** Most of a table's numbers are short and whole, and strtod is slow. */
static bool parse_short_whole(const char *text, double *value)
{
    int64_t whole = 0;
    size_t length = 0;
    for (; length < DBL_DIG && text[length] >= '0' && text[length] <= '9'; length++)
        whole = 10 * whole + (text[length] - '0');
    if (length == 0 || text[length] != '\0')
        return false;
    *value = (double)whole;
    return true;
}

bool pf_number_parse(const char *text, double *value)
{
    if (parse_short_whole(text, value))
        return true;
    if (text[0] == '\0' || text[strspn(text, DIGITS "+-.eE")] != '\0')
        return false;
    char *end;
    const double number = g_ascii_strtod(text, &end);
    if (*end != '\0' || !isfinite(number))
        return false;
    *value = number + 0.0; /* Turns -0 into 0. */
    return true;
}

bool pf_number_parse_comma(const char *text, double *value)
{
    char pointed[64];
    if (strchr(text, '.') != NULL || g_strlcpy(pointed, text, sizeof pointed) >= sizeof pointed)
        return false;
    return pf_number_parse(g_strdelimit(pointed, ",", '.'), value);
}

bool pf_number_is_ambiguous(const char *text, char mark)
{
    text += *text == '-' || *text == '+';
    const size_t whole = strspn(text, DIGITS);
    return whole >= 1 && whole <= 3 && text[0] != '0' && text[whole] == mark &&
           strspn(text + whole + 1, DIGITS) == 3 && text[whole + 4] == '\0';
}

PfNumberText pf_number_text(double value)
{
    PfNumberText number;
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(number.text, sizeof number.text, "%.*g", digits, value);
        if (g_ascii_strtod(number.text, NULL) == value)
            break;
    }
    return number;
}

PfNumberText pf_count_text(uint64_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, count);
    PfNumberText number = {{0}};
    char *next = number.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *next++ = ',';
        *next++ = digits[i];
    }
    return number;
}

PfNumberText pf_duration_text(double seconds)
{
    static const double YEAR = 365.25 * 86400;
    PfNumberText time;
    const uint32_t whole = (uint32_t)fmin(fmax(seconds, 0) + 0.5, UINT32_MAX);
    if (whole < 10)
        snprintf(time.text, sizeof time.text, "%.1f s", seconds);
    else if (whole < 60)
        snprintf(time.text, sizeof time.text, "%u s", whole);
    else if (whole < 3600)
        snprintf(time.text, sizeof time.text, "%u min %u s", whole / 60, whole % 60);
    else if (whole < 86400)
        snprintf(time.text, sizeof time.text, "%u h %u min", whole / 3600, whole / 60 % 60);
    else if (seconds < 2 * YEAR)
        snprintf(time.text, sizeof time.text, "%u d %u h", whole / 86400, whole / 3600 % 24);
    else
        snprintf(time.text, sizeof time.text, "%.3g years", seconds / YEAR);
    return time;
}
