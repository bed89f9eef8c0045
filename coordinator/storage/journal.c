#include "coordinator/storage/journal.h"

#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/net/envelope.h"
#include "coordinator/storage/database.h"

#include <unistd.h>

static const PfDatabaseKind journal_kind = {
    .kind = "journal",
    .application_id = 0x50464A4C, /* "PFJL" */
    .format = 1,
    .schema = "CREATE TABLE pieces (cell INTEGER, first_run INTEGER, n_cells INTEGER,"
              "                     n_runs INTEGER, runs_done INTEGER, sums BLOB,"
              "                     UNIQUE (cell, first_run));"
              "CREATE TABLE job (start INTEGER PRIMARY KEY, chunk BLOB)",
};

struct PfJournal {
    sqlite3 *database;
    sqlite3_stmt *insert;
};

PfJournal *pf_journal_open(const char *path, GError **error)
{
    g_autoptr(PfJournal) journal = g_new0(PfJournal, 1);
    journal->database = pf_database_open(path, &journal_kind, error);
    if (journal->database == NULL)
        return NULL;
    journal->insert = pf_database_prepare(
        journal->database, "INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?)", NULL, 0, error);
    return journal->insert == NULL ? NULL : g_steal_pointer(&journal);
}

void pf_journal_free(PfJournal *journal)
{
    if (journal == NULL)
        return;
    sqlite3_finalize(journal->insert);
    sqlite3_close(journal->database);
    g_free(journal);
}

void pf_journal_delete(const char *path)
{
    g_autofree char *rollback = g_strconcat(path, "-journal", NULL);
    unlink(path);
    unlink(rollback);
}

bool pf_journal_add(PfJournal *journal, PfWork work, uint64_t n_runs, ProtobufCBinaryData sums,
                    GError **error)
{
    const uint64_t numbers[] = {work.cell, work.first_run, work.n_cells, work.n_runs, n_runs};
    for (int i = 0; i < (int)G_N_ELEMENTS(numbers); i++)
        sqlite3_bind_int64(journal->insert, i + 1, (int64_t)numbers[i]);
    sqlite3_bind_blob64(journal->insert, 6, sums.data, sums.len, SQLITE_STATIC);
    const bool added = pf_database_stepped(journal->insert, sqlite3_step(journal->insert), error);
    sqlite3_reset(journal->insert);
    return added;
}

bool pf_journal_commit(PfJournal *journal, GError **error)
{
    return pf_database_run(journal->database, "COMMIT; BEGIN", error);
}

static ProtobufCBinaryData blob_at(sqlite3_stmt *query, int column)
{
    uint8_t *data = (uint8_t *)sqlite3_column_blob(query, column);
    return (ProtobufCBinaryData){(size_t)sqlite3_column_bytes(query, column), data};
}

bool pf_journal_visit(PfJournal *journal, PfWork start, bool with_sums, PfJournalVisitor *visitor,
                      void *data, GError **error)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(
        journal->database,
        "SELECT cell, n_cells, first_run, n_runs, runs_done, iif(?3, sums, NULL) FROM pieces"
        " WHERE (cell, first_run) >= (?1, ?2) ORDER BY cell, first_run",
        (uint64_t[]){start.cell, start.first_run, with_sums}, 3, error);
    if (query == NULL)
        return false;
    GError *failure = NULL;
    int code;
    while ((code = sqlite3_step(query)) == SQLITE_ROW) {
        const PfJournalRow row = {
            {(uint64_t)sqlite3_column_int64(query, 0), (uint32_t)sqlite3_column_int64(query, 1),
             (uint32_t)sqlite3_column_int64(query, 2), (uint32_t)sqlite3_column_int64(query, 3)},
            (uint64_t)sqlite3_column_int64(query, 4),
            blob_at(query, 5)};
        if (!visitor(data, &row, &failure))
            break;
    }
    if (failure == NULL)
        return pf_database_stepped(query, code, error);
    g_propagate_prefixed_error(error, failure,
                               "%s: ", sqlite3_db_filename(journal->database, "main"));
    return false;
}

bool pf_journal_store_job(PfJournal *journal, GBytes *packed, GError **error)
{
    const size_t size = g_bytes_get_size(packed);
    const PfDigest digest = pf_digest(g_bytes_get_data(packed, NULL), size);
    for (uint64_t offset = 0; offset < size; offset += PF_CHUNK_BYTES) {
        PfChunk chunk = pf_chunk_of(packed, offset);
        chunk.digest = pf_digest_field(&digest);
        g_autoptr(GBytes) row = pf_message_pack(&chunk);
        g_autoptr(sqlite3_stmt) insert = pf_database_prepare(
            journal->database, "INSERT INTO job VALUES (?, ?)", &offset, 1, error);
        if (insert == NULL)
            return false;
        sqlite3_bind_blob64(insert, 2, g_bytes_get_data(row, NULL), g_bytes_get_size(row),
                            SQLITE_STATIC);
        if (!pf_database_stepped(insert, sqlite3_step(insert), error))
            return false;
    }
    return true;
}

PfChunk *pf_journal_job_chunk(PfJournal *journal, uint64_t offset, GError **error)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(
        journal->database, "SELECT chunk FROM job WHERE start = ?", &offset, 1, error);
    if (query == NULL || !pf_database_stepped(query, sqlite3_step(query), error))
        return NULL;
    const ProtobufCBinaryData row = blob_at(query, 0);
    PfChunk *chunk = pf_message_unpack(&pf_chunk__descriptor, row.data, row.len);
    if (chunk != NULL && chunk->data.len > 0)
        return chunk;
    pf_message_free(chunk);
    pf_fail(error, "%s: the stored job is missing or damaged",
            sqlite3_db_filename(journal->database, "main"));
    return NULL;
}

GBytes *pf_journal_load_job(PfJournal *journal, GError **error)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    for (;;) {
        pf_automessage PfChunk *chunk = pf_journal_job_chunk(journal, packed->len, error);
        if (chunk == NULL)
            return NULL;
        g_byte_array_append(packed, chunk->data.data, (guint)chunk->data.len);
        if (packed->len < chunk->size)
            continue;
        const PfDigest digest = pf_digest(packed->data, packed->len);
        if (pf_digest_is(&digest, chunk->digest))
            return g_byte_array_free_to_bytes(g_steal_pointer(&packed));
        pf_fail(error, "%s: the stored job is damaged",
                sqlite3_db_filename(journal->database, "main"));
        return NULL;
    }
}
