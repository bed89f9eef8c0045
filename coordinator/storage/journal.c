#include "coordinator/storage/journal.h"

#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/job/failures.h"
#include "common/net/envelope.h"
#include "coordinator/storage/database.h"

#include <unistd.h>

static const PfDatabaseKind journal_kind = {
    .kind = "journal",
    .application_id = 0x50464A4C, /* "PFJL" */
    .formats =
        (const char *const[]){
            "CREATE TABLE pieces (cell INTEGER, first_run INTEGER, n_cells INTEGER, n_runs INTEGER,"
            "                     runs_done INTEGER, sums BLOB, UNIQUE (cell, first_run));"
            "CREATE TABLE job (start INTEGER PRIMARY KEY, chunk BLOB)",
            "CREATE TABLE kept (cell INTEGER, run INTEGER, failed INTEGER, message BLOB,"
            "                   UNIQUE (cell, run))",
            NULL},
};

struct PfJournal {
    PfDatabase *database;
    sqlite3_stmt *insert, *find_kept;
};

PfJournal *pf_journal_open(const char *path, GError **error)
{
    g_autoptr(PfJournal) journal = g_new0(PfJournal, 1);
    journal->database = pf_database_open(path, &journal_kind, error);
    if (journal->database == NULL)
        return NULL;
    journal->insert = pf_database_prepare(
        journal->database, "INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?)", NULL, 0, error);
    if (journal->insert != NULL)
        journal->find_kept = pf_database_prepare(
            journal->database,
            "SELECT message FROM kept WHERE (cell, run) >= (?, ?) AND (cell, run) < (?, ?)"
            " ORDER BY cell, run",
            NULL, 0, error);
    return journal->find_kept == NULL ? NULL : g_steal_pointer(&journal);
}

void pf_journal_free(PfJournal *journal)
{
    if (journal == NULL)
        return;
    sqlite3_finalize(journal->insert);
    sqlite3_finalize(journal->find_kept);
    pf_database_close(journal->database);
    g_free(journal);
}

void pf_journal_delete(const char *path)
{
    g_autofree char *rollback = g_strconcat(path, "-journal", NULL);
    unlink(path);
    unlink(rollback);
}

static void bind_numbers(sqlite3_stmt *statement, const uint64_t *numbers, int count)
{
    sqlite3_reset(statement);
    for (int i = 0; i < count; i++)
        sqlite3_bind_int64(statement, i + 1, (int64_t)numbers[i]);
}

