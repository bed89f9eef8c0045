/*
 * `playfarm report`. The page starts with an overview, and asks for the rest in parts. A file
 * carries the parts that fit; a server makes any of them on demand.
 *
 *   overview.c   what the result is, and its findings
 *   comparison.c what changed since another result
 *   excerpt.c    the cells that a page holds at one time, and their values
 *   runs.c       a cell's telling runs, and replays
 *   views.h      what a model adds
 *   notes.c      a served page's notes
 *   report_data.c  how a part is packed
 *   file.c       chooses the parts for a file
 *   serve.c      the routes
 */
#pragma once

#include "analysis/findings/findings.h"

typedef struct PfReport PfReport;

typedef struct {
    const PfResult *result;
    const PfResult *compared; /* May be NULL. */
    PfFindingsRequest findings;
    const struct PfReportViews *views; /* May be NULL. */
} PfReportRequest;

/** Borrows everything in @request. */
PfReport *pf_report_new(const PfReportRequest *request, GError **error);

void pf_report_free(PfReport *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfReport, pf_report_free)

/** The path of @result, with @ending in place of ".h5". */
char *pf_report_beside(const char *result, const char *ending);

bool pf_report_write(PfReport *report, const char *path, GError **error);

/** Prints its address to @out, and serves until the process is asked to stop. */
bool pf_report_serve(PfReport *report, FILE *out, GError **error);
