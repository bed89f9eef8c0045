/*
 * The sums of a cell, or of a slice of one, as bytes. A task's records are compressed together, and
 * that is what travels and what the journal stores. All numbers are little-endian.
 *
 *   u32 runs
 *   a PfBounds for each value that is bounded by the cell
 *   one run:    f64 for each value
 *   more runs:  a PfMoment for each value, u32 for each bin, f64 for each kept scalar of each run
 *   each grid:  u8 for each position along each dimension, 1 if the cell's scenario has it;
 *               u32 entries; and for each entry u32 (index - previous index), i64 sum
 */
#pragma once

#include "common/job/layout.h"

enum {
    PF_SUMS_FULL_BYTES = 8 << 20, /* A worker adds no more records, or kept runs, beyond this. */
    PF_SUMS_MAX_BYTES = PF_MAX_CELL_BYTES + 4 * PF_SUMS_FULL_BYTES,
    PF_GRID_ENTRY_BYTES = 12,
};

/** Points into bytes that have been checked. They may be unaligned. */
typedef struct {
    uint32_t n_runs;
    const uint8_t *bounds, *values, *bins, *kept, *grids;
} PfSumRecord;

typedef struct {
    const uint8_t *mask, *entries;
    uint32_t n_entries;
} PfGridRecord;

/** Reads the grid at @next, in a record that has been checked, and moves past it. */
PfGridRecord pf_record_next_grid(const PfField *field, const uint8_t **next);

/** Compresses and expands sums. For one thread. */
typedef struct PfPacker PfPacker;

PfPacker *pf_packer_new(void);
void pf_packer_free(PfPacker *packer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfPacker, pf_packer_free)

/** The caller frees the result. It carries a checksum. */
ProtobufCBinaryData pf_packer_pack(PfPacker *packer, const GByteArray *records, bool has_grids);

/** The records of one piece of work. They last until their packer is used again. */
typedef struct {
    const PfSumRecord *records; /* One for each cell. */
    uint64_t n_runs;
    ProtobufCBinaryData bytes; /* Expanded. */
} PfSums;

/** The bytes of record @index, among @count. */
static inline ProtobufCBinaryData pf_sums_record(const PfSums *sums, size_t index, size_t count)
{
    const uint8_t *start = sums->records[index].bounds - sizeof(uint32_t);
    const uint8_t *end = index + 1 < count ? sums->records[index + 1].bounds - sizeof(uint32_t)
                                           : sums->bytes.data + sums->bytes.len;
    return (ProtobufCBinaryData){(size_t)(end - start), (uint8_t *)start};
}

/** Returns false unless @packed is intact and holds exactly the records of @work. */
bool pf_packer_open(PfPacker *packer, const PfLayout *layout, PfWork work,
                    ProtobufCBinaryData packed, PfSums *sums);
