#include "models/arena/tools/findings/bout.h"

double *pf_bout_read(const PfBout *bout, const char *measure, const char *suffix)
{
    double *values = g_new(double, pf_findings_measure(bout->context, measure)->size);
    pf_findings_read(bout->context, measure, suffix, bout->cell, 1, values);
    return values;
}

PfEstimate *pf_bout_estimates(const PfBout *bout, const char *measure)
{
    const size_t count = pf_findings_measure(bout->context, measure)->size;
    g_autofree double *means = pf_bout_read(bout, measure, "");
    g_autofree double *intervals = pf_bout_read(bout, measure, "_ci95");
    PfEstimate *estimates = g_new0(PfEstimate, count);
    for (size_t i = 0; i < count; i++)
        estimates[i] = (PfEstimate){means[i], intervals[i]};
    return estimates;
}
