#include "common/result/write/stream.h"

#include "common/result/checksum.h"

#include <libdeflate.h>

enum { SMALL_VALUES = 256, DEFLATE_LEVEL = 1, REMEMBERED_CHUNKS = 6 };

typedef struct {
    double *values;
    size_t count;
    PfStreamType type;
    uint8_t *packed;
    size_t packed_size;
    uint64_t used_at;
} PackedChunk;

struct PfChunker {
    PfStore *store;
    size_t chunk_values, packed_room;
    struct libdeflate_compressor *compressor;
    uint8_t *shuffled;

    /* Neighbouring datasets often agree: with one run a cell, mean, least and most are the same. */
    PackedChunk recent[REMEMBERED_CHUNKS];
    uint64_t clock;
};

PfChunker *pf_chunker_new(PfStore *store, size_t chunk_values)
{
    PfChunker *chunker = g_new0(PfChunker, 1);
    chunker->store = store;
    chunker->chunk_values = MAX(chunk_values, SMALL_VALUES);
    const size_t bytes = chunker->chunk_values * sizeof(double);
    chunker->compressor = libdeflate_alloc_compressor(DEFLATE_LEVEL);
    chunker->packed_room = libdeflate_zlib_compress_bound(chunker->compressor, bytes);
    chunker->shuffled = g_malloc(bytes);
    for (size_t i = 0; i < REMEMBERED_CHUNKS; i++)
        chunker->recent[i] =
            (PackedChunk){.values = g_malloc(bytes), .packed = g_malloc(chunker->packed_room)};
    return chunker;
}

void pf_chunker_free(PfChunker *chunker)
{
    for (size_t i = 0; i < REMEMBERED_CHUNKS; i++) {
        g_free(chunker->recent[i].values);
        g_free(chunker->recent[i].packed);
    }
    libdeflate_free_compressor(chunker->compressor);
    g_free(chunker->shuffled);
    g_free(chunker);
}

