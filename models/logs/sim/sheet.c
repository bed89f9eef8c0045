#include "models/logs/sim/formats.h"

#include "common/base/number.h"
#include "common/input/sheet.h"
#include "models/level/sim/words.h"
#include "models/logs/sim/clock.h"

#include <math.h>
#include <string.h>

typedef enum { PLAYER, SESSION, MAP, FLOOR, X, Y, Z, HEALTH, TIME, N_FIELDS } Field;

/** Earlier spellings win, so that a column `id` beside `player` is passed over. */
static const char *const SPELLINGS[TIME] = {
    "player playerid agent user userid participant session sessionid run row id",
    "session sessionid run runid attempt trial playthrough episode match round game life",
    "map mapname scene levelname",
    "floor",
    "x posx positionx",
    "y posy positiony",
    "z posz positionz",
    "health hp",
};

/** On a calendar's clock, a longer pause starts a new session. */
static const double LONGEST_PAUSE = 1800, DAY = 86400;

typedef struct {
    const PfSheet *sheet;
    PfLogOptions options;
    int columns[N_FIELDS]; /* -1 for those that are absent. */
    double unit;           /* Of times that are numbers, in seconds; 0 if nothing says. */
    bool is_dated, has_numbers;
} Table;

static int find_column(const Table *table, Field field)
{
    g_auto(GStrv) spellings = g_strsplit(SPELLINGS[field], " ", -1);
    for (char **spelling = spellings; *spelling != NULL; spelling++)
        for (int column = 0; column < (int)pf_sheet_columns(table->sheet); column++)
            if (pf_words_equal(pf_sheet_name(table->sheet, (size_t)column), *spelling) &&
                (field == PLAYER || column != table->columns[PLAYER]))
                return column;
    return -1;
}

/** Of several clocks, `time` wins, then the first that is no `date`. */
static void find_clock(Table *table)
{
    int best = 0;
    for (size_t column = 0; column < pf_sheet_columns(table->sheet); column++) {
        const char *name = pf_sheet_name(table->sheet, column);
        const int merit = pf_words_contain("time t", name)            ? 4
                          : pf_words_contain("date s min days", name) ? 1
                          : pf_words_equal("timestamp", name)         ? 2
                                                                      : 3;
        double unit;
        if (pf_clock_heading(name, &unit) && merit > best) {
            best = merit;
            table->columns[TIME] = (int)column;
            table->unit = table->options.time_unit > 0 ? table->options.time_unit : unit;
        }
    }
}

static bool check_spelling(const Table *table, GError **error)
{
    static const char *const NAMES[N_FIELDS] = {
        [PLAYER] = "player", [SESSION] = "session", [HEALTH] = "health", [TIME] = "time timestamp"};
    for (size_t column = 0; column < pf_sheet_columns(table->sheet); column++) {
        const char *name = pf_sheet_name(table->sheet, column);
        for (Field field = 0; field < N_FIELDS; field++) {
            g_autofree char *meant = pf_words_misspelt(NAMES[field] ?: "", name);
            if (meant != NULL && (table->columns[field] < 0 || field == PLAYER) &&
                !pf_words_contain("played playerx playery playerz", name))
                return pf_refuse(error, pf_sheet_header_place(table->sheet),
                                 "unknown column '%s'; did you mean '%s'? If not, rename it", name,
                                 meant);
        }
    }
    return true;
}

static bool find_columns(Table *table, GError **error)
{
    table->columns[TIME] = -1;
    for (Field field = 0; field < TIME; field++)
        table->columns[field] = find_column(table, field);
    find_clock(table);
    if (!table->options.is_stored && !check_spelling(table, error))
        return false;
    const char *missing = table->columns[TIME] < 0                        ? "time"
                          : table->columns[X] < 0                         ? "x"
                          : MAX(table->columns[Y], table->columns[Z]) < 0 ? "y"
                                                                          : NULL;
    return missing == NULL ||
           pf_refuse(error, pf_sheet_header_place(table->sheet),
                     "there is no column '%s'; a log is PathOS's, or has the header "
                     "player,time,x,y",
                     missing);
}

