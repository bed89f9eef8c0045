#include "coordinator/store/store.h"

#include "common/base/message.h"
#include "common/job/job.h"
#include "common/sums/tally.h"
#include "coordinator/store/index.h"

#include <sys/time.h>
#include <unistd.h>

enum { BATCH_BYTES = 1 << 20 };

typedef struct {
    uint64_t cell;
    uint32_t depth; /* How many of the cell's items come before it. */
    PfStoredRuns item;
} Match;

typedef struct {
    const PfLayout *layout;
    PfJournal *journal;
    PfReuse *reuse;
    uint32_t *runs_copied; /* By cell. */
    PfPacker *packer;
    PfTally *tally;

    PfPiece *source; /* With its records, until the packer opens another. */
    PfSums sums;
    PfPiece *batch; /* Neighbouring whole cells share a piece. */
    GByteArray *records;
} Copier;

static void clear_copier(Copier *copier)
{
    g_free(copier->runs_copied);
    pf_packer_free(copier->packer);
    pf_tally_free(copier->tally);
    pf_message_free(copier->source);
    pf_message_free(copier->batch);
    g_byte_array_unref(copier->records);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Copier, clear_copier)

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* So each piece is read about once, and a cell's runs still come in order. */
static int by_depth_and_place(const void *first, const void *second)
{
    const Match *a = first, *b = second;
    return COMPARE(a->depth, b->depth) ?: COMPARE((uintptr_t)a->item.pack, (uintptr_t)b->item.pack)
           ?: COMPARE(a->item.entry->offset, b->item.entry->offset) ?: COMPARE(a->cell, b->cell);
}

static GArray *find_matches(const PfStoreIndex *index, const PfJob *job, const PfLayout *layout)
{
    GArray *matches = g_array_new(FALSE, FALSE, sizeof(Match));
    for (uint64_t cell = 0; index->packs->len > 0 && cell < layout->n_cells; cell++) {
        const PfStoredRuns *item;
        for (uint32_t run = 0, depth = 0;
             (item = pf_store_index_find(index, pf_job_cell_key(job, cell), run));
             run += item->entry->n_runs)
            g_array_append_vals(matches, (&(Match){cell, depth++, *item}), 1);
    }
    g_array_sort(matches, by_depth_and_place);
    return matches;
}

/** A file that proves to be damaged goes, so that its runs are kept anew. */
static void open_source(Copier *copier, PfStoredRuns item)
{
    pf_message_free(copier->source);
    PfPiece *piece = copier->source = pf_pack_read(item.pack, item.entry);
    PfLayout original = *copier->layout;
    original.runs = item.pack->runs;
    original.n_cells = PF_MAX_CELLS;
    if (piece != NULL && pf_packer_open(copier->packer, &original, pf_work_of(piece->span),
                                        piece->sums, &copier->sums))
        return;
    g_clear_pointer(&copier->source, pf_message_free);
    unlink(item.pack->path);
}

static bool flush_batch(Copier *copier, GError **error)
{
    pf_automessage PfPiece *piece = g_steal_pointer(&copier->batch);
    if (piece == NULL)
        return true;
    piece->sums = pf_packer_pack(copier->packer, copier->records, copier->layout->n_grids > 0);
    g_byte_array_set_size(copier->records, 0);
    return pf_journal_add(copier->journal, piece, error);
}

static bool is_whole_cell(const Copier *copier, const PfPackEntry *entry, const PfSumRecord *record)
{
    const PfRuns runs = copier->layout->runs;
    if (entry->first_run > 0 || pf_round_end(runs, entry->n_runs - 1) != entry->n_runs)
        return false;
    pf_tally_start(copier->tally, 0);
    pf_tally_add_record(copier->tally, record);
    return pf_tally_is_done(copier->tally);
}

