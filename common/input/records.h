/* The rows of delimited text, before anything is known about what they mean. */
#pragma once

#include "common/base/error.h"

typedef struct {
    uint32_t line;
    uint32_t first; /* Index of its first field. */
    uint32_t count;
    uint32_t filled; /* Fields that are not empty; never 0. */
} PfRecord;

typedef struct {
    GArray *rows;            /* Of PfRecord. */
    GArray *offsets;         /* Where each field starts in text. */
    GString *text;           /* Trimmed fields, each ended by a NUL. */
    uint32_t unclosed_quote; /* The line of a row whose quote is never closed, or 0. */
} PfRecords;

/** Splits @text at @separator, skips empty rows and Markdown's, and stops once it has @max_rows. */
PfRecords *pf_records_split(const char *text, size_t length, char separator, size_t max_rows);

static inline const PfRecord *pf_records_row(const PfRecords *records, size_t row)
{
    return &g_array_index(records->rows, PfRecord, row);
}

/** Gives "" beyond the end of the row. */
const char *pf_records_field(const PfRecords *records, size_t row, size_t field);

void pf_records_free(PfRecords *records);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfRecords, pf_records_free)
