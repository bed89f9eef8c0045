#include "common/base/portable_math.h"

#include <math.h>

/* Each constant is split so that a whole multiple of its high part is exact. */
static const double HALF_PI_HIGH = 0x1.921fb544p+0, HALF_PI_LOW = 0x1.0b4611a626331p-34;
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

/** The Taylor series of the cosine (@first 1), or of the sine over x (@first 2), up to pi/4. */
static double wave_series(double x, int first)
{
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2)
        sum = 1 - sum * (x * x / (n * (n + 1)));
    return sum;
}

static double shifted_sine(double radians, int quarter_turns)
{
    if (!(fabs(radians) <= 1e6))
        return NAN;
    const double turns = floor(radians * (2 / PF_PI) + 0.5);
    const double rest = radians - turns * HALF_PI_HIGH - turns * HALF_PI_LOW;
    const unsigned quadrant = (unsigned)((int)turns + quarter_turns);
    const double value = quadrant & 1 ? wave_series(rest, 1) : rest * wave_series(rest, 2);
    return quadrant & 2 ? -value : value;
}

double pf_sin(double radians)
{
    return shifted_sine(radians, 0);
}

double pf_cos(double radians)
{
    return shifted_sine(radians, 1);
}

/** The sum of step^n / (2n + 1), which atan and atanh share. @step is at most 0.04 either way. */
static double odd_series(double step)
{
    double sum = 0;
    for (int n = 11; n >= 0; n--)
        sum = 1.0 / (2 * n + 1) + step * sum;
    return sum;
}

/** For a @slope in 0..1. Halving the angle twice makes the series short. */
static double arc_tangent(double slope)
{
    for (int i = 0; i < 2; i++)
        slope /= 1 + sqrt(1 + slope * slope);
    return 4 * slope * odd_series(-slope * slope);
}

double pf_atan2(double y, double x)
{
    const double across = fabs(x), up = fabs(y);
    if (across == 0 && up == 0)
        return 0;
    const double acute =
        up <= across ? arc_tangent(up / across) : PF_PI / 2 - arc_tangent(across / up);
    return copysign(x < 0 ? PF_PI - acute : acute, y);
}

double pf_exp(double x)
{
    if (isnan(x))
        return x;
    if (fabs(x) > 746)
        return x > 0 ? INFINITY : 0;
    const double doublings = floor(x / LN2_HIGH + 0.5);
    const double rest = x - doublings * LN2_HIGH - doublings * LN2_LOW;
    double sum = 1;
    for (int n = 14; n >= 1; n--)
        sum = 1 + sum * (rest / n);
    return ldexp(sum, (int)doublings);
}

double pf_log(double x)
{
    if (x == 0)
        return -INFINITY;
    if (!(x > 0))
        return NAN;
    if (isinf(x))
        return x;
    int doublings = 0;
    double rest = frexp(x, &doublings);
    if (rest < M_SQRT1_2) {
        rest *= 2;
        doublings--;
    }
    const double ratio = (rest - 1) / (rest + 1);
    return doublings * LN2_HIGH + (doublings * LN2_LOW + 2 * ratio * odd_series(ratio * ratio));
}
