/* Reads a sheet of an .xlsx workbook as CSV, which is what a job carries and a worker reads. */
#pragma once

#include "common/base/error.h"

/**
 * A PfWorkbookReader. Formulas give the values that were saved with them. A date comes as ISO text,
 * so that a 1/4 or a 5-10 which the spreadsheet took for one cannot pass for a number.
 */
GBytes *pf_workbook_read(GBytes *bytes, const char *path, const char *sheet, GError **error);
