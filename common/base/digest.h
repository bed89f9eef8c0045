/* SHA-256, which names files, recipes and jobs. */
#pragma once

#include <glib.h>
#include <protobuf-c/protobuf-c.h>
#include <stdbool.h>

typedef struct {
    uint8_t bytes[32];
} PfDigest;

PfDigest pf_digest(const void *data, size_t size);

/** The digest of a protobuf message's packed form, which is never held in memory. */
PfDigest pf_digest_message(const void *message);

/** Reads the file a piece at a time. Returns false, with errno set, if it cannot. */
bool pf_digest_file(const char *path, PfDigest *digest);

typedef struct {
    char text[65];
} PfDigestText;

/** In hexadecimal. */
PfDigestText pf_digest_text(const PfDigest *digest);

static inline bool pf_digest_is(const PfDigest *digest, ProtobufCBinaryData field)
{
    return field.len == sizeof digest->bytes && memcmp(field.data, digest->bytes, field.len) == 0;
}

static inline bool pf_digest_equal(const PfDigest *a, const PfDigest *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

/** Borrows @digest for a bytes field. */
static inline ProtobufCBinaryData pf_digest_field(const PfDigest *digest)
{
    return (ProtobufCBinaryData){sizeof digest->bytes, (uint8_t *)digest->bytes};
}

/** Returns false if @field has the wrong length. */
bool pf_digest_read(ProtobufCBinaryData field, PfDigest *digest);

/** Returns a table from PfDigest to GBytes, which owns both. */
GHashTable *pf_blob_table_new(void);
void pf_blob_table_add(GHashTable *table, const PfDigest *digest, GBytes *bytes);
