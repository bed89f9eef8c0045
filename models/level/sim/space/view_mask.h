/* pf_view_contains for many points at once. */
#pragma once

#include "models/level/sim/space/sight.h"

enum { PF_GROUP_POINTS = 8, PF_VIEW_MASK_BITS = 32 };

typedef struct {
    _Alignas(32) float x[PF_GROUP_POINTS];
    float y[PF_GROUP_POINTS];
} PfPointGroup;

/**
 * Sets in @masks a bit for each of @count points that is in @view and has its bit in @showing.
 * Returns whether @masks changed. The rest of the last group must be out of any view's range.
 */
typedef bool PfViewMasker(const PfView *view, const PfPointGroup *groups, size_t count,
                          const uint32_t *showing, uint32_t *masks);

PfViewMasker pf_mask_view_portably;

/** The quickest that this processor can run. All give the same bits. */
PfViewMasker *pf_view_masker(void);
