#include "common/base/portable_math.h"

#include "common/base/random.h"

#include <criterion/criterion.h>
#include <math.h>

static double between(PfRandom *random, double low, double high)
{
    return low + (high - low) * pf_random_unit(random);
}

Test(portable_math, agrees_with_libm)
{
    PfRandom random = pf_random_stream(1, 0, 0);
    double waves = 0, angles = 0, powers = 0, logarithms = 0;
    for (int i = 0; i < 20000; i++) {
        const double angle = between(&random, -1, 1) * (i % 2 ? 7 : 1e6);
        const double x = between(&random, -700, 700), y = between(&random, -700, 700);
        const double positive = exp(i % 2 ? x : x / 700);
        waves = fmax(waves, fabs(pf_sin(angle) - sin(angle)));
        waves = fmax(waves, fabs(pf_cos(angle) - cos(angle)));
        angles = fmax(angles, fabs(pf_atan2(y, x) / atan2(y, x) - 1));
        powers = fmax(powers, fabs(pf_exp(x) / exp(x) - 1));
        logarithms = fmax(logarithms, fabs(pf_log(positive) / log(positive) - 1));
    }
    cr_expect_lt(waves, 1e-15);
    cr_expect_lt(angles, 1e-15);
    cr_expect_lt(powers, 1e-15);
    cr_expect_lt(logarithms, 1e-15);
}

Test(portable_math, is_exact_at_the_edges)
{
    cr_expect(pf_sin(0) == 0 && pf_cos(0) == 1 && pf_exp(0) == 1 && pf_log(1) == 0);
    cr_expect(pf_atan2(0, 0) == 0 && pf_atan2(0, -1) == PF_PI && pf_atan2(-2, 0) == -PF_PI / 2);
    cr_expect(pf_exp(-1000) == 0 && pf_exp(1000) == INFINITY && pf_log(0) == -INFINITY);
    cr_expect(isnan(pf_log(-1)) && isnan(pf_sin(INFINITY)) && isnan(pf_exp(NAN)));
    cr_expect_float_eq(pf_log(5e-324), log(5e-324), 1e-12);
}
