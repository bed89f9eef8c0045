#include "coordinator/storage/catalog.h"

#include "common/base/message.h"
#include "common/job/job.h"
#include "coordinator/storage/database.h"
#include "coordinator/storage/journal.h"

#include <errno.h>

static const PfDatabaseKind catalog_kind = {
    .kind = "state folder",
    .application_id = 0x50464354, /* "PFCT" */
    .formats =
        (const char *const[]){
            "CREATE TABLE jobs (arrival INTEGER PRIMARY KEY, id INTEGER UNIQUE, status BLOB)",
            NULL},
};

struct PfCatalog {
    char *folder;
    PfDatabase *database;
};

PfCatalog *pf_catalog_open(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0700) != 0) {
        pf_refuse(error, pf_place(folder, 0), "cannot make the state folder: %s",
                  g_strerror(errno));
        return NULL;
    }
    g_autofree char *path = g_build_filename(folder, "jobs.db", NULL);
    g_autoptr(PfDatabase) database = pf_database_open(path, &catalog_kind, error);
    if (database == NULL || !pf_database_run(database, "COMMIT", error))
        return NULL;
    PfCatalog *catalog = g_new(PfCatalog, 1);
    *catalog = (PfCatalog){g_strdup(folder), g_steal_pointer(&database)};
    return catalog;
}

void pf_catalog_free(PfCatalog *catalog)
{
    if (catalog == NULL)
        return;
    pf_database_close(catalog->database);
    g_free(catalog->folder);
    g_free(catalog);
}

char *pf_catalog_journal_path(const PfCatalog *catalog, uint64_t id)
{
    return g_strdup_printf("%s/%s.journal", catalog->folder, pf_job_id_text(id).text);
}

bool pf_catalog_save(PfCatalog *catalog, const PfJobStatus *job, GError **error)
{
    return pf_database_put(
        catalog->database,
        "INSERT INTO jobs (id, status) VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET status = ?2",
        &job->id, 1, job, error);
}

bool pf_catalog_remove(PfCatalog *catalog, uint64_t id, GError **error)
{
    /* The journal goes first, so that this makes room on a disk that is full. */
    g_autofree char *journal = pf_catalog_journal_path(catalog, id);
    pf_journal_delete(journal);
    g_autoptr(sqlite3_stmt) removal =
        pf_database_prepare(catalog->database, "DELETE FROM jobs WHERE id = ?", &id, 1, error);
    return removal != NULL && pf_database_stepped(catalog->database, sqlite3_step(removal), error);
}

bool pf_catalog_list(PfCatalog *catalog, PfStatus *status, GError **error)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(
        catalog->database, "SELECT status FROM jobs ORDER BY arrival", NULL, 0, error);
    if (query == NULL)
        return false;
    int code;
    while ((code = sqlite3_step(query)) == SQLITE_ROW) {
        const void *packed = sqlite3_column_blob(query, 0);
        PfJobStatus *job = pf_message_unpack(&pf_job_status__descriptor, packed,
                                             (size_t)sqlite3_column_bytes(query, 0));
        if (job == NULL)
            return pf_fail(error, "%s: the list of jobs is damaged", catalog->folder);
        PF_APPEND(status, jobs, job);
    }
    return pf_database_stepped(catalog->database, code, error);
}
