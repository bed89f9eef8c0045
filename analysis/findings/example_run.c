#include "analysis/findings/example_run.h"

#include <stdlib.h>
#include <string.h>

/* Enough to meet what happens to one run in twenty, 24 times out of 25. */
enum { MOST_RUNS = 64 };

typedef struct {
    uint32_t run;
    double miss, pace;
} Candidate;

static double value_of(const PfLayout *layout, const double *values, const char *name, size_t index)
{
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (name != NULL && strcmp(field->measure->name, name) == 0 && index < field->size)
            return values[field->slot + index];
    return NAN;
}

static int by_miss_and_pace(const void *first, const void *second)
{
    const Candidate *a = first, *b = second;
    if (a->miss != b->miss)
        return a->miss < b->miss ? -1 : 1;
    if (a->pace != b->pace)
        return a->pace < b->pace ? -1 : 1;
    return a->run < b->run ? -1 : 1;
}

void pf_finding_choose_run(PfFindingsContext *context, PfFinding *finding, const char *pace)
{
    double runs = 0;
    pf_findings_read(context, "runs", "", finding->cell, 1, &runs);
    if (finding->run >= 0 || !(runs >= 1) || context->playback == NULL ||
        pf_playback_seek(context->playback, finding->cell, NULL, &context->error) == NULL)
        return;
    const PfLayout *layout = pf_playback_job(context->playback)->layout;
    const PfExampleRun *example = &finding->example;
    const uint32_t count = (uint32_t)fmin(runs, MOST_RUNS);
    Candidate candidates[MOST_RUNS] = {0};
    for (uint32_t run = 0; run < count; run++) {
        const double *values = pf_playback_run(context->playback, run, NULL, &context->error);
        if (values == NULL)
            return;
        const double value = value_of(layout, values, example->measure, example->index);
        candidates[run] = (Candidate){run, fmin(fabs(value - example->target), INFINITY),
                                      fmax(value_of(layout, values, pace, 0), 0)};
    }
    qsort(candidates, count, sizeof *candidates, by_miss_and_pace);
    uint32_t n_best = 1;
    while (n_best < count && candidates[n_best].miss == candidates[0].miss)
        n_best++;
    finding->run = candidates[n_best / 2].run;
}
