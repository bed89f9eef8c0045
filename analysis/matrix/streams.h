/*
 * Which cells draw on the same random streams, so that their errors do not average out: those
 * along a paired axis, and cases that set the very same parameters.
 */
#pragma once

#include "common/result/reader.h"

typedef struct {
    bool stops_early; /* The job stops cells on `ci95`. */
    bool is_paired[PF_RESULT_MAX_RANK];
    uint64_t *case_keys[PF_RESULT_MAX_RANK]; /* Equal for equal cases; NULL if all differ. */
} PfStreams;

/** Leaves the descriptors that are parameters unloaded. */
PfStreams *pf_streams_new(const PfResult *result, GError **error);
void pf_streams_free(PfStreams *streams);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfStreams, pf_streams_free)

/**
 * For each of @count @positions along @axis (NULL for the first @count), how many of them share its
 * streams and its entry of @places. Returns NULL when that is 1 for all. A NULL @places puts them
 * all in one place.
 */
float *pf_streams_sharing(const PfStreams *streams, size_t axis, const size_t *positions,
                          size_t count, const int32_t *places);
