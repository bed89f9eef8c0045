/* An SQLite file that one process holds for itself, with its kind and format in its header. */
#pragma once

#include "common/base/error.h"

#include <sqlite3.h>

typedef struct {
    const char *kind; /* For messages. */
    int application_id;
    int format;
    const char *schema;
} PfDatabaseKind;

/** Creates the file if need be, and leaves a transaction open. Refuses a busy or foreign one. */
sqlite3 *pf_database_open(const char *path, const PfDatabaseKind *kind, GError **error);

/** Reports the last error of @database, and returns false. */
bool pf_database_fail(sqlite3 *database, GError **error);

bool pf_database_run(sqlite3 *database, const char *sql, GError **error);

/** Prepares @sql, and binds @n_numbers integers to its first parameters. NULL on failure. */
sqlite3_stmt *pf_database_prepare(sqlite3 *database, const char *sql, const uint64_t *numbers,
                                  int n_numbers, GError **error);

/** Whether the last step of @statement, which gave @code, went well. */
bool pf_database_stepped(sqlite3_stmt *statement, int code, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
