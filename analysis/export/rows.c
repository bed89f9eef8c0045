#include "analysis/export/rows.h"

#include "analysis/export/worksheet.h"
#include "analysis/json.h"
#include "common/base/atomic_file.h"

#include <errno.h>
#include <math.h>

enum { BUFFER_BYTES = 1 << 16 };

static const char *const ROW_ENDS[] = {
    [PF_ROWS_CSV] = "\n", [PF_ROWS_JSON] = "}", [PF_ROWS_XLSX] = "</row>\n"};

/** Neighbouring rows mostly repeat their labels, so each column keeps its latest one encoded. */
typedef struct {
    GString *prefix; /* The separator, and in JSON the key. */
    const char *text;
    GString *encoded;
} Column;

struct PfRows {
    PfRowsFormat format;
    PfAtomicFile *file;
    FILE *stream;
    GString *buffer;
    Column *columns;
    size_t n_columns, next_column, n_rows;
};

static bool could_be_formula(const char *text)
{
    double number = 0;
    const char first = text[strspn(text, " ")];
    return first != '\0' && strchr("=+-@\t\r", first) != NULL && !pf_number_parse(text, &number);
}

static void append_csv_text(GString *out, const char *text)
{
    const bool is_quoted = strpbrk(text, ",;\"\t\r\n") != NULL || text[0] == ' ';
    g_string_append(out, is_quoted ? "\"" : "");
    g_string_append(out, could_be_formula(text) ? "'" : "");
    for (; *text != '\0'; text++)
        g_string_append_len(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    g_string_append(out, is_quoted ? "\"" : "");
}

static void append_text(GString *out, PfRowsFormat format, const char *text)
{
    if (format == PF_ROWS_CSV) {
        append_csv_text(out, text);
        return;
    }
    if (format == PF_ROWS_XLSX) {
        pf_xlsx_append_text(out, text, false);
        return;
    }
    json_auto_t *string = pf_json_text(text);
    g_autofree char *encoded = json_dumps(string, JSON_ENCODE_ANY);
    g_string_append(out, encoded);
}

static void start_columns(PfRows *rows, const GPtrArray *names)
{
    rows->n_columns = names->len;
    rows->columns = g_new0(Column, names->len);
    g_string_append(rows->buffer, rows->format == PF_ROWS_XLSX ? "<row>" : "");
    for (guint i = 0; i < names->len; i++) {
        Column *column = &rows->columns[i];
        column->encoded = g_string_new("");
        if (rows->format == PF_ROWS_CSV) {
            column->prefix = g_string_new(i > 0 ? "," : "");
            g_string_append(rows->buffer, column->prefix->str);
            append_text(rows->buffer, rows->format, names->pdata[i]);
        } else if (rows->format == PF_ROWS_XLSX) {
            column->prefix = g_string_new(i > 0 ? "" : "<row>");
            pf_xlsx_append_text(rows->buffer, names->pdata[i], true);
        } else {
            column->prefix = g_string_new(i > 0 ? ", " : "\n{");
            append_text(column->prefix, rows->format, names->pdata[i]);
            g_string_append(column->prefix, ": ");
        }
    }
    g_string_append(rows->buffer, rows->format == PF_ROWS_JSON ? "[" : ROW_ENDS[rows->format]);
}

static bool fail_to_write(const PfRows *rows, GError **error)
{
    return pf_fail(error, "%s: cannot write: %s", rows->file ? rows->file->path : "standard output",
                   g_strerror(errno));
}

/* Every export counts its runs or its cells, before the values. */
static const PfOutputKind table_kind = {
    "an export", .signature = "([^\n]*,)?(runs|cells),|\\[\n\\{([^\n]*, )?\"(runs|cells)\": "};

PfRows *pf_rows_new(const char *path, FILE *out, PfRowsFormat format, const GPtrArray *names,
                    GError **error)
{
    g_autoptr(PfRows) rows = g_new0(PfRows, 1);
    rows->format = format;
    rows->buffer = g_string_sized_new(2 * BUFFER_BYTES);
    start_columns(rows, names);
    rows->file = path != NULL ? pf_atomic_file_new(path, &table_kind, error) : NULL;
    if (path != NULL && rows->file == NULL)
        return NULL;
    rows->stream = path != NULL ? fopen(rows->file->temporary, "we") : out;
    if (rows->stream == NULL) {
        fail_to_write(rows, error);
        return NULL;
    }
    return g_steal_pointer(&rows);
}

/** Starts the next field, and returns where up to @size bytes of it may go. */
static char *start_field(PfRows *rows, size_t size)
{
    const GString *prefix = rows->columns[rows->next_column].prefix;
    GString *buffer = rows->buffer;
    const size_t used = buffer->len;
    if (used + prefix->len + size + 2 > buffer->allocated_len)
        g_string_set_size(buffer, used + prefix->len + size + 2);
    char *out = buffer->str + used;
    if (rows->next_column++ == 0 && rows->n_rows > 0 && rows->format == PF_ROWS_JSON)
        *out++ = ',';
    return mempcpy(out, prefix->str, prefix->len);
}

static void end_field(PfRows *rows, const char *end)
{
    rows->buffer->len = (size_t)(end - rows->buffer->str);
}

void pf_rows_number(PfRows *rows, double number)
{
    char *out = start_field(rows, sizeof(PfNumberText));
    if (rows->format == PF_ROWS_XLSX) {
        end_field(rows, out);
        pf_xlsx_append_number(rows->buffer, number, false);
        return;
    }
    if (isfinite(number))
        out = pf_number_write(out, number);
    else if (rows->format == PF_ROWS_JSON)
        out = mempcpy(out, "null", 4);
    end_field(rows, out);
}

void pf_rows_text(PfRows *rows, const char *text)
{
    Column *column = &rows->columns[rows->next_column];
    if (column->text != text) {
        column->text = text;
        append_text(g_string_truncate(column->encoded, 0), rows->format, text);
    }
    const GString *encoded = column->encoded;
    end_field(rows, mempcpy(start_field(rows, encoded->len), encoded->str, encoded->len));
}

static bool flush_buffer(PfRows *rows, GError **error)
{
    const bool is_written =
        fwrite(rows->buffer->str, 1, rows->buffer->len, rows->stream) == rows->buffer->len;
    g_string_truncate(rows->buffer, 0);
    return (is_written && fflush(rows->stream) == 0) || fail_to_write(rows, error);
}

bool pf_rows_end_row(PfRows *rows, GError **error)
{
    if (rows->format == PF_ROWS_XLSX &&
        !pf_xlsx_check_size(rows->n_rows + 2, rows->n_columns, error))
        return false;
    g_string_append(rows->buffer, ROW_ENDS[rows->format]);
    rows->next_column = 0;
    rows->n_rows++;
    return rows->buffer->len < BUFFER_BYTES || flush_buffer(rows, error);
}

bool pf_rows_finish(PfRows *rows, GError **error)
{
    if (rows->format == PF_ROWS_JSON)
        g_string_append(rows->buffer, "\n]\n");
    return flush_buffer(rows, error) &&
           (rows->file == NULL || pf_atomic_file_commit(rows->file, error));
}

void pf_rows_free(PfRows *rows)
{
    if (rows->file != NULL && rows->stream != NULL)
        fclose(rows->stream);
    pf_atomic_file_free(rows->file);
    for (size_t i = 0; i < rows->n_columns; i++) {
        g_string_free(rows->columns[i].prefix, TRUE);
        g_string_free(rows->columns[i].encoded, TRUE);
    }
    g_free(rows->columns);
    g_string_free(rows->buffer, TRUE);
    g_free(rows);
}
