/* Writing an .xlsx workbook: its cells as XML, and the zip archive that holds its sheets. */
#pragma once

#include "common/base/error.h"

#include <stdio.h>

/* Each appends one cell to a row. Text is never taken for a formula. */
void pf_xlsx_append_text(GString *row, const char *text, bool is_bold);

/** One that @is_rounded shows three decimals, and keeps them all. */
void pf_xlsx_append_number(GString *row, double number, bool is_rounded);

/** Refuses what a spreadsheet cannot hold. */
bool pf_xlsx_check_size(size_t n_rows, size_t n_columns, GError **error);

typedef struct PfXlsx PfXlsx;

/** @sheets are the NULL-terminated names of the sheets that will follow. */
PfXlsx *pf_xlsx_new(const char *path, const char *const *sheets, GError **error);

/** Returns the stream for its <row> elements. The first @n_rows and @n_columns stay in view. */
FILE *pf_xlsx_start_sheet(PfXlsx *book, int n_rows, int n_columns, int first_width);

/** @after_rows is XML, such as conditional formatting. */
void pf_xlsx_end_sheet(PfXlsx *book, const char *after_rows);

bool pf_xlsx_finish(PfXlsx *book, GError **error);

void pf_xlsx_free(PfXlsx *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfXlsx, pf_xlsx_free)
