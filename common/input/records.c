#include "common/input/records.h"

#include <csv.h>

#define NO_BREAK_SPACE "\xC2\xA0"
#define MINUS_SIGN "\xE2\x88\x92"

typedef struct {
    PfRecords *records;
    PfRecord row;
    uint32_t line;
} Splitter;

static size_t space_at(const char *text, const char *end)
{
    if (end - text >= 2 && memcmp(text, NO_BREAK_SPACE, 2) == 0)
        return 2;
    return text < end && g_ascii_isspace(*text);
}

static void add_field(void *field, size_t length, void *data)
{
    Splitter *splitter = data;
    const char *start = length > 0 ? field : "", *end = start + length;
    while (space_at(start, end) > 0)
        start += space_at(start, end);
    while (end > start && space_at(end - 1, end) == 1)
        end--;
    while (end - start >= 2 && space_at(end - 2, end) == 2)
        end -= 2;

    GString *text = splitter->records->text;
    const uint32_t offset = (uint32_t)text->len;
    g_array_append_val(splitter->records->offsets, offset);
    if (end - start > 3 && memcmp(start, MINUS_SIGN, 3) == 0 && g_ascii_isdigit(start[3])) {
        g_string_append_c(text, '-');
        start += 3;
    }
    g_string_append_c(g_string_append_len(text, start, end - start), '\0');
    splitter->row.count++;
    splitter->row.filled += end > start;
}

/* A Markdown fence, or the rule below a table's header. */
static bool is_decoration(const PfRecords *records, const PfRecord *row)
{
    const char *field = records->text->str + g_array_index(records->offsets, uint32_t, row->first);
    if (row->filled == 1 && g_str_has_prefix(field, "```"))
        return true;
    for (uint32_t i = 0; i < row->count; i++, field += strlen(field) + 1)
        if (*field != '\0' && (field[strspn(field, ":-")] != '\0' || field[1] == '\0'))
            return false;
    return true;
}

static void end_row(int terminator, void *data)
{
    Splitter *splitter = data;
    (void)terminator;
    if (splitter->row.filled > 0 && !is_decoration(splitter->records, &splitter->row))
        g_array_append_val(splitter->records->rows, splitter->row);
    splitter->row = (PfRecord){splitter->line + 1, splitter->records->offsets->len, 0, 0};
}

static int is_blank(unsigned char letter)
{
    return letter == ' ';
}

/* Includes the line's ending: LF, CRLF or CR. */
static size_t line_length(const char *text, const char *end)
{
    const char *next = text;
    while (next < end && *next != '\n' && *next != '\r')
        next++;
    next += end - next >= 2 && next[0] == '\r' && next[1] == '\n';
    return (size_t)(next - text) + (next < end);
}

PfRecords *pf_records_split(const char *text, size_t length, char separator, size_t max_rows)
{
    PfRecords *records = g_new0(PfRecords, 1);
    records->rows = g_array_new(FALSE, FALSE, sizeof(PfRecord));
    records->offsets = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    records->text = g_string_new(NULL);

    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_blank);
    csv_set_blk_size(&parser, 1 << 16);
    Splitter splitter = {.records = records, .row.line = 1, .line = 1};
    for (const char *end = text + length; text < end && records->rows->len < max_rows;) {
        const size_t size = line_length(text, end);
        csv_parse(&parser, text, size, add_field, end_row, &splitter);
        text += size;
        splitter.line++;
    }
    csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser, add_field, end_row, &splitter) != 0)
        records->unclosed_quote = splitter.row.line;
    csv_free(&parser);
    return records;
}

const char *pf_records_field(const PfRecords *records, size_t row, size_t field)
{
    const PfRecord *record = pf_records_row(records, row);
    if (field >= record->count)
        return "";
    return records->text->str + g_array_index(records->offsets, uint32_t, record->first + field);
}

void pf_records_free(PfRecords *records)
{
    if (records == NULL)
        return;
    g_array_unref(records->rows);
    g_array_unref(records->offsets);
    g_string_free(records->text, TRUE);
    g_free(records);
}
