#include "common/input/sheet.h"

#include "common/base/number.h"
#include "common/base/suggest.h"
#include "common/input/inputs.h"
#include "common/input/records.h"

enum { LEADING_ROWS = 24, ONE_COLUMN = '\x1F' };

struct PfSheet {
    const char *path;
    PfRecords *records;
    char separator;
    bool is_workbook;
    size_t header;  /* Its row among the records. */
    size_t labels;  /* The field that needs no name, or SIZE_MAX. */
    GArray *fields; /* For each column, its field in a record. */
    bool has_decimal_point, has_decimal_comma;
};

/* "1/4" or "1 1/2". A zero in front, as in "01/04", marks a date. */
static bool parse_fraction(const char *text, double *value)
{
    if (strchr(text, '/') == NULL ||
        !g_regex_match_simple("^-?([1-9]\\d{0,8} )?(0|[1-9]\\d{0,8})/[1-9]\\d{0,8}$", text,
                              G_REGEX_RAW, 0))
        return false;
    const char *digits = text + (*text == '-'), *blank = strchr(digits, ' ');
    *value = g_ascii_strtod(blank ?: digits, NULL) / g_ascii_strtod(strchr(text, '/') + 1, NULL);
    *value =
        (*text == '-' ? -1 : 1) * (*value + (blank != NULL ? g_ascii_strtod(digits, NULL) : 0));
    return true;
}

static bool is_number(const char *text)
{
    double value;
    return pf_number_parse(text, &value) || pf_number_parse_comma(text, &value) ||
           parse_fraction(text, &value);
}

static bool has_number(const PfRecords *records, size_t row)
{
    for (size_t field = 0; field < pf_records_row(records, row)->count; field++)
        if (is_number(pf_records_field(records, row, field)))
            return true;
    return false;
}

/* A title fills fewer cells than the header, and data holds numbers. */
static size_t find_header(const PfRecords *records, size_t first)
{
    const size_t end = MIN(records->rows->len, LEADING_ROWS);
    size_t row = first, header = first;
    for (; row < end && !has_number(records, row); row++)
        if (pf_records_row(records, row)->filled > pf_records_row(records, header)->filled)
            header = row;
    if (row == end || row == first || pf_records_row(records, header)->filled > 1)
        return header;

    /* Only lone words so far: titles, then one column's name or names such as "level,1,2". */
    const bool named =
        pf_records_row(records, row)->filled > 1 && !is_number(pf_records_field(records, row, 0));
    return named ? row : row - 1;
}

/* Counts the leading rows that @separator cuts into as many fields as their header. */
static size_t agreement(const char *text, size_t length, char separator)
{
    g_autoptr(PfRecords) records = pf_records_split(text, length, separator, LEADING_ROWS);
    if (records->rows->len == 0)
        return 0;
    const size_t header = find_header(records, 0);
    const uint32_t width = pf_records_row(records, header)->count;
    size_t rows = 0;
    for (size_t row = header; width > 1 && row < records->rows->len; row++)
        rows += pf_records_row(records, row)->count == width;
    return rows;
}

static char guess_separator(const char *text, size_t length)
{
    char best = ONE_COLUMN;
    size_t most = 0;
    for (const char *separator = "\t;|,"; *separator != '\0'; separator++) {
        const size_t rows = agreement(text, length, *separator);
        if (rows > most) {
            best = *separator;
            most = rows;
        }
    }
    return best;
}

static PfPlace record_place(const PfSheet *sheet, size_t row)
{
    return (PfPlace){sheet->path, pf_records_row(sheet->records, row)->line};
}

static bool is_column(const PfSheet *sheet, size_t field)
{
    return pf_records_field(sheet->records, sheet->header, field)[0] != '\0' ||
           field == sheet->labels;
}

