#include "coordinator/store/store.h"

#include "common/sums/record.h"
#include "coordinator/store/index.h"

#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const PfJob *job;
    const PfLayout *layout;
    const PfStoreIndex *index;
    PfPackWriter *writer;
    PfPacker *packer;
    GHashTable *failed_cells;
    uint64_t most_bytes;
} Keeper;

static bool is_stored(const Keeper *keeper, const PfPackEntry *entry)
{
    const PfStoredRuns *item = pf_store_index_find(keeper->index, entry->cell, entry->first_run);
    return item != NULL && item->entry->n_runs >= entry->n_runs;
}

/* A crash may be the machine's fault, so a cell that had one is played again next time. */
static bool keep_piece(void *data, const PfPiece *piece, G_GNUC_UNUSED GError **error)
{
    const Keeper *keeper = data;
    const PfWork work = pf_work_of(piece->span);
    const PfRuns runs = keeper->layout->runs;
    PfSums sums = {0};
    if (pf_work_is_empty(work) ||
        (!pf_work_is_slice(work) && runs.min < runs.max &&
         !pf_packer_open(keeper->packer, keeper->layout, work, piece->sums, &sums)))
        return true;
    g_autofree PfPackEntry *entries = g_new0(PfPackEntry, pf_work_cells(work));
    size_t count = 0;
    for (uint32_t i = 0; i < pf_work_cells(work); i++) {
        entries[count] = (PfPackEntry){pf_job_cell_key(keeper->job, work.cell + i), work.first_run,
                                       pf_work_is_slice(work) ? work.n_runs
                                       : sums.records != NULL ? sums.records[i].n_runs
                                                              : runs.max,
                                       .position = i};
        count += !is_stored(keeper, &entries[count]) &&
                 !g_hash_table_contains(keeper->failed_cells, GSIZE_TO_POINTER(work.cell + i));
    }
    return count == 0 ||
           pf_pack_writer_add(keeper->writer, piece, entries, count) < keeper->most_bytes;
}

typedef struct {
    char *path;
    struct stat status;
} File;

static int newest_first(const void *first, const void *second)
{
    const struct timespec a = ((const File *)first)->status.st_mtim,
                          b = ((const File *)second)->status.st_mtim;
    return (a.tv_sec < b.tv_sec) - (a.tv_sec > b.tv_sec)
               ?: (a.tv_nsec < b.tv_nsec) - (a.tv_nsec > b.tv_nsec);
}

static void drop_oldest(const PfRunStore *store)
{
    g_autoptr(GArray) files = g_array_new(FALSE, FALSE, sizeof(File));
    g_autoptr(GDir) listing = g_dir_open(store->folder, 0, NULL);
    for (const char *name; listing != NULL && (name = g_dir_read_name(listing)) != NULL;) {
        File file = {.path = g_build_filename(store->folder, name, NULL)};
        if (g_str_has_suffix(name, PF_PACK_SUFFIX) && lstat(file.path, &file.status) == 0)
            g_array_append_val(files, file);
        else
            g_free(file.path);
    }
    g_array_sort(files, newest_first);
    uint64_t total = 0;
    for (guint i = 0; i < files->len; i++) {
        File *file = &g_array_index(files, File, i);
        total += (uint64_t)file->status.st_size;
        if (total > store->most_bytes)
            unlink(file->path);
        g_free(file->path);
    }
}

void pf_run_store_keep(const PfRunStore *store, const PfJob *job, PfJournal *journal)
{
    g_autoptr(PfLayout) layout = pf_run_store_layout(store, job);
    g_autoptr(GArray) failures = layout != NULL ? pf_journal_failures(journal, NULL) : NULL;
    g_autoptr(PfPackWriter) writer = failures != NULL ? pf_pack_writer_new(store->folder) : NULL;
    if (writer == NULL)
        return;
    g_autoptr(GHashTable) failed_cells = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < failures->len; i++)
        g_hash_table_add(failed_cells, GSIZE_TO_POINTER(g_array_index(failures, PfRunId, i).cell));
    g_autoptr(PfStoreIndex) index = pf_store_index_read(store->folder, job, layout);
    g_autoptr(PfPacker) packer = pf_packer_new();
    /* One job fills half of the store at most, and the rest of it is not kept. */
    Keeper keeper = {job, layout, index, writer, packer, failed_cells, store->most_bytes / 2};
    if (pf_journal_visit(journal, (PfWork){0}, true, keep_piece, &keeper, NULL))
        pf_pack_writer_finish(writer, index->prefix, index->kind, layout);
    drop_oldest(store);
}
