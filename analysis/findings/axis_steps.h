/* An axis as steps from less to more. Cases of one budget, level or rating share a step. */
#pragma once

#include "analysis/findings/cell_values.h"

typedef struct {
    const PfCellValues *values;
    size_t axis;
    const char *name;   /* Of what orders it. */
    const double *keys; /* By position. */
    GArray *positions;  /* Of size_t, by rising key. */
    GArray *starts;     /* Of size_t: where each step starts among them, and then their number. */
    size_t n_steps;
} PfAxisSteps;

/** Orders an axis of numbers by them, and cases by the first of @names that varies; else NULL. */
PfAxisSteps *pf_axis_steps_new(const PfCellValues *values, size_t axis, const char *const *names);
void pf_axis_steps_free(PfAxisSteps *steps);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAxisSteps, pf_axis_steps_free)

PfEstimate pf_axis_steps_mean(const PfAxisSteps *steps, size_t line, size_t step);

/** The step's first position. */
static inline size_t pf_axis_steps_position(const PfAxisSteps *steps, size_t step)
{
    return g_array_index(steps->positions, size_t, g_array_index(steps->starts, size_t, step));
}

static inline double pf_axis_steps_key(const PfAxisSteps *steps, size_t step)
{
    return steps->keys[pf_axis_steps_position(steps, step)];
}

/** The cell of @step on @line that is nearest to their mean. */
size_t pf_axis_steps_typical_cell(const PfAxisSteps *steps, size_t line, size_t step);

/** From one step of an axis to another, on one line. */
typedef struct {
    size_t line, from, to;
    PfEstimate before, after;
} PfStep;

static inline double pf_step_rise(const PfStep *step)
{
    return step->after.value - step->before.value;
}

static inline bool pf_step_rises_by(const PfStep *step, double least, size_t n_tried)
{
    return pf_surely_above(
        pf_picked_from(pf_estimate_difference(step->after, step->before), n_tried), least);
}
