#include "models/explore/sim/mind/ray_group.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

/** Laid out so that the compiler works them out together. */
typedef struct {
    int32_t x[PF_RAY_GROUP], y[PF_RAY_GROUP], steps[PF_RAY_GROUP];
} Strides;

G_ALWAYS_INLINE static inline void aim(const PfView *view, const PfExploreRayGroup *rays,
                                       Strides *restrict strides)
{
    for (int i = 0; i < PF_RAY_GROUP; i++) {
        const PfExplorePatchStride stride =
            pf_patch_stride(pf_ray_direction(rays, i, view->facing));
        strides->x[i] = stride.x;
        strides->y[i] = stride.y;
        strides->steps[i] = (int32_t)(view->range / stride.metres) & -(i < rays->count);
    }
}

uint32_t pf_sift_rays_portably(const PfExploreMentalMap *map, const PfView *view,
                               const PfExploreRayGroup *rays, int32_t *n_seen)
{
    const PfExplorePatchPoint eye = pf_patch_point_at(map->patches, view->eye);
    Strides strides;
    aim(view, rays, &strides);
    uint32_t found = 0;
    for (int i = 0; i < rays->count; i++) {
        PfExplorePatchLine line = {eye, pf_patch_point(strides.x[i], strides.y[i]), 0};
        n_seen[i] = pf_map_skip_seen(map, &line, strides.steps[i]);
        found |= (uint32_t)(n_seen[i] >= 0) << i;
    }
    return found;
}

#ifdef __x86_64__

#define WITH_AVX2 __attribute__((target("avx2")))

typedef int32_t Eight __attribute__((vector_size(32), aligned(4), may_alias));

/** For each of the lanes that are @live, whether its patch has @flag in @bytes; else false. */
WITH_AVX2 static inline Eight has_flag(const uint8_t *bytes, Eight patches, int32_t flag,
                                       Eight live)
{
    const Eight words = (Eight)_mm256_mask_i32gather_epi32(
        _mm256_setzero_si256(), (const int *)bytes, (__m256i)patches, (__m256i)live, 1);
    return (words & flag) == flag;
}

WITH_AVX2 static inline Eight patches_at(Eight x, Eight y, int32_t columns)
{
    return (y >> 16) * columns + (x >> 16);
}

WITH_AVX2 static inline uint32_t bits_of(Eight flags)
{
    return (uint32_t)_mm256_movemask_ps((__m256)flags);
}

WITH_AVX2 static uint32_t sift_with_avx2(const PfExploreMentalMap *map, const PfView *view,
                                         const PfExploreRayGroup *rays, int32_t *n_seen)
{
    const PfExplorePatchPoint eye = pf_patch_point_at(map->patches, view->eye);
    const int32_t columns = map->patches->columns;
    Strides strides;
    aim(view, rays, &strides);
    const Eight across = *(Eight *)strides.x, down = *(Eight *)strides.y;
    const Eight steps = *(Eight *)strides.steps;
    const Eight first_x = across + (int32_t)eye, first_y = down + (int32_t)(eye >> 32);
    Eight passed = {0};
    for (Eight x = first_x, y = first_y, live = steps > 0; bits_of(live) != 0;
         x += across, y += down) {
        live = has_flag(map->marks, patches_at(x, y, columns), PF_MAP_SEEN, live);
        passed -= live;
        live &= steps > passed;
    }
    *(Eight *)n_seen = passed;
    const Eight has_stopped = steps > passed;
    const Eight stops = patches_at(first_x + passed * across, first_y + passed * down, columns);
    return bits_of(has_stopped &
                   ~has_flag(map->patches->ground, stops, PF_GROUND_OPAQUE, has_stopped));
}

#endif

PfExploreRaySifter *pf_ray_sifter(void)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        return sift_with_avx2;
#endif
    return pf_sift_rays_portably;
}