static bool read_names(PfSheet *sheet, GError **error)
{
    const PfRecord *header = pf_records_row(sheet->records, sheet->header);
    if (header->filled > PF_SHEET_MAX_COLUMNS)
        return pf_refuse(error, pf_sheet_header_place(sheet), "more than %d columns",
                         PF_SHEET_MAX_COLUMNS);
    g_autoptr(GHashTable) names = pf_name_table_new();
    for (uint32_t field = 0; field < header->count; field++) {
        const char *name = pf_records_field(sheet->records, sheet->header, field);
        if (!is_column(sheet, field))
            continue;
        if (!g_hash_table_add(names, (char *)name))
            return pf_refuse(error, pf_sheet_header_place(sheet),
                             "two columns are called '%s'; rename or remove one", name);
        g_array_append_val(sheet->fields, field);
    }
    return true;
}

static void note_decimal_mark(PfSheet *sheet, const char *text)
{
    const char *mark = strpbrk(text, ".,");
    if (mark == NULL)
        return;
    bool *seen = *mark == '.' ? &sheet->has_decimal_point : &sheet->has_decimal_comma;
    *seen = *seen || (is_number(text) && !pf_number_is_ambiguous(text, *mark));
}

static bool survey_cells(PfSheet *sheet, GError **error)
{
    const PfRecords *records = sheet->records;
    for (size_t row = sheet->header + 1; row < records->rows->len; row++) {
        for (size_t field = 0; field < pf_records_row(records, row)->count; field++) {
            const char *text = pf_records_field(records, row, field);
            if (text[0] != '\0' && !is_column(sheet, field))
                return pf_refuse(error, record_place(sheet, row),
                                 "'%.40s' is in column %zu, which the header on line %u does not "
                                 "name; name the column, or quote cells that hold a '%c'",
                                 text, field + 1, pf_sheet_header_place(sheet).line,
                                 sheet->separator);
            note_decimal_mark(sheet, text);
        }
    }
    return true;
}

static void find_labels(PfSheet *sheet, size_t first_row)
{
    const PfRecords *records = sheet->records;
    /* The lone name above a matrix of one column looks like a title. */
    if (sheet->header > first_row && has_number(records, sheet->header))
        sheet->header--;
    const size_t row = MIN(sheet->header + 1, records->rows->len - 1);
    sheet->labels = 0;
    while (pf_records_field(records, row, sheet->labels)[0] == '\0')
        sheet->labels++;
}

static PfSheet *parse(GBytes *bytes, const char *path, bool is_matrix, GError **error)
{
    size_t length;
    const char *text = pf_file_text(bytes, path, &length, error);
    if (text == NULL)
        return NULL;

    g_autoptr(PfSheet) sheet = g_new0(PfSheet, 1);
    const bool declared = length > 4 && g_ascii_strncasecmp(text, "sep=", 4) == 0;
    sheet->path = g_intern_string(path);
    sheet->is_workbook = pf_path_is_workbook(path);
    sheet->labels = SIZE_MAX;
    sheet->fields = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    sheet->separator = (char)(declared             ? text[4]
                              : sheet->is_workbook ? ','
                                                   : guess_separator(text, length));
    sheet->records = pf_records_split(text, length, sheet->separator, SIZE_MAX);
    if (sheet->records->unclosed_quote > 0) {
        pf_refuse(error, pf_place(path, sheet->records->unclosed_quote),
                  "a quote opens in this row and is never closed");
        return NULL;
    }
    if (sheet->records->rows->len <= declared) {
        pf_refuse(error, pf_place(path, 0), "the table is empty; it needs a header and rows");
        return NULL;
    }
    sheet->header = find_header(sheet->records, declared);
    if (is_matrix)
        find_labels(sheet, declared);
    return read_names(sheet, error) && survey_cells(sheet, error) ? g_steal_pointer(&sheet) : NULL;
}

PfSheet *pf_sheet_parse(GBytes *bytes, const char *path, GError **error)
{
    return parse(bytes, path, false, error);
}

PfSheet *pf_sheet_parse_matrix(GBytes *bytes, const char *path, GError **error)
{
    return parse(bytes, path, true, error);
}

