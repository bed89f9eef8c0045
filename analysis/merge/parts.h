/* The results to be merged, checked to belong together, with their dimensions joined. */
#pragma once

#include "analysis/merge/joint.h"
#include "common/model/model.h"

enum { PF_MERGE_MAX_PARTS = 500 };

typedef struct {
    PfResult *results[PF_MERGE_MAX_PARTS];
    PfNode *jobs[PF_MERGE_MAX_PARTS];
    size_t count;
    const PfModel *const *models;
    PfInputs *inputs;  /* Of all parts. */
    GPtrArray *joints; /* Of PfJoint, in the order of the first part's dimensions: axes first. */
} PfParts;

PfParts *pf_parts_open(char *const *paths, const PfModel *const *models, GError **error);

void pf_parts_free(PfParts *parts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfParts, pf_parts_free)

/** Finds the joint of a dimension of any part. */
const PfJoint *pf_parts_joint(const PfParts *parts, const PfResultColumn *dimension);

/** How the job of @part wrote an axis. */
const PfNode *pf_parts_axis_node(const PfParts *parts, size_t part, size_t axis);

/** The runs after which a cell of @part is surely done; infinite if its job does not say. */
double pf_parts_most_runs(const PfParts *parts, size_t part);

/** The descriptors of all parts along the joints, as PfResultColumn. They borrow their text. */
GPtrArray *pf_parts_descriptors(const PfParts *parts, GError **error);

/** The YAML of a job that has all the parts' cells, in the joints' order. */
char *pf_parts_job(const PfParts *parts, GError **error);
