/* The sentences that go with a matrix, so that nobody takes an average for a single cell. */
#pragma once

#include "analysis/matrix/matrix.h"

/** The names of the dimensions that are averaged wholly or in part. They are borrowed. */
GPtrArray *pf_remarks_averaged(const PfResultView *view);

/** Says what was averaged, binned or left out; "" if nothing was. */
char *pf_remarks_on_layout(const PfResultView *view);

/** Says how wide the intervals are, for displays that do not draw them; "" if it has none. */
char *pf_remarks_on_intervals(const PfMatrix *matrix);

/** "Bands are 95% intervals.", where @marks is "Bands"; "" if it has none. */
char *pf_remarks_on_drawn_intervals(const PfMatrix *matrix, const char *marks);

/* These say which measures have only approximate intervals; "" if none has. */
char *pf_remarks_on_approximate(const GPtrArray *names);
char *pf_remarks_on_approximate_measures(const PfResult *result, bool only_scalars);

/** "0.45 to 0.52"; "" for NaN. */
char *pf_remarks_on_range(double low, double high);

/**
 * Says that runs failed where there are @marks, such as "Crosses", and gives the range of the means
 * at up to @most_listed of them; "" if none failed.
 */
char *pf_remarks_on_failures(const PfMatrix *matrix, const char *marks, size_t most_listed);

/** "1,200 cells, 76,800 runs (64 each)", from the overall of `runs`. */
char *pf_remarks_on_runs(const PfOverall *runs);
