/* What a model adds to the report. web/assets/report/extensions.js is the page's side of it. */
#pragma once

#include "common/model/scenario.h"
#include "common/result/reader.h"
#include "web/report/report_data.h"

struct PfReport;

#define PF_ALL_CELLS SIZE_MAX

/** Data about one cell, which the page asks for as NAME?cell=N. */
typedef struct {
    const char *name;
    const char *noun;  /* "It holds NOUN for 30 of the 90 cells"; NULL to say nothing. */
    size_t most_cells; /* In a file. */
    bool needs_runs;   /* It plays runs again. */
    bool has_overall;  /* It is also made for PF_ALL_CELLS. */

    /** A file that holds @n_cells of these may want each smaller; a server gives 1. */
    PfReportData *(*make)(const struct PfReport *report, size_t cell, size_t n_cells,
                          GError **error);
} PfReportPart;

/** Any member may be 0. */
typedef struct PfReportViews {
    const char *module;               /* It registers the model's tabs and its replay viewer. */
    const PfReportPart *const *parts; /* NULL-terminated. */

    /** The kind by which the module knows @measure, if it is not for the matrix; else NULL. */
    const char *(*kind_of)(const PfResultMeasure *measure);

    uint32_t surveyed_runs; /* Runs of a cell that are played again, to choose among them. */
    size_t surveyed_cells;  /* In a file. With none, the report offers no replays. */

    /** Adds what the viewer needs beside a run's events. */
    void (*add_to_replay)(PfReportData *replay, const PfScenario *scenario);
} PfReportViews;
