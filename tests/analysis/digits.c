#include "analysis/export/digits.h"

#include "common/base/random.h"

#include <criterion/criterion.h>
#include <math.h>

static PfNumberText digits_of(double value)
{
    PfNumberText number = {{0}};
    pf_write_digits(number.text, value);
    return number;
}

static void assert_exact_and_short(double value)
{
    const PfNumberText number = digits_of(value);
    if (strtod(number.text, NULL) != value ||
        strlen(number.text) > strlen(pf_number_text(value).text))
        cr_assert_fail("%.17g became %s", value, number.text);
}

Test(digits, read_as_people_write_them)
{
    const char *const texts[] = {"0",      "1",     "-3",    "0.1",     "0.3",   "-2.5",
                                 "0.0001", "1e-09", "1e+15", "1234.56", "0.125", "99.99"};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        cr_assert_eq(strcmp(digits_of(strtod(texts[i], NULL)).text, texts[i]), 0, "%s", texts[i]);
}

Test(digits, read_back_exactly_and_are_no_longer_than_printf_makes_them)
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
