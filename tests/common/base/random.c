#include "common/base/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>

/* Stored results and journals depend on these, so they can never change. */
Test(random, streams_and_hashes_are_pinned)
{
    /* Philox2x64-10's published answer for a zero counter and key. */
    PfRandom random = pf_random_stream(0, 0, 0);
    cr_assert_eq(random.state[0], 0xca00a0459843d731);
    cr_assert_eq(random.state[1], 0x66c24222c9a845b5);

    random = pf_random_stream(1, pf_hash_text("party"), 2);
    pf_random_bits(&random);
    cr_assert_eq(pf_random_bits(&random), 0x1bef72f2d52beb0b);
    cr_assert_eq(pf_hash_pair(pf_hash_text("a"), 7), 0x2c00b44a048af73d);
}

Test(random, bounded_draws_are_even)
{
    enum { SIDES = 6, DRAWS = 60000 };
    int counts[SIDES] = {0};
    for (int run = 0; run < DRAWS; run++) {
        PfRandom random = pf_random_stream(3, 4, run);
        counts[pf_random_below(&random, SIDES)]++;
    }
    for (int side = 0; side < SIDES; side++)
        cr_assert(abs(counts[side] - DRAWS / SIDES) < 400, "%d: %d", side, counts[side]);
}
