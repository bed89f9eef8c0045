/* A worksheet's cells, on their way to being a CSV table. */
#pragma once

#include "common/base/error.h"

enum {
    PF_WORKBOOK_MAX_ROWS = 1 << 20,
    PF_WORKBOOK_MAX_COLUMNS = 1 << 14,
    PF_WORKBOOK_MAX_CELLS = 10000000
};

/** Both count from 0. */
typedef struct {
    uint32_t row, column;
} PfCellAddress;

typedef struct PfWorksheet PfWorksheet;

PfWorksheet *pf_worksheet_new(void);
void pf_worksheet_free(PfWorksheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfWorksheet, pf_worksheet_free)

/* These return false once the sheet is over its limits. */
bool pf_worksheet_set(PfWorksheet *sheet, PfCellAddress at, const char *text, bool is_number);

/**
 * Call it after all cells are set. A merged cell's value counts in each of its rows, and in each of
 * its columns where the row holds numbers. One that is alone in its row is a heading, and goes.
 */
bool pf_worksheet_merge(PfWorksheet *sheet, PfCellAddress first, PfCellAddress last);

/** With commas, and each row on the line of its number. NULL if it would pass the size of a file.
 */
GBytes *pf_worksheet_csv(const PfWorksheet *sheet);
