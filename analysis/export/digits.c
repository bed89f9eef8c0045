#include "analysis/export/digits.h"

#include <math.h>
#include <string.h>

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

char *pf_write_digits(char *out, double value)
{
    const double size = fabs(value);
    if (!(size < 1e15) || (size < 1e-4 && size > 0)) {
        const PfNumberText text = pf_number_text(value);
        return mempcpy(out, text.text, strlen(text.text));
    }
    if (value < 0)
        *out++ = '-';
    const uint64_t whole = (uint64_t)size;
    return (double)whole == size ? write_decimal(out, whole, 0) : write_fraction(out, size);
}
