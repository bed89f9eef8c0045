/* A table on its way out, row by row, as CSV, a JSON list of objects or a worksheet's rows. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

typedef enum { PF_ROWS_CSV, PF_ROWS_JSON, PF_ROWS_XLSX } PfRowsFormat;

typedef struct PfRows PfRows;

/** Starts a table with the columns @names. With a NULL @path, it goes to @out. */
PfRows *pf_rows_new(const char *path, FILE *out, PfRowsFormat format, const GPtrArray *names,
                    GError **error);

/* These fill the next column. @text lasts as long as @rows; in CSV it never becomes a formula. */
void pf_rows_number(PfRows *rows, double number);
void pf_rows_text(PfRows *rows, const char *text);

bool pf_rows_end_row(PfRows *rows, GError **error);

/** Ends the table, and puts the file in its place. */
bool pf_rows_finish(PfRows *rows, GError **error);

void pf_rows_free(PfRows *rows);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRows, pf_rows_free)
