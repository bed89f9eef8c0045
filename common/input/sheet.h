/*
 * A CSV file as a spreadsheet saves it: with commas, semicolons, tabs or bars, a decimal point or
 * comma, a `sep=` line, a title above the header, and empty rows and columns. A sheet of a
 * workbook arrives here as CSV too (see pf_file_read).
 */
#pragma once

#include "common/base/error.h"

enum { PF_SHEET_MAX_COLUMNS = 4096 };

typedef struct PfSheet PfSheet;

/** Refuses duplicate column names, and cells under no name. @path is for messages. */
PfSheet *pf_sheet_parse(GBytes *bytes, const char *path, GError **error);

/** Likewise, for a table whose first column labels the rows and may have no name itself. */
PfSheet *pf_sheet_parse_matrix(GBytes *bytes, const char *path, GError **error);

size_t pf_sheet_columns(const PfSheet *sheet);
const char *pf_sheet_name(const PfSheet *sheet, size_t column);
PfPlace pf_sheet_header_place(const PfSheet *sheet);

/** Rows are counted from 0, below the header and without the empty ones. */
size_t pf_sheet_rows(const PfSheet *sheet);
PfPlace pf_sheet_place(const PfSheet *sheet, size_t row);

/** For messages only. In a workbook it names the cell: "game.xlsx#Monsters, cell C5". */
PfPlace pf_sheet_cell_place(const PfSheet *sheet, size_t row, size_t column);

/** Likewise, for a @line from 1 and a @field from 0. */
PfPlace pf_workbook_place(const char *path, uint32_t line, uint32_t field);

/** Trimmed, and without the apostrophe that keeps "+1 sword" from being a formula. "" if empty. */
const char *pf_sheet_text(const PfSheet *sheet, size_t row, size_t column);

/** Reads "1/4" too. Refuses "1,250" unless the rest of the file shows which number that is. */
bool pf_sheet_number(const PfSheet *sheet, size_t row, size_t column, double *value,
                     GError **error);

/** Refuses a last row that @column calls a total. Sums would otherwise pass for one more row. */
bool pf_sheet_check_no_totals(const PfSheet *sheet, size_t column, GError **error);

void pf_sheet_free(PfSheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSheet, pf_sheet_free)
