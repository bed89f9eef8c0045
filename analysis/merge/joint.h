/* One dimension of several results, joined: each label once, and where every part has it. */
#pragma once

#include "analysis/compare/alignment.h"

typedef struct {
    PfResultColumn column; /* Owns its array of values, and borrows all text. */
    size_t n_parts;
    const PfResultColumn **parts; /* Each part's own dimension. */
    size_t **places;              /* For each part, from its positions to the joint's. */
    size_t **sources; /* For each part, the other way; PF_UNMATCHED where it lacks one. */
} PfJoint;

/**
 * Numbers that rise in every part are sorted, and other labels keep the order in which they first
 * come. With @renumbers, the parts' positions all differ, and are counted on from 1.
 */
PfJoint *pf_joint_new(const PfResultColumn *const *parts, size_t n_parts, bool renumbers);

void pf_joint_free(PfJoint *joint);

/** Whether @part has all the joint's positions, in its order. */
bool pf_joint_equals_part(const PfJoint *joint, size_t part);
