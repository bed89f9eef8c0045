/*
 * A dataset that is written from first value to last, a chunk at a time. Chunks are shuffled and
 * deflated here, as HDF5's own filters would do it but several times faster.
 */
#pragma once

#include "common/result/write/store.h"

enum { PF_STREAM_MAX_RANK = 24, PF_STREAM_CHUNK_VALUES = 32768 };

typedef enum { PF_STREAM_REAL, PF_STREAM_INT32, PF_STREAM_INT64 } PfStreamType;

typedef struct {
    const char *name;
    PfStreamType type;
    double fill; /* What is read where nothing was written. */
    size_t rank;
    const hsize_t *lengths;
} PfStreamSpec;

/** What the streams of one file share. */
typedef struct PfChunker PfChunker;

PfChunker *pf_chunker_new(PfStore *store, size_t chunk_values);
void pf_chunker_free(PfChunker *chunker);

typedef struct {
    double *next, *end; /* In the chunk being filled. */
    double *values;
    hid_t dataset;

    PfChunker *chunker;
    PfStreamType type;
    double fill;
    size_t rank, split; /* A chunk spans some of dimension split, and all of those after it. */
    hsize_t lengths[PF_STREAM_MAX_RANK];
    hsize_t n_rows, row_size; /* In a full chunk. */
    uint64_t chunk;
    bool is_small; /* Stored whole, and not deflated. */
} PfStream;

PfStream *pf_stream_new(PfChunker *chunker, const PfStreamSpec *spec);

/** Writes the last chunk, and closes the dataset. Accepts NULL. */
void pf_stream_free(PfStream *stream);

/** For pf_stream_put. */
void pf_stream_flush(PfStream *stream);

static inline void pf_stream_put(PfStream *stream, double value)
{
    *stream->next++ = value;
    if (stream->next == stream->end)
        pf_stream_flush(stream);
}

/** Leaves @count values at the fill. */
void pf_stream_skip(PfStream *stream, uint64_t count);