static const char *text_of(const Table *table, size_t row, Field field)
{
    const int column = table->columns[field];
    return column < 0 ? "" : pf_sheet_text(table->sheet, row, (size_t)column);
}

static bool read_number(const Table *table, size_t row, Field field, double *value, GError **error)
{
    return table->columns[field] < 0 ||
           pf_sheet_number(table->sheet, row, (size_t)table->columns[field], value, error);
}

static bool read_time(Table *table, size_t row, const PfLog *log, double *time, GError **error)
{
    const char *text = text_of(table, row, TIME);
    if (pf_clock_parse_date(text, time))
        return table->is_dated = true;
    if (pf_clock_parse_time(text, time)) {
        const double last =
            log->entries->len > 0 ? pf_log_entry(log, log->entries->len - 1)->time : 0;
        *time += DAY * fmax(round((last - *time) / DAY), 0); /* Past midnight. */
        return true;
    }
    if (!read_number(table, row, TIME, time, error))
        return false;
    if (row == 0 && pf_clock_unix_unit(*time) > 0) {
        table->unit = table->unit > 0 ? table->unit : pf_clock_unix_unit(*time);
        table->is_dated = true;
    }
    table->has_numbers = true;
    *time *= table->unit > 0 ? table->unit : 1;
    return true;
}

static bool read_row(Table *table, size_t row, PfLog *log, GError **error)
{
    const PfPlace place = pf_sheet_place(table->sheet, row);
    PfLogEntry entry = {.health = NAN, .line = place.line};
    entry.floor = table->columns[FLOOR] < 0 ? NULL : g_intern_string(text_of(table, row, FLOOR));
    const bool has_height = *text_of(table, row, Y) != '\0' || table->columns[Z] < 0;
    if (!read_time(table, row, log, &entry.time, error) ||
        !read_number(table, row, X, &entry.x, error) ||
        (has_height && !read_number(table, row, Y, &entry.y, error)) ||
        !read_number(table, row, Z, &entry.z, error) ||
        (*text_of(table, row, HEALTH) != '\0' &&
         !read_number(table, row, HEALTH, &entry.health, error)))
        return false;
    if (table->columns[PLAYER] >= 0 && *text_of(table, row, PLAYER) == '\0')
        return pf_refuse(error, place, "the player is not named");
    /* Several players in one list would otherwise be read as one who leaps about. */
    if (table->columns[PLAYER] < 0 && log->entries->len > 0 &&
        entry.time < pf_log_entry(log, log->entries->len - 1)->time)
        return pf_refuse(error, place,
                         "time runs backwards; name each row's player in a column 'player'");
    if (!table->options.is_stored && strcmp(text_of(table, row, MAP), text_of(table, 0, MAP)) != 0)
        return pf_refuse(error, place,
                         "this row is of '%s' and the first of '%s'; import one map at a time",
                         text_of(table, row, MAP), text_of(table, 0, MAP));
    g_array_append_val(log->entries, entry);
    return true;
}

/** Names that differ only in how they were typed may be one player or two, so neither is guessed.
 */
static bool check_newcomer(GHashTable *spellings, const char *player, PfPlace place, GError **error)
{
    g_autofree char *normal = g_utf8_normalize(player, -1, G_NORMALIZE_ALL);
    char *folded = g_utf8_casefold(normal ?: "", -1);
    const char *other = g_hash_table_lookup(spellings, folded);
    g_hash_table_insert(spellings, folded, (char *)player);
    if (pf_words_contain("total totals sum average", player))
        return pf_refuse(error, place,
                         "'%s' looks like a summary and not a player; remove this row", player);
    return other == NULL ||
           pf_refuse(error, place, "are '%s' and '%s' one player? Spell them alike, or less alike",
                     other, player);
}

