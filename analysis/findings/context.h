/* One examination of a result: what families of findings read, and how they raise a finding. */
#pragma once

#include "analysis/findings/estimate.h"
#include "analysis/findings/findings.h"
#include "analysis/findings/thresholds.h"
#include "analysis/matrix/streams.h"
#include "client/playback.h"

struct PfFindingsContext {
    const PfResult *result;
    const PfModel *model; /* NULL for a simulator that is not at hand. */
    const PfRoles *roles;
    double thresholds[PF_MAX_THRESHOLDS];
    PfStreams *streams;
    PfPlayback *playback; /* NULL if the result's runs cannot be played again. */
    PfFindings *findings;
    GStringChunk *texts;
    GError *error; /* The first failure. It ends the context, so families need not check for it. */
};

/** Returns NULL if the result has no such measure. */
const PfResultMeasure *pf_findings_measure(const PfFindingsContext *context, const char *name);

/** Like pf_result_read, but gives NAN where that fails. */
void pf_findings_read(PfFindingsContext *context, const char *name, const char *suffix,
                      size_t first_cell, size_t n_cells, double *values);

/** Whether the result has all @measures, separated by blanks. If not, remarks so about @kinds. */
bool pf_findings_can_check(PfFindingsContext *context, const char *kinds, const char *measures);

/** Says what was not checked, which could hide a finding as bad as @worst. Gates then fail. */
void pf_findings_skip(PfFindingsContext *context, PfSeverity worst, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/** Tells the user something that hides no finding, unless that is said already. */
void pf_findings_remark(PfFindingsContext *context, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** Keeps @text until the context ends, and frees the original. */
const char *pf_findings_keep(PfFindingsContext *context, char *text);

/** "player = smart", or for a case its label. It lasts until the context ends. */
const char *pf_findings_position(PfFindingsContext *context, size_t axis, size_t position);

/** Adds a finding about cell 0, for the caller to fill in. @kind is a constant. */
PfFinding *pf_finding_raise(PfFindingsContext *context, const char *kind, PfSeverity severity,
                            double weight, const char *format, ...) G_GNUC_PRINTF(5, 6);

/** Adds to the sentence. */
void pf_finding_say(PfFinding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);

/** @name and @units are constants. An unknown estimate is left out. */
void pf_finding_figure(PfFinding *finding, const char *name, PfEstimate estimate,
                       const char *units);

void pf_finding_entity(PfFinding *finding, const char *name, const char *type, double x, double y);

void pf_finding_affects(PfFinding *finding, const char *who);

/** Whether @a comes before @b, worst first. */
bool pf_finding_is_worse(const PfFinding *a, const PfFinding *b);

void pf_finding_free(void *finding);

/** The number of cells between neighbours along @axis. */
size_t pf_axis_stride(const PfResult *result, size_t axis);
