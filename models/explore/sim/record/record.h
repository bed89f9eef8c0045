/* Turns what happens in a run into its measures. */
#pragma once

#include "models/explore/sim/part.h"
#include "models/explore/sim/record/layout.h"

typedef struct {
    const PfLayout *layout;
    double *values;
    PfVector *trail; /* Where she was at each tick, and at the end. */
    size_t trail_capacity;
    uint64_t serial;                  /* Counts this thread's runs. */
    uint64_t *passed_in, *entered_in; /* By square and by block: the last run that was there. */
    uint8_t *told_marks;              /* The mental map, as far as the story has told it. */
    PfVector last_visit;
    double legs;
} PfRecorder;

void pf_record_init(PfRecorder *record, const PfLayout *layout, const PfWorld *world);
void pf_record_clear(PfRecorder *record);
void pf_record_configure(PfPlay *play);
void pf_record_begin(PfPlay *play);

void pf_record_sighting(PfPlay *play, uint32_t entity);
void pf_record_visit(PfPlay *play, uint32_t entity);
void pf_record_damage(PfPlay *play, uint32_t entity, double lost);
void pf_record_healing(PfPlay *play, uint32_t entity, double used, double wasted);
void pf_record_exchange(PfPlay *play, uint32_t resource, double change);
void pf_record_death(PfPlay *play, uint32_t killer);
void pf_record_finish(PfPlay *play);

/** Adds to a grid, where she stands. */
void pf_record_here(const PfPlay *play, uint32_t grid, double amount);

void pf_record_end(PfPlay *play);

static inline double *pf_record_scalar(const PfRecorder *record, PfScalarMeasure measure)
{
    return &record->values[record->layout->scalars + measure];
}