bool pf_journal_add(PfJournal *journal, const PfPiece *piece, GError **error)
{
    for (size_t i = 0; i < piece->n_kept; i++) {
        const PfKeptRun *kept = piece->kept[i];
        if (!pf_database_put(journal->database, "INSERT OR REPLACE INTO kept VALUES (?, ?, ?, ?)",
                             (uint64_t[]){kept->cell, kept->run, pf_run_has_failed(kept)}, 3, kept,
                             error))
            return false;
    }
    const PfWork work = pf_work_of(piece->span);
    if (pf_work_is_empty(work))
        return true;
    bind_numbers(
        journal->insert,
        (uint64_t[]){work.cell, work.first_run, work.n_cells, work.n_runs, piece->runs_done}, 5);
    sqlite3_bind_blob64(journal->insert, 6, piece->sums.data, piece->sums.len, SQLITE_STATIC);
    return pf_database_stepped(journal->database, sqlite3_step(journal->insert), error);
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

static uint64_t number_at(sqlite3_stmt *query, int column)
{
    return (uint64_t)sqlite3_column_int64(query, column);
}

static bool read_kept(PfJournal *journal, PfWork work, PfPiece *piece, GError **error)
{
    bind_numbers(journal->find_kept,
                 (uint64_t[]){work.cell, work.first_run, work.cell + work.n_cells,
                              work.first_run + work.n_runs},
                 4);
    int code;
    while ((code = sqlite3_step(journal->find_kept)) == SQLITE_ROW) {
        const ProtobufCBinaryData row = blob_at(journal->find_kept, 0);
        PfKeptRun *kept = pf_message_unpack(&pf_kept_run__descriptor, row.data, row.len);
        if (kept == NULL)
            return pf_fail(error, "the journal is damaged");
        PF_APPEND(piece, kept, kept);
    }
    return pf_database_stepped(journal->database, code, error);
}

static bool visit_row(PfJournal *journal, sqlite3_stmt *row, bool whole, PfJournalVisitor *visitor,
                      void *data, GError **error)
{
    const PfWork work = {number_at(row, 0), (uint32_t)number_at(row, 1),
                         (uint32_t)number_at(row, 2), (uint32_t)number_at(row, 3)};
    pf_automessage PfPiece *owned = pf_message_new(&pf_piece__descriptor);
    if (whole && !read_kept(journal, work, owned, error))
        return false;
    PfWorkSpan span = pf_span_of(work);
    PfPiece piece = *owned;
    piece.span = &span;
    piece.runs_done = number_at(row, 4);
    piece.sums = blob_at(row, 5);
    return visitor(data, &piece, error);
}

bool pf_journal_visit(PfJournal *journal, PfWork start, bool whole, PfJournalVisitor *visitor,
                      void *data, GError **error)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(
        journal->database,
        "SELECT cell, n_cells, first_run, n_runs, runs_done, iif(?3, sums, NULL) FROM pieces"
        " WHERE (cell, first_run) >= (?1, ?2) ORDER BY cell, first_run",
        (uint64_t[]){start.cell, start.first_run, whole}, 3, error);
    if (query == NULL)
        return false;
    GError *failure = NULL;
    int code;
    while ((code = sqlite3_step(query)) == SQLITE_ROW &&
           visit_row(journal, query, whole, visitor, data, &failure))
        continue;
    if (failure == NULL)
        return pf_database_stepped(journal->database, code, error);
    g_propagate_prefixed_error(error, failure, "%s: ", journal->database->path);
    return false;
}

GArray *pf_journal_failures(PfJournal *journal, GError **error)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(
        journal->database, "SELECT cell, run FROM kept WHERE failed ORDER BY cell, run", NULL, 0,
        error);
    if (query == NULL)
        return NULL;
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(PfRunId));
    int code;
    while ((code = sqlite3_step(query)) == SQLITE_ROW) {
        const PfRunId run = {.cell = number_at(query, 0), .run = (uint32_t)number_at(query, 1)};
        g_array_append_val(runs, run);
    }
    return pf_database_stepped(journal->database, code, error) ? g_steal_pointer(&runs) : NULL;
}

bool pf_journal_store_job(PfJournal *journal, GBytes *packed, GError **error)
{
    const size_t size = g_bytes_get_size(packed);
    const PfDigest digest = pf_digest(g_bytes_get_data(packed, NULL), size);
    for (uint64_t offset = 0; offset < size; offset += PF_CHUNK_BYTES) {
        PfChunk chunk = pf_chunk_of(packed, offset);
        chunk.digest = pf_digest_field(&digest);
        if (!pf_database_put(journal->database, "INSERT OR REPLACE INTO job VALUES (?, ?)", &offset,
                             1, &chunk, error))
            return false;
    }
    return true;
}

PfChunk *pf_journal_job_chunk(PfJournal *journal, uint64_t offset, GError **error)
{
    g_autoptr(sqlite3_stmt) query = pf_database_prepare(
        journal->database, "SELECT chunk FROM job WHERE start = ?", &offset, 1, error);
    if (query == NULL || !pf_database_stepped(journal->database, sqlite3_step(query), error))
        return NULL;
    const ProtobufCBinaryData row = blob_at(query, 0);
    PfChunk *chunk = pf_message_unpack(&pf_chunk__descriptor, row.data, row.len);
    if (chunk != NULL && chunk->data.len > 0)
        return chunk;
    pf_message_free(chunk);
    pf_fail(error, "%s: the stored job is missing or damaged", journal->database->path);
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
        pf_fail(error, "%s: the stored job is damaged", journal->database->path);
        return NULL;
    }
}
