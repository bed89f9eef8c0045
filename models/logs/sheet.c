#include "models/logs/formats.h"

#include "common/input/sheet.h"
#include "models/level/words.h"

#include <math.h>

typedef enum { PLAYER, TIME, X, Y, Z, HEALTH, N_FIELDS } Field;

/** Earlier spellings win, so that a column `id` beside `player` is passed over. */
static const char *const SPELLINGS[N_FIELDS] = {
    "player playerid agent session sessionid user userid run row id",
    "time t seconds time(s) timestamp",
    "x posx",
    "y posy",
    "z posz",
    "health hp",
};

typedef struct {
    const PfSheet *sheet;
    int columns[N_FIELDS]; /* -1 for those that are absent. */
} Table;

static int find_column(const PfSheet *sheet, Field field)
{
    g_auto(GStrv) spellings = g_strsplit(SPELLINGS[field], " ", -1);
    for (char **spelling = spellings; *spelling != NULL; spelling++)
        for (size_t column = 0; column < pf_sheet_columns(sheet); column++)
            if (pf_words_equal(pf_sheet_name(sheet, column), *spelling))
                return (int)column;
    return -1;
}

static const char *text_of(const Table *table, size_t row, Field field)
{
    const int column = table->columns[field];
    return column < 0 ? "" : pf_sheet_text(table->sheet, row, (size_t)column);
}

static bool read_number(const Table *table, size_t row, Field field, double *value, GError **error)
{
    return pf_sheet_number(table->sheet, row, (size_t)table->columns[field], value, error);
}

static bool read_row(const Table *table, size_t row, PfLog *log, GError **error)
{
    const PfPlace place = pf_sheet_place(table->sheet, row);
    PfLogEntry entry = {.health = NAN, .line = place.line};
    if (!read_number(table, row, TIME, &entry.time, error) ||
        !read_number(table, row, X, &entry.x, error) ||
        !read_number(table, row, log->is_in_engine ? Z : Y, &entry.y, error) ||
        (*text_of(table, row, HEALTH) != '\0' &&
         !read_number(table, row, HEALTH, &entry.health, error)))
        return false;
    if (table->columns[PLAYER] >= 0 && *log->player == '\0')
        return pf_refuse(error, place, "the player is not named");
    /* Several players in one list would otherwise be read as one who leaps about. */
    if (table->columns[PLAYER] < 0 && row > 0 && entry.time < pf_log_entry(log, row - 1)->time)
        return pf_refuse(error, place,
                         "time runs backwards; name each row's player in a column 'player'");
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

bool pf_read_position_sheet(const PfInput *file, GPtrArray *logs, GError **error)
{
    g_autoptr(PfSheet) sheet = pf_sheet_parse(file->bytes, file->path, error);
    if (sheet == NULL)
        return false;
    Table table = {.sheet = sheet};
    for (Field field = 0; field < N_FIELDS; field++)
        table.columns[field] = find_column(sheet, field);
    if (table.columns[TIME] < 0 || table.columns[X] < 0 ||
        MAX(table.columns[Y], table.columns[Z]) < 0)
        return pf_refuse(
            error, pf_sheet_header_place(sheet),
            "there is no column '%s'; a log is PathOS's, or has the header player,time,x,y",
            table.columns[TIME] < 0 ? "time"
            : table.columns[X] < 0  ? "x"
                                    : "y");

    g_autoptr(GHashTable) spellings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) players = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++) {
        const char *player = table.columns[PLAYER] >= 0 ? text_of(&table, row, PLAYER) : file->name;
        PfLog *log = g_hash_table_lookup(players, player);
        if (log == NULL && !check_newcomer(spellings, player, pf_sheet_place(sheet, row), error))
            return false;
        if (log == NULL) {
            log = pf_log_new(player, file->path);
            log->is_in_engine = table.columns[Z] >= 0;
            g_hash_table_insert(players, log->player, log);
            g_ptr_array_add(logs, log);
        }
        if (!read_row(&table, row, log, error))
            return false;
    }
    return true;
}
