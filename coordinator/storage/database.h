/* An SQLite file that one process holds for itself, with its kind and format in its header. */
#pragma once

#include "common/base/error.h"

#include <sqlite3.h>

typedef struct {
    const char *kind; /* For messages. */
    int application_id;
    const char *const *formats; /* The SQL that makes each from the one before; NULL-terminated. */
} PfDatabaseKind;

typedef struct {
    sqlite3 *handle;
    char *path;
    char *lock_file; /* Only on a file system without locks. */
    int folder;      /* Open only where the path is too long for SQLite. */
} PfDatabase;

/**
 * Creates the file or brings its format up to date, and leaves a transaction open. Refuses a busy
 * or foreign one.
 */
PfDatabase *pf_database_open(const char *path, const PfDatabaseKind *kind, GError **error);
void pf_database_close(PfDatabase *database);

bool pf_database_run(PfDatabase *database, const char *sql, GError **error);

/** Prepares @sql, and binds @n_numbers integers to its first parameters. NULL on failure. */
sqlite3_stmt *pf_database_prepare(PfDatabase *database, const char *sql, const uint64_t *numbers,
                                  int n_numbers, GError **error);

/** Runs @sql, whose parameters are @n_numbers integers and then the packed protobuf @message. */
bool pf_database_put(PfDatabase *database, const char *sql, const uint64_t *numbers, int n_numbers,
                     const void *message, GError **error);

/** Whether the last step, which gave @code, went well. */
bool pf_database_stepped(PfDatabase *database, int code, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDatabase, pf_database_close)
