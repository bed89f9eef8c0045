/* A fast 128-bit hash, which tells things apart that nobody has made alike on purpose. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Starts as zeroes. Equal values mean the same calls, with the same data, in the same order. */
typedef struct {
    uint64_t low, high;
} PfFingerprint;

/** A call costs as much as some hundred bytes, so add whole arrays. Zero any padding first. */
void pf_fingerprint_add(PfFingerprint *print, const void *data, size_t size);

/** NULL counts as "". */
void pf_fingerprint_add_text(PfFingerprint *print, const char *text);

void pf_fingerprint_add_message(PfFingerprint *print, const void *message);

static inline bool pf_fingerprint_equal(const PfFingerprint *a, const PfFingerprint *b)
{
    return a->low == b->low && a->high == b->high;
}

#define PF_FINGERPRINT_ADD(print, object) pf_fingerprint_add(print, &(object), sizeof(object))
