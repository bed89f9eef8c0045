#include "client/workbook/cells.h"

#include "common/input/inputs.h"

typedef struct {
    GPtrArray *cells; /* NULL in an empty row. */
    uint32_t n_own;   /* Cells that no merge filled. */
    bool has_number;
} Row;

struct PfWorksheet {
    GArray *rows;
    GStringChunk *texts;
    size_t n_cells; /* With the empty ones before each row's last. */
};

static void clear_row(void *row)
{
    g_clear_pointer(&((Row *)row)->cells, g_ptr_array_unref);
}

PfWorksheet *pf_worksheet_new(void)
{
    PfWorksheet *sheet = g_new0(PfWorksheet, 1);
    sheet->rows = g_array_new(FALSE, TRUE, sizeof(Row));
    sheet->texts = g_string_chunk_new(1 << 16);
    g_array_set_clear_func(sheet->rows, clear_row);
    return sheet;
}

void pf_worksheet_free(PfWorksheet *sheet)
{
    g_array_unref(sheet->rows);
    g_string_chunk_free(sheet->texts);
    g_free(sheet);
}

static Row *row_at(PfWorksheet *sheet, uint32_t row)
{
    if (row >= sheet->rows->len)
        g_array_set_size(sheet->rows, row + 1);
    return &g_array_index(sheet->rows, Row, row);
}

static bool put(PfWorksheet *sheet, PfCellAddress at, const char *text)
{
    Row *row = row_at(sheet, at.row);
    if (row->cells == NULL)
        row->cells = g_ptr_array_new();
    sheet->n_cells += at.column >= row->cells->len ? at.column + 1 - row->cells->len : 1;
    if (at.column >= row->cells->len)
        g_ptr_array_set_size(row->cells, (int)at.column + 1);
    row->cells->pdata[at.column] = (char *)text;
    return sheet->n_cells <= PF_WORKBOOK_MAX_CELLS;
}

bool pf_worksheet_set(PfWorksheet *sheet, PfCellAddress at, const char *text, bool is_number)
{
    Row *row = row_at(sheet, at.row);
    row->n_own++;
    row->has_number |= is_number;
    return put(sheet, at, g_string_chunk_insert_const(sheet->texts, text));
}

bool pf_worksheet_merge(PfWorksheet *sheet, PfCellAddress first, PfCellAddress last)
{
    Row *top = row_at(sheet, first.row);
    if (top->cells == NULL || first.column >= top->cells->len || !top->cells->pdata[first.column])
        return true;
    const char *text = top->cells->pdata[first.column];
    if (top->n_own == 1 && last.column > first.column) {
        clear_row(top);
        top->n_own = 0;
        return true;
    }
    for (uint32_t y = first.row; y <= last.row && y < sheet->rows->len; y++) {
        const Row *row = row_at(sheet, y);
        const uint32_t end = row->has_number ? last.column : first.column;
        if (++sheet->n_cells > PF_WORKBOOK_MAX_CELLS)
            return false;
        for (uint32_t x = first.column; row->n_own > 0 && x <= end; x++)
            if (!put(sheet, (PfCellAddress){y, x}, text))
                return false;
    }
    return true;
}

static void append_field(GString *csv, const char *text)
{
    const bool needs_quotes = strpbrk(text, ",\"") != NULL;
    g_string_append(csv, needs_quotes ? "\"" : "");
    for (; *text != '\0'; text++) {
        if (*text == '"')
            g_string_append_c(csv, '"');
        g_string_append_c(csv, g_ascii_iscntrl(*text) ? ' ' : *text);
    }
    g_string_append(csv, needs_quotes ? "\"" : "");
}

GBytes *pf_worksheet_csv(const PfWorksheet *sheet)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    for (guint y = 0; y < sheet->rows->len; y++) {
        const GPtrArray *cells = g_array_index(sheet->rows, Row, y).cells;
        for (guint x = 0; cells != NULL && x < cells->len; x++) {
            g_string_append(csv, x > 0 ? "," : "");
            append_field(csv, cells->pdata[x] ?: "");
            if (csv->len > PF_INPUT_MAX_BYTES)
                return NULL;
        }
        g_string_append_c(csv, '\n');
    }
    return g_string_free_to_bytes(g_steal_pointer(&csv));
}
