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

typedef unsigned __int128 Wide;

/** Writes @digits with a point before the last @decimals of them. */
static char *write_decimal(char *out, uint64_t digits, int decimals)
{
    char reversed[sizeof(PfNumberText)];
    int length = 0;
    for (int place = 0; digits > 0 || place <= decimals; place++, digits /= 10) {
        if (place == decimals && place > 0)
            reversed[length++] = '.';
        reversed[length++] = (char)('0' + digits % 10);
    }
    while (length > 0)
        *out++ = reversed[--length];
    return out;
}

static uint64_t power_of_five(int exponent)
{
    uint64_t power = 1;
    for (uint64_t square = 5; exponent > 0; exponent /= 2, square *= square)
        power *= exponent % 2 != 0 ? square : 1;
    return power;
}

/*
 * Scales the value, and the midpoints to its two neighbours, to integers of 17 or 18 digits. Any
 * number between the midpoints reads back as the value, so digits are dropped while one remains.
 */
static char *write_fraction(char *out, double value)
{
    int exponent = 0;
    const uint64_t mantissa = (uint64_t)(frexp(value, &exponent) * 0x1p53);
    int decimals = 16 - (int)floor((exponent - 1) * 0.30102999566398120);
    const int shift = 55 - exponent - decimals;
    const Wide scale = power_of_five(decimals);
    const Wide exact = 4 * mantissa * scale;
    const Wide gap_below = mantissa == (uint64_t)1 << 52 ? scale : 2 * scale;
    uint64_t below = (uint64_t)((exact - gap_below) >> shift);
    uint64_t above = (uint64_t)((exact + 2 * scale - 1) >> shift);
    uint64_t doubled = (uint64_t)(exact >> (shift - 1));
    for (; decimals > 0 && above / 10 > below / 10; decimals--) {
        below /= 10;
        above /= 10;
        doubled /= 10;
    }
    const uint64_t nearest = (doubled + 1) / 2;
    return write_decimal(out,
                         nearest <= below  ? below + 1
                         : nearest > above ? above
                                           : nearest,
                         decimals);
}

static char *write_with_exponent(char *out, double value)
{
    for (int digits = DBL_DIG;; digits++) {
        const int length = snprintf(out, sizeof(PfNumberText), "%.*g", digits, value);
        if (digits == DBL_DECIMAL_DIG || g_ascii_strtod(out, NULL) == value)
            return out + length;
    }
}

char *pf_number_write(char *out, double value)
{
    const double size = fabs(value);
    if (!(size < 1e15) || (size < 1e-4 && size > 0))
        return write_with_exponent(out, value);
    if (value < 0)
        *out++ = '-';
    const uint64_t whole = (uint64_t)size;
    return (double)whole == size ? write_decimal(out, whole, 0) : write_fraction(out, size);
}

PfNumberText pf_number_text(double value)
{
    PfNumberText number;
    *pf_number_write(number.text, value) = '\0';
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
