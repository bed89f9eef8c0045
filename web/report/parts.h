/* The parts of a report. web/assets/report/parts.js says what each holds. */
#pragma once

#include "analysis/compare/diff.h"
#include "analysis/matrix/streams.h"
#include "client/playback.h"
#include "web/report/report.h"
#include "web/report/report_data.h"
#include "web/report/views.h"

struct PfReport {
    const PfResult *result, *compared;
    PfAlignment *alignment; /* From the result's cells to those of the compared one. */
    PfDiff *diff;
    PfStreams *streams;
    const PfModel *model; /* NULL for a simulator that is not at hand. */
    const PfReportViews *views;
    PfPlayback *playback; /* NULL if runs cannot be replayed. */
    json_t *overview;
};

enum { PF_EXCERPT_MAX_CELLS = 200000, PF_EXCERPT_MAX_VALUES = 4000000 };

/** Some positions of each axis, evenly spread, whose product a page can hold. */
typedef struct {
    size_t first[PF_RESULT_MAX_RANK], span[PF_RESULT_MAX_RANK], count[PF_RESULT_MAX_RANK];
    size_t n_cells;
} PfExcerpt;

/** @window narrows the axes to positions "FIRST-LAST,FIRST-LAST,..."; NULL is all of them. */
bool pf_excerpt_choose(const PfResult *result, const char *window, PfExcerpt *excerpt,
                       GError **error);

/** Where the excerpt's @index-th cell lies in the result. */
PfCellWalk pf_excerpt_cell(const PfResult *result, const PfExcerpt *excerpt, size_t index);

/** The values of a loaded @column in @mask, which may be NULL, and the rows that they make. */
json_t *pf_report_column(const PfResultColumn *column, const bool *mask);

/** Whether the compared result has @measure too, with the same dimensions. */
bool pf_report_can_compare(const PfReport *report, const PfResultMeasure *measure);

/** The compared result's cell for @cell, or PF_UNMATCHED. */
size_t pf_report_partner(const PfReport *report, size_t cell);

/** Lines the results up, and adds "changes" to the overview. */
bool pf_report_compare(PfReport *report, const PfReportRequest *request, GError **error);

/** Sets "changeCi95" to `diff`'s intervals in the excerpt's cells, if it could pair their runs. */
bool pf_report_add_paired_intervals(PfReportData *data, const PfReport *report,
                                    const PfExcerpt *excerpt, const PfResultMeasure *measure,
                                    GError **error);

/** Sets "findings", "isChecked" and "remarks" of @object. */
bool pf_report_add_findings(json_t *object, const PfResult *result,
                            const PfFindingsRequest *request, GError **error);

PfReportData *pf_part_excerpt(const PfReport *report, const PfExcerpt *excerpt, GError **error);
PfReportData *pf_part_values(const PfReport *report, const PfExcerpt *excerpt,
                             const PfResultMeasure *measure, GError **error);
PfReportData *pf_part_spread(const PfReport *report, const PfExcerpt *excerpt,
                             const PfResultMeasure *measure, GError **error);

PfReportData *pf_part_survey(const PfReport *report, size_t cell, GError **error);
PfReportData *pf_part_replay(const PfReport *report, size_t cell, uint32_t run, GError **error);

/** "scalar" or "vector" for what the matrix shows, and else the kind that the model gives it. */
const char *pf_report_kind_of(const PfReport *report, const PfResultMeasure *measure);

/** The model's part of this @name, if it can be made for this result; else NULL. */
const PfReportPart *pf_report_part(const PfReport *report, const char *name);

/** Moves the playback to @cell, and gives the number of runs that the result has of it. */
const PfScenario *pf_report_seek(const PfReport *report, size_t cell, size_t *n_runs,
                                 GError **error);

GBytes *pf_report_page(const PfReport *report);