static void copy_kept_runs(const Copier *copier, const Match *match)
{
    const PfPiece *source = copier->source;
    for (size_t i = 0; i < source->n_kept; i++) {
        if (source->kept[i]->cell != source->span->cell + match->item.entry->position)
            continue;
        PfKeptRun *kept = pf_message_copy(source->kept[i]);
        kept->cell = match->cell;
        PF_APPEND(copier->batch, kept, kept);
    }
}

static bool add_to_journal(Copier *copier, const Match *match, bool is_whole, GError **error)
{
    const PfPackEntry *entry = match->item.entry;
    const PfWorkSpan *span = copier->batch != NULL ? copier->batch->span : NULL;
    const bool continues = is_whole && span != NULL && span->n_cells > 0 &&
                           span->cell + span->n_cells == match->cell &&
                           copier->records->len < BATCH_BYTES && copier->batch->n_kept == 0;
    if (!continues && !flush_batch(copier, error))
        return false;
    if (!continues) {
        const PfWorkSpan first =
            pf_span_of((PfWork){match->cell, 0, entry->first_run, is_whole ? 0 : entry->n_runs});
        copier->batch = pf_message_new(&pf_piece__descriptor);
        copier->batch->span = pf_message_copy(&first);
    }
    copier->batch->span->n_cells += is_whole;
    copier->batch->runs_done += entry->n_runs;
    const ProtobufCBinaryData record = pf_sums_record(
        &copier->sums, entry->position, pf_work_cells(pf_work_of(copier->source->span)));
    g_byte_array_append(copier->records, record.data, (guint)record.len);
    copy_kept_runs(copier, match);
    return true;
}

static bool copy_match(Copier *copier, const Match *match, GError **error)
{
    const PfPackEntry *entry = match->item.entry;
    if (copier->source == NULL || copier->runs_copied[match->cell] != entry->first_run)
        return true;
    const bool is_whole = is_whole_cell(copier, entry, &copier->sums.records[entry->position]);
    const uint32_t n_runs = entry->first_run + entry->n_runs;
    copier->runs_copied[match->cell] = is_whole ? UINT32_MAX : n_runs;
    copier->reuse->runs += entry->n_runs;
    if (is_whole || n_runs == copier->layout->runs.max) {
        copier->reuse->whole_cells++;
        copier->reuse->runs_in_whole_cells += n_runs;
    }
    return copier->journal == NULL || add_to_journal(copier, match, is_whole, error);
}

PfLayout *pf_run_store_layout(const PfRunStore *store, const PfJob *job)
{
    PfLayout *layout = store->most_bytes > 0 && job->cell_keys.len > 0 && job->repeatable
                           ? pf_job_layout(job, NULL)
                           : NULL;
    if (layout != NULL && job->cell_keys.len != layout->n_cells * sizeof(PfFingerprint))
        g_clear_pointer(&layout, pf_layout_free);
    return layout;
}

bool pf_run_store_reuse(const PfRunStore *store, const PfJob *job, PfJournal *journal,
                        PfReuse *reuse, GError **error)
{
    *reuse = (PfReuse){0};
    g_autoptr(PfLayout) layout = job->fresh ? NULL : pf_run_store_layout(store, job);
    if (layout == NULL)
        return true;
    g_autoptr(PfStoreIndex) index = pf_store_index_read(store->folder, job, layout);
    g_autoptr(GArray) matches = find_matches(index, job, layout);
    g_auto(Copier) copier = {layout,
                             journal,
                             reuse,
                             g_new0(uint32_t, layout->n_cells),
                             pf_packer_new(),
                             pf_tally_new(layout),
                             .records = g_byte_array_new()};
    for (guint i = 0; i < index->packs->len; i++)
        utimes(((const PfPack *)index->packs->pdata[i])->path, NULL);
    for (guint i = 0; i < matches->len; i++) {
        const Match *match = &g_array_index(matches, Match, i);
        if (i == 0 || match->item.pack != match[-1].item.pack ||
            match->item.entry->offset != match[-1].item.entry->offset)
            open_source(&copier, match->item);
        if (!copy_match(&copier, match, error))
            return false;
    }
    return flush_batch(&copier, error);
}
