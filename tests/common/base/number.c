#include "common/base/number.h"

#include "common/base/random.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>

static void assert_exact_and_short(double value)
{
    char printed[32];
    for (int digits = 17; digits >= 15; digits--) {
        char shorter[32];
        snprintf(shorter, sizeof shorter, "%.*g", digits, value);
        if (strtod(shorter, NULL) == value)
            memcpy(printed, shorter, sizeof printed);
    }
    const PfNumberText number = pf_number_text(value);
    if (strtod(number.text, NULL) != value || strlen(number.text) > strlen(printed))
        cr_assert_fail("%.17g became %s", value, number.text);
}

Test(numbers, read_as_people_write_them)
{
    const char *const texts[] = {"0",      "1",     "-3",    "0.1",     "0.3",   "-2.5",
                                 "0.0001", "1e-09", "1e+15", "1234.56", "0.125", "99.99"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        cr_assert_eq(strcmp(pf_number_text(strtod(texts[i], NULL)).text, texts[i]), 0, "%s",
                     texts[i]);
}

Test(numbers, read_back_exactly_and_are_no_longer_than_printf_makes_them)
{
    PfRandom random = pf_random_stream(1, 0, 0);
    for (int i = 0; i < 100000; i++) {
        const int exponent = (int)pf_random_below(&random, 80) - 22;
        assert_exact_and_short(ldexp(pf_random_unit(&random) - 0.5, exponent));
        assert_exact_and_short(pf_random_below(&random, 1000000) / 1000.0);
    }
    for (int exponent = -20; exponent < 55; exponent++) {
        const double edges[] = {ldexp(1, exponent), pow(10, floor(exponent / 3.0))};
        for (size_t i = 0; i < 2; i++) {
            assert_exact_and_short(edges[i]);
            assert_exact_and_short(nextafter(edges[i], 0));
            assert_exact_and_short(nextafter(edges[i], INFINITY));
        }
    }
}
