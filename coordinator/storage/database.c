#include "coordinator/storage/database.h"

#include "common/base/message.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

enum { LONGEST_SQLITE_PATH = 450 };

static bool fail(PfDatabase *database, GError **error)
{
    const int cause = sqlite3_system_errno(database->handle);
    const int code = sqlite3_errcode(database->handle);
    const bool from_system = (code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause != 0;
    return pf_fail(error, "%s: %s", database->path,
                   from_system ? g_strerror(cause) : sqlite3_errmsg(database->handle));
}

bool pf_database_run(PfDatabase *database, const char *sql, GError **error)
{
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           fail(database, error);
}

sqlite3_stmt *pf_database_prepare(PfDatabase *database, const char *sql, const uint64_t *numbers,
                                  int n_numbers, GError **error)
{
    sqlite3_stmt *statement;
    if (sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL) != SQLITE_OK) {
        fail(database, error);
        return NULL;
    }
    for (int i = 0; i < n_numbers; i++)
        sqlite3_bind_int64(statement, i + 1, (int64_t)numbers[i]);
    return statement;
}

bool pf_database_put(PfDatabase *database, const char *sql, const uint64_t *numbers, int n_numbers,
                     const void *message, GError **error)
{
    g_autoptr(GBytes) packed = pf_message_pack(message);
    g_autoptr(sqlite3_stmt) put = pf_database_prepare(database, sql, numbers, n_numbers, error);
    if (put == NULL)
        return false;
    sqlite3_bind_blob64(put, n_numbers + 1, g_bytes_get_data(packed, NULL),
                        g_bytes_get_size(packed), SQLITE_STATIC);
    return pf_database_stepped(database, sqlite3_step(put), error);
}

bool pf_database_stepped(PfDatabase *database, int code, GError **error)
{
    return code == SQLITE_ROW || code == SQLITE_DONE || fail(database, error);
}

static int read_pragma(PfDatabase *database, const char *sql)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(database, sql, NULL, 0, NULL);
    return sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : -1;
}

/* It makes the call that SQLite would, which takes any refusal for a lock that is held. */
static bool has_locks(const char *path)
{
    const int file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0644);
    if (file < 0)
        return true;
    sqlite3_vfs *system = sqlite3_vfs_find("unix");
    int (*control)(int, int, ...) = (int (*)(int, int, ...))system->xGetSystemCall(system, "fcntl");
    const bool answered = control(file, F_GETLK, &(struct flock){.l_type = F_WRLCK}) == 0;
    close(file);
    return answered;
}

/* A link whose text is "HOST PID". Only on that host can anybody tell that it is stale. */
static bool take_lock_file(PfDatabase *database, const PfDatabaseKind *kind, GError **error)
{
    g_autofree char *path = g_strconcat(database->path, ".lock", NULL);
    g_autofree char *host = g_strconcat(g_get_host_name(), " ", NULL);
    g_autofree char *own = g_strdup_printf("%s%d", host, getpid());
    g_autofree char *holder = g_file_read_link(path, NULL);
    if (holder != NULL && g_str_has_prefix(holder, host) &&
        (g_str_equal(holder, own) ||
         (kill((pid_t)g_ascii_strtoll(holder + strlen(host), NULL, 10), 0) != 0 && errno == ESRCH)))
        unlink(path);
    if (symlink(own, path) != 0)
        return pf_fail(error,
                       "%s: this file system has no locks, and the %s cannot be claimed (%s); if "
                       "no playfarm is using it, delete that file",
                       path, kind->kind, holder != NULL ? holder : g_strerror(errno));
    database->lock_file = g_steal_pointer(&path);
    return true;
}

/* SQLite takes paths of up to 512 bytes, so a longer one goes through its folder's descriptor. */
static char *name_for_sqlite(PfDatabase *database)
{
    g_autofree char *whole = g_canonicalize_filename(database->path, NULL);
    if (strlen(whole) <= LONGEST_SQLITE_PATH) /* "./" keeps "file:" from being taken for a URI. */
        return g_strconcat(g_path_is_absolute(database->path) ? "" : "./", database->path, NULL);
    g_autofree char *folder = g_path_get_dirname(database->path);
    database->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return g_strdup_printf("/proc/self/fd/%d%s", database->folder, strrchr(whole, '/'));
}

