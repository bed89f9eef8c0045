#include "coordinator/store/store.h"

#include "common/base/message.h"
#include "common/job/job.h"
#include "common/sums/tally.h"
#include "coordinator/store/stock.h"

#include <sys/time.h>
#include <unistd.h>

enum { BATCH_BYTES = 1 << 20 };

typedef struct {
    uint64_t cell;
    uint32_t depth; /* How many of the cell's items come before it. */
    PfStockItem item;
} Loan;

typedef struct {
    const PfLayout *layout;
    PfJournal *journal;
    PfReuse *reuse;
    uint32_t *runs_lent; /* By cell. */
    PfPacker *packer;
    PfTally *tally;

    PfPiece *source; /* With its records, until the packer opens another. */
    PfSums sums;
    PfPiece *batch; /* Neighbouring whole cells share a piece. */
    GByteArray *records;
} Lender;

static void clear_lender(Lender *lender)
{
    g_free(lender->runs_lent);
    pf_packer_free(lender->packer);
    pf_tally_free(lender->tally);
    pf_message_free(lender->source);
    pf_message_free(lender->batch);
    g_byte_array_unref(lender->records);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Lender, clear_lender)

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* So each piece is read about once, and a cell's runs still come in order. */
static int by_depth_and_place(const void *first, const void *second)
{
    const Loan *a = first, *b = second;
    return COMPARE(a->depth, b->depth) ?: COMPARE((uintptr_t)a->item.pack, (uintptr_t)b->item.pack)
           ?: COMPARE(a->item.entry->offset, b->item.entry->offset) ?: COMPARE(a->cell, b->cell);
}

static GArray *plan_loans(const PfStock *stock, const PfJob *job, const PfLayout *layout)
{
    GArray *loans = g_array_new(FALSE, FALSE, sizeof(Loan));
    for (uint64_t cell = 0; stock->packs->len > 0 && cell < layout->n_cells; cell++) {
        const PfStockItem *item;
        for (uint32_t run = 0, depth = 0;
             (item = pf_stock_find(stock, pf_job_cell_key(job, cell), run));
             run += item->entry->n_runs)
            g_array_append_vals(loans, (&(Loan){cell, depth++, *item}), 1);
    }
    g_array_sort(loans, by_depth_and_place);
    return loans;
}

/** A file that proves to be damaged goes, so that its runs are kept anew. */
static void open_source(Lender *lender, PfStockItem item)
{
    pf_message_free(lender->source);
    PfPiece *piece = lender->source = pf_pack_read(item.pack, item.entry);
    PfLayout original = *lender->layout;
    original.runs = item.pack->runs;
    original.n_cells = PF_MAX_CELLS;
    if (piece != NULL && pf_packer_open(lender->packer, &original, pf_work_of(piece->span),
                                        piece->sums, &lender->sums))
        return;
    g_clear_pointer(&lender->source, pf_message_free);
    unlink(item.pack->path);
}

static bool flush_batch(Lender *lender, GError **error)
{
    pf_automessage PfPiece *piece = g_steal_pointer(&lender->batch);
    if (piece == NULL)
        return true;
    piece->sums = pf_packer_pack(lender->packer, lender->records, lender->layout->n_grids > 0);
    g_byte_array_set_size(lender->records, 0);
    return pf_journal_add(lender->journal, piece, error);
}

static bool is_whole_cell(const Lender *lender, const PfPackEntry *entry, const PfSumRecord *record)
{
    const PfRuns runs = lender->layout->runs;
    if (entry->first_run > 0 || pf_round_end(runs, entry->n_runs - 1) != entry->n_runs)
        return false;
    pf_tally_start(lender->tally, 0);
    pf_tally_add_record(lender->tally, record);
    return pf_tally_is_done(lender->tally);
}

static void copy_kept_runs(const Lender *lender, const Loan *loan)
{
    const PfPiece *source = lender->source;
    for (size_t i = 0; i < source->n_kept; i++) {
        if (source->kept[i]->cell != source->span->cell + loan->item.entry->position)
            continue;
        PfKeptRun *kept = pf_message_copy(source->kept[i]);
        kept->cell = loan->cell;
        PF_APPEND(lender->batch, kept, kept);
    }
}

static bool add_to_journal(Lender *lender, const Loan *loan, bool is_whole, GError **error)
{
    const PfPackEntry *entry = loan->item.entry;
    const PfWorkSpan *span = lender->batch != NULL ? lender->batch->span : NULL;
    const bool continues = is_whole && span != NULL && span->n_cells > 0 &&
                           span->cell + span->n_cells == loan->cell &&
                           lender->records->len < BATCH_BYTES && lender->batch->n_kept == 0;
    if (!continues && !flush_batch(lender, error))
        return false;
    if (!continues) {
        const PfWorkSpan first =
            pf_span_of((PfWork){loan->cell, 0, entry->first_run, is_whole ? 0 : entry->n_runs});
        lender->batch = pf_message_new(&pf_piece__descriptor);
        lender->batch->span = pf_message_copy(&first);
    }
    lender->batch->span->n_cells += is_whole;
    lender->batch->runs_done += entry->n_runs;
    const ProtobufCBinaryData record = pf_sums_record(
        &lender->sums, entry->position, pf_work_cells(pf_work_of(lender->source->span)));
    g_byte_array_append(lender->records, record.data, (guint)record.len);
    copy_kept_runs(lender, loan);
    return true;
}

static bool lend(Lender *lender, const Loan *loan, GError **error)
{
    const PfPackEntry *entry = loan->item.entry;
    if (lender->source == NULL || lender->runs_lent[loan->cell] != entry->first_run)
        return true;
    const bool is_whole = is_whole_cell(lender, entry, &lender->sums.records[entry->position]);
    const uint32_t n_runs = entry->first_run + entry->n_runs;
    lender->runs_lent[loan->cell] = is_whole ? UINT32_MAX : n_runs;
    lender->reuse->runs += entry->n_runs;
    if (is_whole || n_runs == lender->layout->runs.max) {
        lender->reuse->whole_cells++;
        lender->reuse->runs_in_whole_cells += n_runs;
    }
    return lender->journal == NULL || add_to_journal(lender, loan, is_whole, error);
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

bool pf_run_store_lend(const PfRunStore *store, const PfJob *job, PfJournal *journal,
                       PfReuse *reuse, GError **error)
{
    *reuse = (PfReuse){0};
    g_autoptr(PfLayout) layout = job->fresh ? NULL : pf_run_store_layout(store, job);
    if (layout == NULL)
        return true;
    g_autoptr(PfStock) stock = pf_stock_take(store->folder, job, layout);
    g_autoptr(GArray) loans = plan_loans(stock, job, layout);
    g_auto(Lender) lender = {layout,
                             journal,
                             reuse,
                             g_new0(uint32_t, layout->n_cells),
                             pf_packer_new(),
                             pf_tally_new(layout),
                             .records = g_byte_array_new()};
    for (guint i = 0; i < stock->packs->len; i++)
        utimes(((const PfPack *)stock->packs->pdata[i])->path, NULL);
    for (guint i = 0; i < loans->len; i++) {
        const Loan *loan = &g_array_index(loans, Loan, i);
        if (i == 0 || loan->item.pack != loan[-1].item.pack ||
            loan->item.entry->offset != loan[-1].item.entry->offset)
            open_source(&lender, loan->item);
        if (!lend(&lender, loan, error))
            return false;
    }
    return flush_batch(&lender, error);
}
