/* The sheets of an exported workbook. */
#include "analysis/export/export.h"

#include "analysis/export/worksheet.h"
#include "analysis/matrix/remarks.h"
#include "analysis/phrase.h"

enum { HEADING_ROWS = 3, LONGEST_LINE = 8000, WIDEST_COLUMN = 255 };

static const PfViewRoom room = {.most_labels = 10000,
                                .most_numbers = PF_GROUPING_MAX_BINS,
                                .most_alone = PF_GROUPING_MAX_BINS,
                                .most_panels = 36};

typedef struct {
    FILE *out;
    GString *row;
    size_t n_rows;
} Sheet;

static void end_row(Sheet *sheet)
{
    fprintf(sheet->out, "<row>%s</row>\n", sheet->row->str);
    g_string_truncate(sheet->row, 0);
    sheet->n_rows++;
}

static void write_line(Sheet *sheet, const char *text, bool is_bold)
{
    pf_xlsx_append_text(sheet->row, text, is_bold);
    end_row(sheet);
}

static const char *label_of(const PfGrouping *side, size_t group)
{
    return side->column != NULL ? side->labels[group] : "";
}

static void write_header(Sheet *sheet, const PfMatrix *matrix)
{
    const PfGrouping *x = &matrix->view->sides[PF_SIDE_X], *y = &matrix->view->sides[PF_SIDE_Y];
    g_autofree char *corner = g_strconcat(y->column ? y->column->name : "", y->column ? " \\ " : "",
                                          x->column ? x->column->name : "", NULL);
    pf_xlsx_append_text(sheet->row, corner, true);
    for (size_t column = 0; column < matrix->n_columns; column++)
        pf_xlsx_append_text(sheet->row, label_of(x, column), true);
    end_row(sheet);
}

static void write_block(Sheet *sheet, const PfMatrix *matrix, const double *values)
{
    const PfGrouping *sides = matrix->view->sides, *panels = &sides[PF_SIDE_PANELS];
    write_header(sheet, matrix);
    for (size_t panel = 0; panel < matrix->n_panels; panel++) {
        g_autofree char *title =
            panels->column ? g_strjoin(" = ", panels->column->name, label_of(panels, panel), NULL)
                           : NULL;
        if (title != NULL)
            write_line(sheet, title, true);
        for (size_t row = 0; row < matrix->n_rows; row++) {
            pf_xlsx_append_text(sheet->row, label_of(&sides[PF_SIDE_Y], row), true);
            for (size_t column = 0; column < matrix->n_columns; column++)
                pf_xlsx_append_number(sheet->row, *values++, true);
            end_row(sheet);
        }
    }
}

/** A spreadsheet cuts off a label that is wider than its column. */
static int width_for(char *const *labels, size_t count, size_t least)
{
    for (size_t i = 0; labels != NULL && i < count; i++)
        least = MAX(least, pf_phrase_width(labels[i]) * 9 / 8 + 2); /* They are in bold. */
    return (int)MIN(least, WIDEST_COLUMN);
}

static void write_matrix(PfXlsx *book, const PfMatrix *matrix)
{
    g_autoptr(GString) row = g_string_new(NULL);
    g_autofree char *name = pf_quantity_name(&matrix->view->quantity);
    g_autofree char *remarks = pf_remarks_on_layout(matrix->view);
    const PfGrouping *y = &matrix->view->sides[PF_SIDE_Y];
    Sheet sheet = {
        .out = pf_xlsx_start_sheet(book, HEADING_ROWS, 1, width_for(y->labels, y->count, 34)),
        .row = row};
    write_line(&sheet, name, true);
    write_line(&sheet, remarks, false);
    write_block(&sheet, matrix, matrix->means);
    g_autofree char *scale =
        g_strdup_printf("<conditionalFormatting sqref='B%d:XFD%zu'><cfRule type='colorScale' "
                        "priority='1'><colorScale>"
                        "<cfvo type='min'/><cfvo type='max'/><color rgb='FFFFFFE0'/><color "
                        "rgb='FFE8743B'/></colorScale></cfRule></conditionalFormatting>",
                        HEADING_ROWS + 1, sheet.n_rows);
    if (matrix->has_intervals) {
        end_row(&sheet);
        write_line(&sheet,
                   pf_matrix_is_approximate(matrix)
                       ? "Half-widths of the 95% intervals (approximate)"
                       : "Half-widths of the 95% intervals",
                   true);
        write_block(&sheet, matrix, matrix->ci95s);
    }
    pf_xlsx_end_sheet(book, scale);
}