static uint64_t bits_of(double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* Puts all first bytes together, then all second ones, and so on. Returns the size. */
static size_t shuffle(PfStreamType type, const double *values, size_t count, uint8_t *restrict out)
{
    for (size_t i = 0; i < count; i++) {
        const uint64_t bits =
            type == PF_STREAM_REAL ? bits_of(values[i]) : (uint64_t)(int64_t)values[i];
#pragma GCC unroll 8
        for (size_t byte = 0; byte < sizeof bits; byte++)
            out[byte * count + i] = (uint8_t)(bits >> 8 * byte);
    }
    return count * (type == PF_STREAM_INT32 ? sizeof(int32_t) : sizeof(double));
}

static const PackedChunk *pack(PfChunker *chunker, PfStreamType type, const double *values,
                               size_t count)
{
    PackedChunk *oldest = chunker->recent;
    for (PackedChunk *known = oldest; known < chunker->recent + REMEMBERED_CHUNKS; known++) {
        if (known->count == count && known->type == type &&
            memcmp((const void *)known->values, (const void *)values, count * sizeof *values) ==
                0) {
            known->used_at = ++chunker->clock;
            return known;
        }
        oldest = known->used_at < oldest->used_at ? known : oldest;
    }
    memcpy(oldest->values, values, count * sizeof *values);
    oldest->count = count;
    oldest->type = type;
    oldest->used_at = ++chunker->clock;
    oldest->packed_size = libdeflate_zlib_compress(chunker->compressor, chunker->shuffled,
                                                   shuffle(type, values, count, chunker->shuffled),
                                                   oldest->packed, chunker->packed_room);
    return oldest;
}

/* Gives the place of the current chunk, and returns how many values of it lie in the dataset. */
static size_t locate_chunk(const PfStream *stream, hsize_t *start)
{
    if (stream->is_small)
        return stream->row_size;
    const hsize_t length = stream->lengths[stream->split];
    const hsize_t per_line = (length + stream->n_rows - 1) / stream->n_rows;
    start[stream->split] = stream->chunk % per_line * stream->n_rows;
    uint64_t line = stream->chunk / per_line;
    for (size_t d = stream->split; d-- > 0; line /= stream->lengths[d])
        start[d] = line % stream->lengths[d];
    return MIN(stream->n_rows, length - start[stream->split]) * stream->row_size;
}

static void begin_chunk(PfStream *stream, uint64_t chunk)
{
    hsize_t start[PF_STREAM_MAX_RANK];
    stream->chunk = chunk;
    stream->next = stream->values;
    stream->end = stream->values + locate_chunk(stream, start);
}

static void choose_chunks(PfStream *stream, hid_t properties)
{
    const size_t wanted = stream->chunker->chunk_values;
    hsize_t shape[PF_STREAM_MAX_RANK];
    stream->n_rows = stream->row_size = 1;
    stream->split = stream->rank - 1;
    while (stream->split > 0 && stream->row_size * stream->lengths[stream->split] <= wanted)
        stream->row_size *= stream->lengths[stream->split--];

    /* Chunks of equal size waste least at the far edge. */
    g_assert(stream->row_size > 0);
    const hsize_t length = stream->lengths[stream->split], most = wanted / stream->row_size;
    const hsize_t per_line = (length + most - 1) / most;
    stream->n_rows = (length + per_line - 1) / per_line;
    for (size_t d = 0; d < stream->rank; d++)
        shape[d] = d < stream->split ? 1 : d == stream->split ? stream->n_rows : stream->lengths[d];
    H5Pset_chunk(properties, (int)stream->rank, shape);
    H5Pset_shuffle(properties);
    H5Pset_deflate(properties, DEFLATE_LEVEL);
}

PfStream *pf_stream_new(PfChunker *chunker, const PfStreamSpec *spec)
{
    PfStream *stream = g_new(PfStream, 1);
    *stream = (PfStream){.chunker = chunker,
                         .type = spec->type,
                         .fill = spec->fill,
                         .rank = spec->rank,
                         .n_rows = 1};
    double size = 1;
    for (size_t d = 0; d < spec->rank; d++)
        size *= (double)(stream->lengths[d] = spec->lengths[d]);

    const hid_t properties = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_fill_value(properties, H5T_NATIVE_DOUBLE, &spec->fill);
    stream->is_small = size <= SMALL_VALUES;
    if (stream->is_small)
        stream->row_size = (hsize_t)size;
    else
        choose_chunks(stream, properties);
    const hid_t types[] = {H5T_IEEE_F64LE, H5T_STD_I32LE, H5T_STD_I64LE};
    stream->dataset = pf_store_dataset(chunker->store, chunker->store->file, spec->name,
                                       types[spec->type], spec->rank, spec->lengths, properties);
    stream->values = g_new(double, stream->n_rows * stream->row_size);
    begin_chunk(stream, 0);
    return stream;
}

static void write_chunk(PfStream *stream)
{
    PfStore *store = stream->chunker->store;
    const size_t count = stream->n_rows * stream->row_size;
    while (stream->next < stream->values + count)
        *stream->next++ = stream->fill;
    size_t same = 0;
    while (same < count && bits_of(stream->values[same]) == bits_of(stream->fill))
        same++;
    if (same == count || store->failed)
        return;
    if (stream->is_small) {
        pf_store_check(store, H5Dwrite(stream->dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL,
                                       H5P_DEFAULT, stream->values));
        if (stream->rank == 0)
            pf_store_checksum(store, stream->dataset, pf_checksum_number(stream->values[0]));
        return;
    }
    hsize_t start[PF_STREAM_MAX_RANK] = {0};
    locate_chunk(stream, start);
    const PackedChunk *chunk = pack(stream->chunker, stream->type, stream->values, count);
    pf_store_check(store, H5Dwrite_chunk(stream->dataset, H5P_DEFAULT, 0, start, chunk->packed_size,
                                         chunk->packed));
}

void pf_stream_flush(PfStream *stream)
{
    write_chunk(stream);
    begin_chunk(stream, stream->chunk + 1);
}

void pf_stream_skip(PfStream *stream, uint64_t count)
{
    while (count > 0) {
        const size_t room = (size_t)(stream->end - stream->next);
        if (stream->next == stream->values && count >= room) {
            begin_chunk(stream, stream->chunk + 1);
            count -= room;
        } else {
            pf_stream_put(stream, stream->fill);
            count--;
        }
    }
}

void pf_stream_free(PfStream *stream)
{
    if (stream == NULL)
        return;
    if (stream->next > stream->values)
        write_chunk(stream);
    pf_store_check(stream->chunker->store, H5Dclose(stream->dataset));
    g_free(stream->values);
    g_free(stream);
}
