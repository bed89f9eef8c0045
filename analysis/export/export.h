/* `playfarm export`: a result as a tidy table. */
#pragma once

#include "analysis/export/rows.h"
#include "analysis/matrix/view.h"

/** Ends the name of a column of ones, which stands beside intervals that are approximate. */
#define PF_EXPORT_APPROXIMATE "_ci95_approximate"

typedef struct {
    const char *path;
    FILE *out; /* Takes the table if there is no path. */
    PfRowsFormat format;
} PfExportTarget;

/**
 * Writes a row for each cell, and for each position along the measures' own dimensions. @measures
 * is NULL-terminated, and each may list several with commas; NULL stands for the scalars.
 */
bool pf_export_cells(const PfResult *result, char *const *measures, char *const *where,
                     PfExportTarget target, GError **error);

/** Writes the matrix that `plot` would draw if @request names a side, and else the cells. */
bool pf_export_table(const PfResult *result, const PfViewRequest *request, char *const *measures,
                     PfExportTarget target, GError **error);

/** Writes an .xlsx workbook of three sheets: the coloured matrix, that table, and the job. */
bool pf_export_workbook(const PfResult *result, const PfViewRequest *request, char *const *measures,
                        const char *path, GError **error);
