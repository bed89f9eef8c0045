#include "models/level/sim/space/view_mask.h"

#include "common/base/random.h"

#include <criterion/criterion.h>

enum { MOST_POINTS = 3 * PF_VIEW_MASK_BITS, N_WORDS = MOST_POINTS / PF_VIEW_MASK_BITS };

/* Whole metres and eighths of a turn put many points right on the edge of a view. */
static PfVector draw_point(PfRandom *random)
{
    const float x = (float)pf_random_below(random, 12);
    return (PfVector){x, (float)pf_random_below(random, 12)};
}

static PfView draw_view(PfRandom *random)
{
    PfView view = {.eye = draw_point(random), .range = 5};
    view.facing = pf_turn(45.0 * pf_random_below(random, 8));
    view.cosine = pf_turn(45.0 * pf_random_below(random, 5)).x;
    return view;
}

static void assert_agrees(PfViewMasker *mask_view, PfRandom *random, size_t count)
{
    const PfView view = draw_view(random);
    PfPointGroup groups[MOST_POINTS / PF_GROUP_POINTS];
    uint32_t showing[N_WORDS], expected[N_WORDS] = {0}, masks[N_WORDS] = {0}, any = 0;
    for (size_t word = 0; word < N_WORDS; word++)
        showing[word] = pf_random_below(random, 4) == 0 ? 0 : (uint32_t)pf_random_bits(random);
    for (size_t i = 0; i < MOST_POINTS; i++) {
        const PfVector point = i < count ? draw_point(random) : (PfVector){1e15F, 1e15F};
        const size_t word = i / PF_VIEW_MASK_BITS;
        groups[i / PF_GROUP_POINTS].x[i % PF_GROUP_POINTS] = point.x;
        groups[i / PF_GROUP_POINTS].y[i % PF_GROUP_POINTS] = point.y;
        if (pf_view_contains(&view, point))
            any |= expected[word] |= showing[word] & 1U << i % PF_VIEW_MASK_BITS;
    }
    cr_assert_eq(mask_view(&view, groups, count, showing, masks), any != 0);
    cr_assert_arr_eq(masks, expected, sizeof masks, "with %zu points", count);
    cr_assert_not(mask_view(&view, groups, count, showing, masks));
}

Test(level_view_mask, every_processor_sees_the_same_points)
{
    PfRandom random = pf_random_stream(1, 0, 0);
    for (size_t trial = 0; trial < 1000; trial++) {
        assert_agrees(pf_mask_view_portably, &random, trial % (MOST_POINTS + 1));
        assert_agrees(pf_view_masker(), &random, trial % (MOST_POINTS + 1));
    }
}
