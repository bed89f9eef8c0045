#include "common/base/fingerprint.h"

#include <protobuf-c/protobuf-c.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    ProtobufCBuffer buffer;
    XXH3_state_t state;
} Hasher;

static void join(PfFingerprint *print, XXH128_hash_t added)
{
    const uint64_t both[] = {print->low, print->high, added.low64, added.high64};
    const XXH128_hash_t joined = XXH3_128bits(both, sizeof both);
    *print = (PfFingerprint){joined.low64, joined.high64};
}

void pf_fingerprint_add(PfFingerprint *print, const void *data, size_t size)
{
    join(print, XXH3_128bits(data, size));
}

void pf_fingerprint_add_text(PfFingerprint *print, const char *text)
{
    pf_fingerprint_add(print, text, text != NULL ? strlen(text) : 0);
}

static void hash_more(ProtobufCBuffer *buffer, size_t size, const uint8_t *data)
{
    XXH3_128bits_update(&((Hasher *)(void *)buffer)->state, data, size);
}

void pf_fingerprint_add_message(PfFingerprint *print, const void *message)
{
    Hasher hasher = {.buffer = {hash_more}};
    XXH3_128bits_reset(&hasher.state);
    protobuf_c_message_pack_to_buffer(message, &hasher.buffer);
    join(print, XXH3_128bits_digest(&hasher.state));
}