static int keep_path(G_GNUC_UNUSED sqlite3_vfs *system, const char *path, int size, char *out)
{
    return g_strlcpy(out, path, (size_t)size) < (size_t)size ? SQLITE_OK : SQLITE_CANTOPEN;
}

/* SQLite's own file systems, with locks and without, except that they resolve no links. */
static const char *file_system(bool with_locks)
{
    static sqlite3_vfs systems[2];
    static size_t is_ready;
    if (g_once_init_enter(&is_ready)) {
        for (size_t i = 0; i < G_N_ELEMENTS(systems); i++) {
            systems[i] = *sqlite3_vfs_find(i == 1 ? "unix" : "unix-none");
            systems[i].zName = i == 1 ? "playfarm" : "playfarm-unlocked";
            systems[i].xFullPathname = keep_path;
            sqlite3_vfs_register(&systems[i], false);
        }
        g_once_init_leave(&is_ready, 1);
    }
    return systems[with_locks].zName;
}

/* Exclusive locking needs no shared memory, so it also holds on network file systems. */
static bool lock(PfDatabase *database, const PfDatabaseKind *kind, GError **error)
{
    sqlite3_busy_timeout(database->handle, 500); /* A process that was just killed may hold it. */
    const int code = sqlite3_exec(
        database->handle, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE", NULL, NULL, NULL);
    if (code == SQLITE_BUSY)
        return pf_fail(error, "%s: another playfarm is using this %s", database->path, kind->kind);
    if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT)
        return pf_refuse(error, pf_place(database->path, 0),
                         "this is a damaged %s, or none; move it away", kind->kind);
    return code == SQLITE_OK || fail(database, error);
}

static bool update_format(PfDatabase *database, const PfDatabaseKind *kind, GError **error)
{
    const PfPlace place = pf_place(database->path, 0);
    const bool is_new = read_pragma(database, "PRAGMA schema_version") == 0;
    if (!is_new && read_pragma(database, "PRAGMA application_id") != kind->application_id)
        return pf_refuse(error, place, "this is no %s; move it away", kind->kind);
    const unsigned newest = g_strv_length((char **)kind->formats);
    unsigned format = is_new ? 0 : (unsigned)read_pragma(database, "PRAGMA user_version");
    if (format > newest)
        return pf_refuse(error, place, "this %s is in format %u; upgrade playfarm", kind->kind,
                         format);
    for (; format < newest; format++) {
        g_autofree char *sql =
            g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %u; %s",
                            kind->application_id, format + 1, kind->formats[format]);
        if (!pf_database_run(database, sql, error))
            return false;
    }
    return true;
}

PfDatabase *pf_database_open(const char *path, const PfDatabaseKind *kind, GError **error)
{
    g_autoptr(PfDatabase) database = g_new(PfDatabase, 1);
    *database = (PfDatabase){.path = g_strdup(path), .folder = -1};
    const bool with_locks = has_locks(path);
    if (!with_locks && !take_lock_file(database, kind, error))
        return NULL;
    g_autofree char *name = name_for_sqlite(database);
    if (sqlite3_open_v2(name, &database->handle,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX,
                        file_system(with_locks)) != SQLITE_OK) {
        pf_refuse(error, pf_place(path, 0), "cannot open the %s: %s", kind->kind,
                  g_strerror(sqlite3_system_errno(database->handle)));
        return NULL;
    }
    if (!lock(database, kind, error) || !update_format(database, kind, error))
        return NULL;
    return g_steal_pointer(&database);
}

void pf_database_close(PfDatabase *database)
{
    if (database == NULL)
        return;
    sqlite3_close(database->handle);
    if (database->lock_file != NULL)
        unlink(database->lock_file);
    if (database->folder >= 0)
        close(database->folder);
    g_free(database->lock_file);
    g_free(database->path);
    g_free(database);
}
