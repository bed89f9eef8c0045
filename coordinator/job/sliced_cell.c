#include "coordinator/job/sliced_cell.h"

#include "common/base/message.h"

PfSlicedCell *pf_sliced_cell_new(const PfLayout *layout, uint64_t cell)
{
    PfSlicedCell *sliced = g_new(PfSlicedCell, 1);
    *sliced = (PfSlicedCell){.cell = cell, .extremes = pf_extremes_new()};
    if (layout->runs.min == layout->runs.max)
        return sliced;
    sliced->early = g_hash_table_new_full(NULL, NULL, NULL, pf_message_free);
    sliced->tally = pf_tally_new(layout);
    pf_tally_start(sliced->tally, 0);
    return sliced;
}

void pf_sliced_cell_free(void *data)
{
    PfSlicedCell *sliced = data;
    pf_extremes_free(sliced->extremes);
    pf_tally_free(sliced->tally);
    g_clear_pointer(&sliced->early, g_hash_table_unref);
    g_free(sliced);
}

bool pf_sliced_cell_add(PfSlicedCell *sliced, PfPacker *packer, const PfPiece *piece)
{
    PfTally *tally = sliced->tally;
    if (tally == NULL)
        return true;
    if (piece->span->first_run != tally->n_runs)
        return g_hash_table_insert(sliced->early, GUINT_TO_POINTER(piece->span->first_run),
                                   pf_message_copy(piece));
    while (piece != NULL) {
        PfSums sums;
        const PfWork work = pf_work_of(piece->span);
        if (!pf_packer_open(packer, tally->layout, work, piece->sums, &sums))
            return false;
        pf_tally_add_record(tally, sums.records);
        g_hash_table_remove(sliced->early, GUINT_TO_POINTER(work.first_run));
        piece = g_hash_table_lookup(sliced->early, GUINT_TO_POINTER(tally->n_runs));
    }
    return true;
}
