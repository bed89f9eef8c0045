#include "client/farm/send_build.h"

#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/job/manifest.h"
#include "worker/external/simulator.h"

#include <errno.h>
#include <stdio.h>

enum { DIGESTS_PER_REQUEST = 4096, CHUNK_OVERHEAD_BYTES = 1024 };

typedef struct {
    PfRemote *remote;
    uint64_t id;
    PfChunks *batch;
    size_t batch_bytes;
    uint64_t *bytes;
} Sender;

static bool flush(Sender *sender, GError **error)
{
    pf_automessage PfChunks *batch = sender->batch;
    sender->batch = pf_message_new(&pf_chunks__descriptor);
    sender->batch_bytes = 0;
    pf_automessage PfEnvelope *reply =
        pf_remote_ask(sender->remote, &PF_ENVELOPE(PUT_FILES, put_files, batch),
                      PF_ENVELOPE__BODY_MISSING, error);
    return reply != NULL;
}

/* Closes @stream, which may be NULL with errno set. */
static bool send_stream(Sender *sender, FILE *stream, const char *name, ProtobufCBinaryData digest,
                        uint64_t size, GError **error)
{
    if (stream == NULL)
        return pf_refuse(error, PF_NOWHERE, "cannot read '%s': %s", name, g_strerror(errno));
    bool is_sent = true;
    for (uint64_t offset = 0; is_sent && offset < size; offset += PF_CHUNK_BYTES) {
        const size_t length = MIN(size - offset, PF_CHUNK_BYTES);
        PfChunk *chunk = pf_message_new(&pf_chunk__descriptor);
        PF_APPEND(sender->batch, chunks, chunk);
        chunk->job = sender->id;
        chunk->digest = pf_message_bytes(digest.data, digest.len);
        chunk->size = size;
        chunk->offset = offset;
        chunk->data = (ProtobufCBinaryData){length, g_malloc(length)};
        sender->batch_bytes += length + CHUNK_OVERHEAD_BYTES;
        *sender->bytes += length;
        is_sent = (fread(chunk->data.data, 1, length, stream) == length ||
                   pf_fail(error, "'%s' changed while it was sent; submit it again", name)) &&
                  (sender->batch_bytes < PF_CHUNK_BYTES || flush(sender, error));
    }
    fclose(stream);
    return is_sent;
}

/* Sends those of @count files that are missing. The reply lists them in the order asked. */
static bool send_some(Sender *sender, const char *folder, PfBuildEntry *const *files, size_t count,
                      GError **error)
{
    ProtobufCBinaryData digests[DIGESTS_PER_REQUEST];
    for (size_t i = 0; i < count; i++)
        digests[i] = files[i]->digest;
    PfDigests wanted = {PROTOBUF_C_MESSAGE_INIT(&pf_digests__descriptor), count, digests};
    pf_automessage PfEnvelope *reply =
        pf_remote_ask(sender->remote, &PF_ENVELOPE(WANT_MISSING, want_missing, &wanted),
                      PF_ENVELOPE__BODY_MISSING, error);
    for (size_t i = 0, next = 0; reply != NULL && i < count && next < reply->missing->n_digests;
         i++) {
        PfDigest digest;
        if (!pf_digest_read(digests[i], &digest) ||
            !pf_digest_is(&digest, reply->missing->digests[next]))
            continue;
        next++;
        g_autofree char *path = g_build_filename(folder, files[i]->path, NULL);
        if (!send_stream(sender, fopen(path, "rbe"), path, digests[i], files[i]->size, error))
            return false;
    }
    return reply != NULL;
}

/* One entry for each different content. */
static GPtrArray *list_contents(const PfManifest *manifest)
{
    GPtrArray *files = g_ptr_array_new();
    g_autoptr(GHashTable) seen =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    for (size_t i = 0; i < manifest->n_entries; i++) {
        PfBuildEntry *entry = manifest->entries[i];
        if (entry->size > 0 &&
            g_hash_table_add(seen, g_bytes_new_static(entry->digest.data, entry->digest.len)))
            g_ptr_array_add(files, entry);
    }
    return files;
}

static bool send_files(PfRemote *remote, const char *folder, const PfManifest *manifest,
                       uint64_t id, uint64_t *bytes, GError **error)
{
    g_autoptr(GPtrArray) files = list_contents(manifest);
    *bytes = 0;
    Sender sender = {remote, id, pf_message_new(&pf_chunks__descriptor), 0, bytes};
    bool is_sent = true;
    for (size_t first = 0; is_sent && first < files->len; first += DIGESTS_PER_REQUEST)
        is_sent = send_some(&sender, folder, (PfBuildEntry **)files->pdata + first,
                            MIN(files->len - first, DIGESTS_PER_REQUEST), error);
    g_autoptr(GBytes) packed = pf_message_pack(manifest);
    size_t size;
    void *data = (void *)g_bytes_get_data(packed, &size);
    const PfDigest digest = pf_digest(data, size);
    is_sent = is_sent &&
              send_stream(&sender, fmemopen(data, size, "rb"), folder, pf_digest_field(&digest),
                          size, error) &&
              flush(&sender, error);
    pf_message_free(sender.batch);
    return is_sent;
}

bool pf_remote_send_build(PfRemote *remote, const char *folder, const PfManifest *manifest,
                          const PfCompiled *compiled, uint64_t id, uint64_t *bytes, GError **error)
{
    const PfSimulator *simulator = pf_simulator_of(compiled->model);
    if (simulator == NULL || !simulator->spec->is_build)
        return pf_refuse(error, pf_place(folder, 0), "its " PF_BUILD_CONFIG " does not list '%s'",
                         compiled->model->name);
    const PfDigest digest = pf_digest_message(manifest);
    g_free(compiled->job->build.data);
    compiled->job->build = pf_message_bytes(digest.bytes, sizeof digest.bytes);
    return send_files(remote, folder, manifest, id, bytes, error);
}
