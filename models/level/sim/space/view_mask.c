#include "models/level/sim/space/view_mask.h"

#include "models/level/sim/space/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/** A bit for each point of the groups up to @end, which fit in a mask. */
typedef uint32_t WordMasker(const PfView *view, const PfPointGroup *groups,
                            const PfPointGroup *end);

G_ALWAYS_INLINE static inline bool mask_view(WordMasker *mask_word, const PfView *view,
                                             const PfPointGroup *groups, size_t count,
                                             const uint32_t *showing, uint32_t *masks)
{
    const PfView copy = *view; /* Writing masks cannot change this one. */
    uint32_t changes = 0;
    for (size_t left = (count + PF_GROUP_POINTS - 1) / PF_GROUP_POINTS; left > 0; masks++) {
        const size_t n_groups = MIN(left, PF_VIEW_MASK_BITS / PF_GROUP_POINTS);
        uint32_t mask = *showing++;
        if (mask != 0)
            mask &= mask_word(&copy, groups, groups + n_groups);
        changes |= mask ^ *masks;
        *masks = mask;
        groups += n_groups;
        left -= n_groups;
    }
    return changes != 0;
}

static inline uint32_t mask_four(const PfView *view, const PfPointGroup *group, size_t first)
{
    return pf_lanes_to_bits(pf_view_contains_lanes(view,
                                                   pf_floats_at(&group->x[first]) - view->eye.x,
                                                   pf_floats_at(&group->y[first]) - view->eye.y));
}

static inline uint32_t mask_by_fours(const PfView *view, const PfPointGroup *groups,
                                     const PfPointGroup *end)
{
    uint32_t mask = 0;
    for (int shift = 0; groups < end; groups++, shift += PF_GROUP_POINTS)
        mask |= (mask_four(view, groups, 0) | mask_four(view, groups, PF_LANES) << PF_LANES)
                << shift;
    return mask;
}

bool pf_mask_view_portably(const PfView *view, const PfPointGroup *groups, size_t count,
                           const uint32_t *showing, uint32_t *masks)
{
    return mask_view(mask_by_fours, view, groups, count, showing, masks);
}

#ifdef __x86_64__

#define WITH_AVX2 __attribute__((target("avx2")))

WITH_AVX2 static inline uint32_t mask_by_eights(const PfView *view, const PfPointGroup *groups,
                                                const PfPointGroup *end)
{
    uint32_t mask = 0;
    do {
        end--;
        const __m256 x = _mm256_load_ps(end->x) - view->eye.x,
                     y = _mm256_load_ps(end->y) - view->eye.y;
        const __m256 ahead = x * view->facing.x + y * view->facing.y, squared = x * x + y * y;
        const __m256 size = _mm256_andnot_ps(_mm256_set1_ps(-0.0F), ahead);
        const __m256 flags =
            (__m256)((squared < view->range * view->range) &
                     (ahead * size >= view->cosine * fabsf(view->cosine) * squared));
        mask = mask << PF_GROUP_POINTS | (uint32_t)_mm256_movemask_ps(flags);
    } while (end > groups);
    return mask;
}

WITH_AVX2 static bool mask_view_with_avx2(const PfView *view, const PfPointGroup *groups,
                                          size_t count, const uint32_t *showing, uint32_t *masks)
{
    return mask_view(mask_by_eights, view, groups, count, showing, masks);
}

#endif

PfViewMasker *pf_view_masker(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return mask_view_with_avx2;
#endif
    return pf_mask_view_portably;
}
