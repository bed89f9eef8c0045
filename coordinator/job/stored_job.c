#include "coordinator/job/stored_job.h"

#include "common/base/message.h"
#include "common/base/size.h"
#include "common/result/write/plan.h"

#include <sys/stat.h>
#include <sys/statvfs.h>

enum { PIECE_OVERHEAD_BYTES = 8 };

typedef struct {
    PfPieces *pieces;
    size_t bytes;
} Batch;

PfJob *pf_job_unpack(GBytes *packed, GError **error)
{
    pf_automessage PfJob *job = pf_message_unpack(
        &pf_job__descriptor, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    if (job != NULL && job->recipe != NULL)
        return g_steal_pointer(&job);
    pf_refuse(error, PF_NOWHERE, "the job is malformed");
    return NULL;
}

static bool check_room(const char *path, double needed, double promised, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct statvfs disk;
    if (statvfs(folder, &disk) != 0)
        return true;
    const double available = MAX((double)disk.f_bavail * (double)disk.f_frsize - promised, 0);
    return needed <= available ||
           pf_fail(error,
                   "the job would take about %s, and the coordinator's disk has %s free%s; remove "
                   "old jobs, shorten an axis or list fewer measures",
                   pf_size_text(needed).text, pf_size_text(available).text,
                   promised > 0 ? " beyond what unfinished jobs need" : "");
}

bool pf_stored_job_create(PfStoredJob *stored, const PfJob *job, GBytes *packed, double promised,
                          GError **error)
{
    g_autofree char *path = pf_catalog_journal_path(stored->catalog, stored->id);
    g_autoptr(PfLayout) layout = pf_job_layout(job, error);
    if (layout == NULL ||
        !check_room(path,
                    pf_plan_bytes(layout, layout->runs.min) + (double)g_bytes_get_size(packed),
                    promised, error))
        return false;
    pf_journal_delete(path); /* An earlier attempt may have got this far. */
    stored->journal = pf_journal_open(path, error);
    if (stored->journal != NULL && pf_journal_store_job(stored->journal, packed, error) &&
        pf_journal_commit(stored->journal, error))
        return true;
    pf_stored_job_close(stored);
    pf_journal_delete(path);
    return false;
}

/* Returns the job's journal. If it had to be opened, it is also put in @opened. */
static PfJournal *reach(const PfStoredJob *stored, PfJournal **opened, GError **error)
{
    if (stored->journal != NULL)
        return stored->journal;
    if (stored->catalog == NULL) {
        pf_fail(error, "the journal cannot be written");
        return NULL;
    }
    g_autofree char *path = pf_catalog_journal_path(stored->catalog, stored->id);
    return *opened = pf_journal_open(path, error);
}

bool pf_stored_job_open(PfStoredJob *stored, PfOpenedJob *opened, GError **error)
{
    if (reach(stored, &stored->journal, error) == NULL)
        return false;
    if (opened->job == NULL) {
        g_autoptr(GBytes) packed = pf_journal_load_job(stored->journal, error);
        opened->job = packed == NULL ? NULL : pf_job_unpack(packed, error);
    }
    if (opened->job != NULL)
        opened->active = pf_active_job_new(opened->job, stored->journal, error);
    return opened->active != NULL;
}

bool pf_stored_job_save(PfStoredJob *stored, const GPtrArray *pieces, GError **error)
{
    bool saved = stored->journal != NULL || pf_fail(error, "the journal cannot be written");
    for (size_t i = 0; saved && i < pieces->len; i++)
        saved = pf_journal_add(stored->journal, pieces->pdata[i], error);
    if (saved && pf_journal_commit(stored->journal, error))
        return true;
    pf_stored_job_close(stored);
    return false;
}

void pf_stored_job_close(PfStoredJob *stored)
{
    if (stored->catalog != NULL)
        pf_journal_free(stored->journal);
    stored->journal = NULL;
}

uint64_t pf_stored_job_bytes(const PfStoredJob *stored)
{
    g_autofree char *path = pf_catalog_journal_path(stored->catalog, stored->id);
    struct stat status;
    return stat(path, &status) == 0 ? (uint64_t)status.st_size : 0;
}

PfChunk *pf_stored_job_chunk(PfStoredJob *stored, uint64_t offset, GError **error)
{
    g_autoptr(PfJournal) opened = NULL;
    PfJournal *journal = reach(stored, &opened, error);
    return journal == NULL ? NULL : pf_journal_job_chunk(journal, offset, error);
}

static bool add_to_batch(void *data, const PfPiece *piece, G_GNUC_UNUSED GError **error)
{
    Batch *batch = data;
    PF_APPEND(batch->pieces, pieces, pf_message_copy(piece));
    batch->bytes += pf_piece__get_packed_size(piece) + PIECE_OVERHEAD_BYTES;
    return batch->bytes < PF_CHUNK_BYTES;
}

PfPieces *pf_stored_job_pieces(PfStoredJob *stored, PfWork start, GError **error)
{
    g_autoptr(PfJournal) opened = NULL;
    PfJournal *journal = reach(stored, &opened, error);
    pf_automessage PfPieces *pieces = pf_message_new(&pf_pieces__descriptor);
    return journal != NULL &&
                   pf_journal_visit(journal, start, true, add_to_batch, &(Batch){pieces, 0}, error)
               ? g_steal_pointer(&pieces)
               : NULL;
}
