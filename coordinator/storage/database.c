#include "coordinator/storage/database.h"

bool pf_database_fail(sqlite3 *database, GError **error)
{
    const int cause = sqlite3_system_errno(database);
    const bool from_system = sqlite3_errcode(database) == SQLITE_IOERR && cause != 0;
    return pf_fail(error, "%s: %s", sqlite3_db_filename(database, "main"),
                   from_system ? g_strerror(cause) : sqlite3_errmsg(database));
}

bool pf_database_run(sqlite3 *database, const char *sql, GError **error)
{
    return sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK ||
           pf_database_fail(database, error);
}

sqlite3_stmt *pf_database_prepare(sqlite3 *database, const char *sql, const uint64_t *numbers,
                                  int n_numbers, GError **error)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(database, sql, -1, &statement, NULL) != SQLITE_OK) {
        pf_database_fail(database, error);
        return NULL;
    }
    for (int i = 0; i < n_numbers; i++)
        sqlite3_bind_int64(statement, i + 1, (int64_t)numbers[i]);
    return statement;
}

bool pf_database_stepped(sqlite3_stmt *statement, int code, GError **error)
{
    return code == SQLITE_ROW || code == SQLITE_DONE ||
           pf_database_fail(sqlite3_db_handle(statement), error);
}

static int read_pragma(sqlite3 *database, const char *sql)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(database, sql, NULL, 0, NULL);
    return sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : -1;
}

/* Exclusive locking needs no shared memory, so it also holds on network file systems. */
static bool lock(sqlite3 *database, const char *path, const PfDatabaseKind *kind, GError **error)
{
    sqlite3_busy_timeout(database, 500); /* A process that was just killed may still hold it. */
    const int code = sqlite3_exec(database, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE",
                                  NULL, NULL, NULL);
    if (code == SQLITE_BUSY)
        return pf_fail(error, "%s: another playfarm is using this %s", path, kind->kind);
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT)
        return pf_refuse(error, pf_place(path, 0), "this is a damaged %s, or none; move it away",
                         kind->kind);
    return code == SQLITE_OK || pf_database_fail(database, error);
}

static bool check_or_create(sqlite3 *database, const char *path, const PfDatabaseKind *kind,
                            GError **error)
{
    if (read_pragma(database, "PRAGMA schema_version") == 0) {
        g_autofree char *sql =
            g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                            kind->application_id, kind->format, kind->schema);
        return pf_database_run(database, sql, error);
    }
    if (read_pragma(database, "PRAGMA application_id") != kind->application_id)
        return pf_refuse(error, pf_place(path, 0), "this is no %s; move it away", kind->kind);
    const int format = read_pragma(database, "PRAGMA user_version");
    return format == kind->format ||
           pf_refuse(error, pf_place(path, 0), "this %s is in format %d; upgrade playfarm",
                     kind->kind, format);
}

sqlite3 *pf_database_open(const char *path, const PfDatabaseKind *kind, GError **error)
{
    g_autoptr(sqlite3) database = NULL;
    /* SQLite would take a relative path that starts with "file:" for a URI. */
    g_autofree char *plain = g_strconcat(g_path_is_absolute(path) ? "" : "./", path, NULL);
    if (sqlite3_open_v2(plain, &database,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        NULL) != SQLITE_OK) {
        pf_refuse(error, pf_place(path, 0), "cannot open the %s: %s", kind->kind,
                  g_strerror(sqlite3_system_errno(database)));
        return NULL;
    }
    if (!lock(database, path, kind, error) || !check_or_create(database, path, kind, error))
        return NULL;
    return g_steal_pointer(&database);
}