static void write_job(PfXlsx *book, const PfResult *result)
{
    g_autoptr(GString) row = g_string_new(NULL);
    Sheet sheet = {.out = pf_xlsx_start_sheet(book, 0, 0, 100), .row = row};
    g_autofree char *made = g_strdup_printf("# Played by version %s of %s%s", result->model_version,
                                            result->model, result->complete ? "" : ", in part");
    write_line(&sheet, made, true);
    g_auto(GStrv) lines = g_strsplit(result->job, "\n", -1);
    for (char **line = lines; *line != NULL && pf_xlsx_check_size(sheet.n_rows + 1, 1, NULL);
         line++) {
        /* A line too long for a cell goes on in the next ones. */
        for (const char *rest = *line; *rest != '\0';) {
            const char *end = rest + strnlen(rest, LONGEST_LINE);
            end = (*end & 0xC0) == 0x80 ? g_utf8_find_prev_char(rest, end) ?: end : end;
            g_autofree char *piece = g_strndup(rest, (size_t)(end - rest));
            pf_xlsx_append_text(row, piece, false);
            rest = end;
        }
        end_row(&sheet);
    }
    pf_xlsx_end_sheet(book, "");
}

/* What has no matrix, such as each run's value, gets that of the first measure. */
static PfResultView *choose_view(const PfResult *result, PfViewRequest request,
                                 char *const *measures, GError **error)
{
    g_autofree char *first =
        measures != NULL ? g_strndup(measures[0], strcspn(measures[0], ",")) : NULL;
    request.measure = first;
    PfResultView *view = pf_view_new(result, &request, room, NULL);
    request.measure = NULL;
    return view != NULL ? view : pf_view_new(result, &request, room, error);
}

static bool check_size(const PfResultView *view, const PfViewRequest *request, GError **error)
{
    size_t n_cells = request->x == NULL && request->y == NULL && request->panels == NULL;
    for (size_t a = 0; a < view->result->n_axes; a++)
        n_cells *= pf_selection_count(view->selection, view->result->axes[a]);
    const size_t n_rows = view->sides[PF_SIDE_PANELS].count * (view->sides[PF_SIDE_Y].count + 1);
    return pf_xlsx_check_size(MAX(n_cells + 1, 2 * (n_rows + HEADING_ROWS)), 1, error);
}

bool pf_export_workbook(const PfResult *result, const PfViewRequest *request, char *const *measures,
                        const char *path, GError **error)
{
    g_autoptr(PfResultView) view = choose_view(result, *request, measures, error);
    g_autoptr(PfMatrix) matrix =
        view != NULL && check_size(view, request, error) ? pf_matrix_compute(view, error) : NULL;
    g_autoptr(PfXlsx) book =
        matrix != NULL ? pf_xlsx_new(path, (const char *[]){"Matrix", "Table", "Job", NULL}, error)
                       : NULL;
    if (book == NULL)
        return false;
    write_matrix(book, matrix);
    const PfResultColumn *first = result->n_axes > 0 ? result->axes[0] : NULL;
    const int width =
        first != NULL && first->is_text ? width_for((char **)first->labels, first->length, 24) : 24;
    const PfExportTarget table = {.out = pf_xlsx_start_sheet(book, 1, 1, width),
                                  .format = PF_ROWS_XLSX};
    if (!pf_export_table(result, request, measures, table, error))
        return false;
    pf_xlsx_end_sheet(book, "");
    write_job(book, result);
    return pf_xlsx_finish(book, error);
}
