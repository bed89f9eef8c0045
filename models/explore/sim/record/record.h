/* Turns what happens in a run into its measures. */
#pragma once

#include "models/explore/sim/part.h"
#include "models/explore/sim/record/layout.h"

typedef struct {
    const PfExploreLayout *layout;
    double *values;
    PfVector *trail; /* Where she was at each tick, and at the end. */
    size_t trail_capacity;
    uint64_t serial;                  /* Counts this thread's runs. */
    uint64_t *passed_in, *entered_in; /* By square and by block: the last run that was there. */
    uint8_t *told_marks;              /* The mental map, as far as the narration has told it. */
    uint32_t last_visit, stuck_by;    /* Entities, or PF_NO_ENTITY. */
    PfVector last_place;
    double legs, n_legs;
    double leapt; /* The metres of the trail that links account for. */
} PfExploreRecorder;

void pf_record_init(PfExploreRecorder *record, const PfExploreLayout *layout,
                    const PfExploreWorld *world);
void pf_record_clear(PfExploreRecorder *record);
void pf_record_configure(PfExplorePlay *play);
void pf_record_begin(PfExplorePlay *play);

void pf_record_sighting(PfExplorePlay *play, uint32_t entity);
void pf_record_visit(PfExplorePlay *play, uint32_t entity);
void pf_record_damage(PfExplorePlay *play, uint32_t entity, double lost);
void pf_record_healing(PfExplorePlay *play, uint32_t entity, double used, double wasted);
void pf_record_exchange(PfExplorePlay *play, uint32_t resource, double change);
void pf_record_death(PfExplorePlay *play, uint32_t killer);
void pf_record_finish(PfExplorePlay *play);

/** Adds to a grid, where she stands. */
void pf_record_here(const PfExplorePlay *play, uint32_t grid, double amount);

void pf_record_end(PfExplorePlay *play);

static inline double *pf_record_scalar(const PfExploreRecorder *record,
                                       PfExploreScalarMeasure measure)
{
    return &record->values[record->layout->scalars + measure];
}
