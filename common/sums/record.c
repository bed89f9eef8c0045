#include "common/sums/record.h"

#include "common/sums/moment.h"

#include <zstd.h>

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN && sizeof(PfMoment) == 48);

struct PfPacker {
    ZSTD_CCtx *compressor;
    ZSTD_DCtx *expander;
    GByteArray *bytes;
    GArray *records;
};

typedef struct {
    const uint8_t *next;
    size_t left;
    bool overrun;
} Cursor;

PfPacker *pf_packer_new(void)
{
    PfPacker *packer = g_new(PfPacker, 1);
    *packer = (PfPacker){ZSTD_createCCtx(), ZSTD_createDCtx(), g_byte_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(PfSumRecord))};
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_checksumFlag, 1);
    return packer;
}

void pf_packer_free(PfPacker *packer)
{
    if (packer == NULL)
        return;
    ZSTD_freeCCtx(packer->compressor);
    ZSTD_freeDCtx(packer->expander);
    g_byte_array_unref(packer->bytes);
    g_array_unref(packer->records);
    g_free(packer);
}

ProtobufCBinaryData pf_packer_pack(PfPacker *packer, const GByteArray *records, bool has_grids)
{
    /* Grids shrink tenfold at little cost. Sums of scalars are full of short matches, which cost
     * more to pack and to expand than they are worth. */
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_compressionLevel, has_grids ? 1 : -10);
    ZSTD_CCtx_setParameter(packer->compressor, ZSTD_c_minMatch, has_grids ? 0 : 7);
    const size_t room = ZSTD_compressBound(records->len);
    uint8_t *packed = g_malloc(room);
    const size_t size =
        ZSTD_compress2(packer->compressor, packed, room, records->data, records->len);
    g_assert(!ZSTD_isError(size));
    return (ProtobufCBinaryData){size, packed};
}

static uint32_t u32_at(const uint8_t *bytes)
{
    uint32_t number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

static const uint8_t *take(Cursor *cursor, size_t size)
{
    const uint8_t *taken = cursor->next;
    cursor->overrun |= size > cursor->left;
    if (!cursor->overrun) {
        cursor->next += size;
        cursor->left -= size;
    }
    return taken;
}

static uint32_t take_u32(Cursor *cursor)
{
    const uint8_t *bytes = take(cursor, sizeof(uint32_t));
    return cursor->overrun ? 0 : u32_at(bytes);
}

PfGridRecord pf_record_next_grid(const PfField *field, const uint8_t **next)
{
    const uint8_t *count = *next + field->mask_size;
    const PfGridRecord grid = {*next, count + sizeof(uint32_t), u32_at(count)};
    *next = grid.entries + (size_t)grid.n_entries * PF_GRID_ENTRY_BYTES;
    return grid;
}

static bool take_grid(Cursor *cursor, const PfField *field)
{
    take(cursor, field->mask_size);
    const size_t n_entries = take_u32(cursor);
    const uint8_t *entries = take(cursor, n_entries * PF_GRID_ENTRY_BYTES);
    uint32_t index = 0;
    for (size_t i = 0; i < n_entries && !cursor->overrun; i++) {
        index += u32_at(entries + i * PF_GRID_ENTRY_BYTES);
        if (index >= field->size)
            return false;
    }
    return true;
}

static bool are_values_sound(const PfLayout *layout, const PfSumRecord *record)
{
    for (size_t i = 0; i < layout->n_values; i++) {
        PfMoment moment;
        if (record->n_runs == 1) {
            memcpy(&moment.sum, record->values + i * sizeof(double), sizeof(double));
            if (isinf(moment.sum))
                return false;
            continue;
        }
        memcpy(&moment, record->values + i * sizeof moment, sizeof moment);
        if (moment.count > record->n_runs || !(moment.min <= moment.max) ||
            moment.min_run >= layout->runs.max || moment.max_run >= layout->runs.max)
            return false;
    }
    return true;
}

static bool take_record(Cursor *cursor, const PfLayout *layout, PfSumRecord *record)
{
    const size_t n_runs = record->n_runs = take_u32(cursor);
    const bool single = n_runs == 1;
    record->bounds = take(cursor, layout->n_bounds * sizeof(PfBounds));
    record->values = take(cursor, layout->n_values * (single ? sizeof(double) : sizeof(PfMoment)));
    record->bins = take(cursor, single ? 0 : layout->n_bins * sizeof(uint32_t));
    record->kept = take(cursor, single ? 0 : n_runs * layout->n_kept * sizeof(double));
    record->grids = cursor->next;
    for (size_t i = 0; layout->n_grids > 0 && i < layout->n_fields; i++)
        if (layout->fields[i].measure->grid && !take_grid(cursor, &layout->fields[i]))
            return false;
    return !cursor->overrun && are_values_sound(layout, record);
}

static bool has_runs_of(const PfLayout *layout, PfWork work, uint32_t n_runs)
{
    if (pf_work_is_slice(work))
        return n_runs == work.n_runs;
    return n_runs > 0 && pf_round_end(layout->runs, n_runs - 1) == n_runs;
}

static bool expand(PfPacker *packer, ProtobufCBinaryData packed)
{
    const unsigned long long size = ZSTD_getFrameContentSize(packed.data, packed.len);
    if (size > PF_SUMS_MAX_BYTES)
        return false;
    g_byte_array_set_size(packer->bytes, (guint)size);
    return ZSTD_decompressDCtx(packer->expander, packer->bytes->data, size, packed.data,
                               packed.len) == size;
}

bool pf_packer_open(PfPacker *packer, const PfLayout *layout, PfWork work,
                    ProtobufCBinaryData packed, PfSums *sums)
{
    if (!pf_layout_holds(layout, work) || !expand(packer, packed) ||
        pf_work_cells(work) > packer->bytes->len / sizeof(double))
        return false;
    g_array_set_size(packer->records, pf_work_cells(work));
    PfSumRecord *records = &g_array_index(packer->records, PfSumRecord, 0);
    *sums = (PfSums){records, 0, {packer->bytes->len, packer->bytes->data}};

    Cursor cursor = {packer->bytes->data, packer->bytes->len, false};
    for (size_t i = 0; i < pf_work_cells(work); i++) {
        if (!take_record(&cursor, layout, &records[i]) ||
            !has_runs_of(layout, work, records[i].n_runs))
            return false;
        sums->n_runs += records[i].n_runs;
    }
    return cursor.left == 0;
}
