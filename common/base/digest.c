#include "common/base/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    ProtobufCBuffer buffer;
    GChecksum *checksum;
} Hasher;

static PfDigest finish(GChecksum *checksum)
{
    PfDigest digest;
    size_t size = sizeof digest.bytes;
    g_checksum_get_digest(checksum, digest.bytes, &size);
    g_checksum_free(checksum);
    return digest;
}

PfDigest pf_digest(const void *data, size_t size)
{
    GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, data, (gssize)size);
    return finish(checksum);
}

static void hash_more(ProtobufCBuffer *buffer, size_t size, const uint8_t *data)
{
    g_checksum_update(((Hasher *)buffer)->checksum, data, (gssize)size);
}

PfDigest pf_digest_message(const void *message)
{
    Hasher hasher = {{hash_more}, g_checksum_new(G_CHECKSUM_SHA256)};
    protobuf_c_message_pack_to_buffer(message, &hasher.buffer);
    return finish(hasher.checksum);
}

bool pf_digest_file(const char *path, PfDigest *digest)
{
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    GChecksum *checksum = g_checksum_new(G_CHECKSUM_SHA256);
    uint8_t piece[1 << 16];
    ssize_t count;
    while ((count = read(file, piece, sizeof piece)) > 0)
        g_checksum_update(checksum, piece, count);
    const int cause = errno;
    close(file);
    *digest = finish(checksum);
    errno = cause;
    return count == 0;
}

PfDigestText pf_digest_text(const PfDigest *digest)
{
    PfDigestText text;
    for (size_t i = 0; i < sizeof digest->bytes; i++)
        g_snprintf(text.text + 2 * i, 3, "%02x", digest->bytes[i]);
    return text;
}

bool pf_digest_read(ProtobufCBinaryData field, PfDigest *digest)
{
    if (field.len != sizeof digest->bytes)
        return false;
    memcpy(digest->bytes, field.data, field.len);
    return true;
}

static guint hash_digest(gconstpointer digest)
{
    guint hash;
    memcpy(&hash, digest, sizeof hash);
    return hash;
}

static gboolean same_digest(gconstpointer a, gconstpointer b)
{
    return pf_digest_equal(a, b);
}

GHashTable *pf_blob_table_new(void)
{
    return g_hash_table_new_full(hash_digest, same_digest, g_free, (GDestroyNotify)g_bytes_unref);
}

void pf_blob_table_add(GHashTable *table, const PfDigest *digest, GBytes *bytes)
{
    g_hash_table_replace(table, g_memdup2(digest, sizeof *digest), g_bytes_ref(bytes));
}
