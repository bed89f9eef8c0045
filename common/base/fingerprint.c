#include "common/base/fingerprint.h"

#include "common/base/message.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

void pf_fingerprint_add(PfFingerprint *print, const void *data, size_t size)
{
    const XXH128_hash_t added = XXH3_128bits(data, size);
    const uint64_t both[] = {print->low, print->high, added.low64, added.high64};
    const XXH128_hash_t joined = XXH3_128bits(both, sizeof both);
    *print = (PfFingerprint){joined.low64, joined.high64};
}

void pf_fingerprint_add_text(PfFingerprint *print, const char *text)
{
    pf_fingerprint_add(print, text, text != NULL ? strlen(text) : 0);
}

void pf_fingerprint_add_message(PfFingerprint *print, const void *message)
{
    g_autoptr(GBytes) packed = pf_message_pack(message);
    pf_fingerprint_add(print, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
}
