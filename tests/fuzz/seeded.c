/* A short, seeded pass over every fuzzing target. `make fuzz` is the long one. */
#include "tests/fuzz/targets.h"

#include "common/base/random.h"

#include <criterion/criterion.h>

enum { MUTANTS = 25 };

static GBytes *mutate(GBytes *sample, PfRandom *random)
{
    GByteArray *bytes = g_bytes_unref_to_array(g_bytes_ref(sample));
    const uint32_t place = pf_random_below(random, bytes->len);
    const uint32_t other = pf_random_below(random, bytes->len);
    if (other % 3 == 0)
        g_byte_array_remove_range(bytes, place, MIN(1 + other % 16, bytes->len - place));
    else
        bytes->data[place] = bytes->data[other];
    return g_byte_array_free_to_bytes(bytes);
}

Test(fuzz, samples_are_accepted_and_mutants_do_no_harm, .timeout = 240)
{
    for (const Target *target = targets; target->name != NULL; target++) {
        g_autoptr(GPtrArray) samples = target_samples(target);
        for (guint i = 0; i < samples->len; i++)
            cr_expect(target->accepts(target, samples->pdata[i]), "%s refuses %s", target->name,
                      target->samples[i]);
        PfRandom random = pf_random_stream(1, pf_hash_text(target->name), 0);
        int n_refused = 0;
        for (guint i = 0; i < MUTANTS; i++) {
            g_autoptr(GBytes) mutant = mutate(samples->pdata[i % samples->len], &random);
            n_refused += !target->accepts(target, mutant);
        }
        cr_expect_gt(n_refused, 0, "%s accepts anything", target->name);
    }
}
