/* Which datasets a job's measures become. The writer and the check for clashing names share this.
 */
#pragma once

#include "common/job/layout.h"

typedef enum {
    PF_PART_MEAN,
    PF_PART_STD,
    PF_PART_CI95,
    PF_PART_MIN,
    PF_PART_MAX,
    PF_PART_COUNT,
    PF_PART_MIN_RUN,
    PF_PART_MAX_RUN,
    PF_PART_HIST,
    PF_PART_P10,
    PF_PART_P50,
    PF_PART_P90,
    PF_PART_RUNS,
    PF_N_PARTS,
} PfPart;

bool pf_plan_has_part(const PfRecipe *recipe, const PfMeasure *measure, PfPart part);

/** Such as "_ci95". */
const char *pf_part_suffix(PfPart part);

/** Ends the dataset's long name; "" for the mean. */
const char *pf_part_meaning(PfPart part);

/** Every name that the result uses besides those of the axes and what describes their cases. */
GPtrArray *pf_plan_names(const PfRecipe *recipe);

/** A rough size of the file, from how well such values usually compress. */
double pf_plan_bytes(const PfLayout *layout, double runs_per_cell);
