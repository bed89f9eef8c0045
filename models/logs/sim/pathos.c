#include "models/logs/sim/formats.h"

#include "common/base/number.h"

#include <math.h>
#include <string.h>

enum { MAX_FIELDS = 20, MAX_TITLE_FIELDS = 4 };

typedef struct {
    char *fields[MAX_FIELDS];
    size_t count;
    bool has_gap; /* An empty field lay between two others. */
    PfPlace place;
} Record;

char pf_pathos_log_separator(const char *text)
{
    g_autofree char *head = g_strndup(text, 4096);
    g_autoptr(GRegex) start =
        g_regex_new("(?:^|[\\r\\n])[,;\\t| ]*\"?(?:HEADER\"? *([,;\\t|]) *\"?(?:SAMPLE|HEURISTICS)|"
                    "POSITION\"? *([,;\\t|]) *\"?[0-9])",
                    G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int at;
    if (!g_regex_match(start, head, 0, &match))
        return 0;
    g_match_info_fetch_pos(match, g_match_info_get_match_count(match) - 1, &at, NULL);
    return head[at];
}

/** Drops empty fields, as PathOS does. It never quotes, but spreadsheets may. */
static void split(Record *record, char *line, char separator)
{
    record->count = 0;
    record->has_gap = false;
    bool follows_gap = false;
    while (line != NULL && record->count < MAX_FIELDS) {
        line += strspn(line, " ");
        char *closing = *line == '"' ? strchr(line + 1, '"') : NULL;
        char *end = strchr(closing ?: line, separator);
        if (closing != NULL)
            *line = *closing = ' ';
        if (end != NULL)
            *end++ = '\0';
        const bool is_empty = *g_strstrip(line) == '\0';
        record->has_gap |= follows_gap && !is_empty;
        follows_gap = is_empty && record->count > 0;
        if (!is_empty)
            record->fields[record->count++] = line;
        line = end;
    }
}

static bool read_number(const Record *record, size_t index, double *value, GError **error)
{
    const char *text = record->fields[index];
    return pf_number_parse(text, value) || pf_number_parse_comma(text, value) ||
           pf_refuse(error, record->place, "'%s' is not a number", text);
}

/**
 *   POSITION,time,x,y,z,three angles[,health]
 *   INTERACTION,time,name,x,y,z[,health]
 */
static bool read_entry(const Record *record, bool is_visit, PfLog *log, GError **error)
{
    const size_t in_v1 = is_visit ? 6 : 8, x = is_visit ? 3 : 2;
    if (record->count != in_v1 && record->count != in_v1 + 1)
        return pf_refuse(error, record->place, "%s has %zu fields here, but needs %zu or %zu%s",
                         record->fields[0], record->count, in_v1, in_v1 + 1,
                         record->count > in_v1 ? "; was it written with decimal commas?" : "");
    /* Less one value, a row of v2 would pass for one of v1. */
    if (record->has_gap && record->count == in_v1)
        return pf_refuse(error, record->place, "a field of this %s is empty", record->fields[0]);
    PfLogEntry entry = {.health = NAN, .line = record->place.line};
    if (is_visit)
        entry.entity = g_intern_string(record->fields[2]);
    if (!read_number(record, 1, &entry.time, error) || !read_number(record, x, &entry.x, error) ||
        !read_number(record, x + 2, &entry.z, error) ||
        !read_number(record, x + 1, &entry.y, error) ||
        (record->count > in_v1 && !read_number(record, in_v1, &entry.health, error)))
        return false;
    g_array_append_val(log->entries, entry);
    return true;
}

static bool is_kind(const Record *record, const char *kind)
{
    return record->count > 0 && g_ascii_strcasecmp(record->fields[0], kind) == 0;
}

bool pf_read_pathos_log(const PfInput *file, char *text, char separator, GPtrArray *logs,
                        GError **error)
{
    PfLog *log = pf_log_new(file->name, file->path);
    log->has_z = log->is_pathos = true;
    g_ptr_array_add(logs, log);
    Record record = {.place = pf_place(file->path, 0)};

    while (*text != '\0') {
        char *line = text;
        text += strcspn(text, "\r\n");
        const size_t ending = *text == '\0' ? 0 : text[0] == '\r' && text[1] == '\n' ? 2 : 1;
        *text = '\0';
        text += ending;
        record.place.line++;
        split(&record, line, separator);

        const bool is_visit = is_kind(&record, "INTERACTION");
        if (is_kind(&record, "HEADER") && log->entries->len > 0)
            return pf_refuse(error, record.place,
                             "a second log starts here; give each its own file");
        if (is_visit || is_kind(&record, "POSITION")) {
            if (!read_entry(&record, is_visit, log, error))
                return false;
        } else if (record.count > (log->entries->len > 0 ? 0 : MAX_TITLE_FIELDS) &&
                   !is_kind(&record, "HEADER")) {
            return pf_refuse(error, record.place, "'%s' is not HEADER, POSITION or INTERACTION",
                             record.fields[0]);
        }
    }
    return true;
}
