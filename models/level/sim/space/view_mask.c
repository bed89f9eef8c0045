#include "models/level/sim/space/view_mask.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/** A view, with the squares that each point is compared with. */
typedef struct {
    PfVector eye, facing;
    float limit, edge;
} Cone;

/** A bit for each point of the groups up to @end, which fit in a mask. */
typedef uint32_t WordMasker(Cone cone, const PfPointGroup *groups, const PfPointGroup *end);

G_ALWAYS_INLINE static inline bool mask_view(WordMasker *mask_word, const PfView *view,
                                             const PfPointGroup *groups, size_t count,
                                             const uint32_t *showing, uint32_t *masks)
{
    const Cone cone = {view->eye, view->facing, view->range * view->range,
                       view->cosine * fabsf(view->cosine)};
    uint32_t changes = 0;
    for (size_t left = (count + PF_GROUP_POINTS - 1) / PF_GROUP_POINTS; left > 0; masks++) {
        const size_t n_groups = MIN(left, PF_VIEW_MASK_BITS / PF_GROUP_POINTS);
        uint32_t mask = *showing++;
        if (mask != 0)
            mask &= mask_word(cone, groups, groups + n_groups);
        changes |= mask ^ *masks;
        *masks = mask;
        groups += n_groups;
        left -= n_groups;
    }
    return changes != 0;
}

enum { LANES = 4 };
typedef float Floats __attribute__((vector_size(LANES * sizeof(float))));
typedef uint32_t Flags __attribute__((vector_size(LANES * sizeof(uint32_t))));

static inline Flags flag_four(Cone cone, const PfPointGroup *group, size_t first)
{
    const Floats x = *(const Floats *)&group->x[first] - cone.eye.x;
    const Floats y = *(const Floats *)&group->y[first] - cone.eye.y;
    const Floats ahead = x * cone.facing.x + y * cone.facing.y, squared = x * x + y * y;
    const Floats size = (Floats)((Flags)ahead & INT32_MAX);
    return (Flags)((squared < cone.limit) & (ahead * size >= cone.edge * squared));
}

static inline uint32_t mask_by_fours(Cone cone, const PfPointGroup *groups, const PfPointGroup *end)
{
    Flags mask = {0};
    for (Flags bits = {1, 2, 4, 8}; groups < end; groups++, bits <<= PF_GROUP_POINTS)
        mask |=
            (flag_four(cone, groups, 0) & bits) | (flag_four(cone, groups, LANES) & bits << LANES);
    return mask[0] | mask[1] | mask[2] | mask[3];
}

bool pf_mask_view_portably(const PfView *view, const PfPointGroup *groups, size_t count,
                           const uint32_t *showing, uint32_t *masks)
{
    return mask_view(mask_by_fours, view, groups, count, showing, masks);
}

#ifdef __x86_64__

#define WITH_AVX2 __attribute__((target("avx2")))

WITH_AVX2 static inline uint32_t mask_by_eights(Cone cone, const PfPointGroup *groups,
                                                const PfPointGroup *end)
{
    uint32_t mask = 0;
    do {
        end--;
        const __m256 x = _mm256_load_ps(end->x) - cone.eye.x,
                     y = _mm256_load_ps(end->y) - cone.eye.y;
        const __m256 ahead = x * cone.facing.x + y * cone.facing.y, squared = x * x + y * y;
        const __m256 size = _mm256_andnot_ps(_mm256_set1_ps(-0.0F), ahead);
        const __m256 flags =
            (__m256)((squared < cone.limit) & (ahead * size >= cone.edge * squared));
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