size_t pf_sheet_columns(const PfSheet *sheet)
{
    return sheet->fields->len;
}

const char *pf_sheet_name(const PfSheet *sheet, size_t column)
{
    return pf_records_field(sheet->records, sheet->header,
                            g_array_index(sheet->fields, uint32_t, column));
}

PfPlace pf_sheet_header_place(const PfSheet *sheet)
{
    return record_place(sheet, sheet->header);
}

size_t pf_sheet_rows(const PfSheet *sheet)
{
    return sheet->records->rows->len - sheet->header - 1;
}

PfPlace pf_sheet_place(const PfSheet *sheet, size_t row)
{
    return record_place(sheet, sheet->header + 1 + row);
}

PfPlace pf_workbook_place(const char *path, uint32_t line, uint32_t field)
{
    char letters[8] = "", *first = letters + sizeof letters - 1;
    for (field++; field > 0; field = (field - 1) / 26)
        *--first = (char)('A' + (field - 1) % 26);
    g_autofree char *cell = g_strdup_printf("%s, cell %s%u", path, first, line);
    return pf_place(cell, 0);
}

PfPlace pf_sheet_cell_place(const PfSheet *sheet, size_t row, size_t column)
{
    const PfPlace place = pf_sheet_place(sheet, row);
    return sheet->is_workbook ? pf_workbook_place(place.file, place.line,
                                                  g_array_index(sheet->fields, uint32_t, column))
                              : place;
}

const char *pf_sheet_text(const PfSheet *sheet, size_t row, size_t column)
{
    const char *text = pf_records_field(sheet->records, sheet->header + 1 + row,
                                        g_array_index(sheet->fields, uint32_t, column));
    return text + (text[0] == '\'' && strspn(text + strspn(text, "'"), "=+-@") > 0);
}

/* Semicolons come from the countries that write a thousand as 1.000. */
static bool is_unclear(const PfSheet *sheet, const char *text)
{
    const bool point = sheet->has_decimal_point, comma = sheet->has_decimal_comma;
    if (strnlen(text, sizeof "1,000") < strlen("1,000"))
        return false;
    if (pf_number_is_ambiguous(text, ','))
        return point || !comma;
    return pf_number_is_ambiguous(text, '.') && (comma || (!point && sheet->separator == ';'));
}

bool pf_sheet_number(const PfSheet *sheet, size_t row, size_t column, double *value, GError **error)
{
    const char *text = pf_sheet_text(sheet, row, column);
    if (is_unclear(sheet, text))
        return pf_refuse(error, pf_sheet_cell_place(sheet, row, column),
                         "column '%s': the mark in '%s' could mean decimals or thousands; remove "
                         "thousands separators, or add a fourth decimal",
                         pf_sheet_name(sheet, column), text);
    if (pf_number_parse(text, value) || pf_number_parse_comma(text, value) ||
        parse_fraction(text, value))
        return true;
    return pf_refuse(
        error, pf_sheet_cell_place(sheet, row, column),
        "column '%s' needs a plain number, not '%.60s'%s", pf_sheet_name(sheet, column), text,
        g_pattern_match_simple("*-*-*T00:00:00*", text)
            ? "; the spreadsheet took this for a date, so format the cell as text and type it again"
            : "");
}

bool pf_sheet_check_no_totals(const PfSheet *sheet, size_t column, GError **error)
{
    static const char *const words[] = {"total", "totals", "grand total", "sum",
                                        "summe", "gesamt", NULL};
    const size_t rows = pf_sheet_rows(sheet);
    const char *last = rows > 1 ? pf_sheet_text(sheet, rows - 1, column) : "";
    return pf_name_index(last, words) < 0 ||
           pf_refuse(error, pf_sheet_place(sheet, rows - 1),
                     "the last row, '%s', looks like a row of sums; remove or rename it", last);
}

void pf_sheet_free(PfSheet *sheet)
{
    if (sheet == NULL)
        return;
    pf_records_free(sheet->records);
    g_array_unref(sheet->fields);
    g_free(sheet);
}