static bool read_rows(Table *table, const PfInput *file, GPtrArray *logs, GError **error)
{
    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) players = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) sessions = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < pf_sheet_rows(table->sheet); row++) {
        const char *player = table->columns[PLAYER] >= 0 ? text_of(table, row, PLAYER) : file->name;
        if (g_hash_table_add(players, (char *)player) &&
            !check_newcomer(spellings, player, pf_sheet_place(table->sheet, row), error))
            return false;
        const char *session = text_of(table, row, SESSION);
        g_autofree char *name = g_strconcat(player, *session ? ", session " : "", session, NULL);
        PfLog *log = g_hash_table_lookup(sessions, name);
        if (log == NULL) {
            log = pf_log_new(name, file->path);
            log->has_z = table->columns[Z] >= 0;
            g_hash_table_insert(sessions, log->player, log);
            g_ptr_array_add(logs, log);
        }
        if (!read_row(table, row, log, error))
            return false;
    }
    return true;
}

static double length_of(const PfLog *log)
{
    double length = 0;
    for (guint i = 1; i < log->entries->len; i++) {
        const PfLogEntry *from = pf_log_entry(log, i - 1), *to = pf_log_entry(log, i);
        length += fabs(to->x - from->x) + fabs(to->y - from->y) + fabs(to->z - from->z);
    }
    return length;
}

/** Sorting shuffled rows shortens a path. Sorting two sessions into one makes it leap about. */
static bool sort_and_check(const Table *table, PfLog *log, GError **error)
{
    uint32_t restart = 0;
    for (guint i = log->entries->len; i-- > 1;)
        if (pf_log_entry(log, i)->time < pf_log_entry(log, i - 1)->time)
            restart = pf_log_entry(log, i)->line;
    const double as_written = length_of(log);
    pf_log_sort(log);
    if (table->options.is_stored)
        return true;
    if (length_of(log) > 1.05 * as_written)
        return pf_refuse(error, pf_place(log->file, restart),
                         "the time of '%s' starts again here; tell sessions apart in a column "
                         "'session'",
                         log->player);
    const char *unit = table->has_numbers && table->unit == 0 ? pf_clock_likelier_unit(log) : NULL;
    return unit == NULL ||
           pf_refuse(error, pf_place(log->file, pf_log_entry(log, 0)->line),
                     "the times of '%s' do not look like seconds; set time_unit to %s, or to s if "
                     "they are",
                     log->player, unit);
}

/** Adds the sessions of @log to @logs. */
static void split_at_pauses(const Table *table, const PfLog *log, GPtrArray *logs)
{
    PfLog *session = NULL;
    for (guint i = 0; i < log->entries->len; i++) {
        const PfLogEntry *entry = pf_log_entry(log, i);
        if (session == NULL || (table->is_dated && table->columns[SESSION] < 0 &&
                                entry->time - entry[-1].time > LONGEST_PAUSE)) {
            session = pf_log_new(log->player, log->file);
            session->has_z = log->has_z;
            g_ptr_array_add(logs, session);
        }
        g_array_append_vals(session->entries, entry, 1);
    }
}

bool pf_read_position_sheet(const PfInput *file, PfLogOptions options, GPtrArray *logs,
                            GError **error)
{
    g_autoptr(PfSheet) sheet = pf_sheet_parse(file->bytes, file->path, error);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(pf_log_free);
    Table table = {.sheet = sheet, .options = options};
    if (sheet == NULL || !find_columns(&table, error) || !read_rows(&table, file, found, error))
        return false;
    if (found->len > 2 && found->len == pf_sheet_rows(sheet) && !options.is_stored)
        return pf_refuse(error, pf_sheet_header_place(sheet),
                         "every row has a player or session of its own; if a column only numbers "
                         "the rows, remove it");
    for (guint i = 0; i < found->len; i++) {
        if (!sort_and_check(&table, found->pdata[i], error))
            return false;
        split_at_pauses(&table, found->pdata[i], logs);
    }
    return true;
}
