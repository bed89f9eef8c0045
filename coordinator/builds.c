#include "coordinator/builds.h"

#include "common/base/message.h"
#include "coordinator/storage/build_files.h"

typedef struct {
    PfBuilds *builds;
    PfDigests *digests;
    PfDiskDone *done;
    void *data;
} Operation;

static bool list_missing(PfReply *reply, G_GNUC_UNUSED GError **error)
{
    reply->envelope = PF_ENVELOPE(MISSING, missing, pf_message_new(&pf_digests__descriptor));
    pf_build_files_missing(reply->context, reply->request->want_missing, reply->envelope.missing);
    return true;
}

void pf_builds_list_missing(PfBuilds *builds, const PfPeer *from, PfEnvelope *request)
{
    pf_reply_from_disk(pf_reply_defer(builds->replies, from, request, builds->folder), builds->disk,
                       list_missing);
}

static bool put_files(PfReply *reply, GError **error)
{
    const PfChunks *given = reply->request->put_files;
    reply->envelope = PF_ENVELOPE(MISSING, missing, pf_message_new(&pf_digests__descriptor));
    for (size_t i = 0; i < given->n_chunks; i++)
        if (!pf_build_files_put(reply->context, given->chunks[i], error))
            return false;
    return true;
}

void pf_builds_put_files(PfBuilds *builds, const PfPeer *from, PfEnvelope *request)
{
    pf_reply_from_disk(pf_reply_defer(builds->replies, from, request, builds->folder), builds->disk,
                       put_files);
}

/* A refusal would send the worker away, so a file that cannot be read comes as an empty chunk. */
static bool read_chunk(PfReply *reply, G_GNUC_UNUSED GError **error)
{
    const PfChunk *wanted = reply->request->want_chunk;
    PfChunk *chunk = pf_build_files_get(reply->context, wanted, NULL);
    reply->envelope = PF_ENVELOPE(CHUNK, chunk, chunk != NULL ? chunk : pf_message_copy(wanted));
    return true;
}

void pf_builds_send_chunk(PfBuilds *builds, const PfPeer *from, PfEnvelope *request)
{
    pf_reply_from_disk(pf_reply_defer(builds->replies, from, request, builds->folder), builds->disk,
                       read_chunk);
}

static void finish(void *data, const GError *error)
{
    g_autofree Operation *operation = data;
    if (operation->done != NULL)
        operation->done(operation->data, error);
    pf_message_free(operation->digests);
}

static Operation *new_operation(PfBuilds *builds, PfDiskDone *done, void *data)
{
    const Operation operation = {builds, pf_message_new(&pf_digests__descriptor), done, data};
    return g_memdup2(&operation, sizeof operation);
}

static bool seal(void *data, GError **error)
{
    const Operation *operation = data;
    return pf_build_files_seal(operation->builds->folder, operation->digests->digests[0], error);
}

void pf_builds_seal(PfBuilds *builds, ProtobufCBinaryData digest, PfDiskDone *done, void *data)
{
    Operation *operation = new_operation(builds, done, data);
    PF_APPEND(operation->digests, digests, pf_message_bytes(digest.data, digest.len));
    pf_disk_thread_run(builds->disk, seal, finish, operation);
}

static bool trim(void *data, G_GNUC_UNUSED GError **error)
{
    const Operation *operation = data;
    pf_build_files_trim(operation->builds->folder, operation->builds->jobs->options->cache_bytes,
                        operation->digests);
    return true;
}

void pf_builds_trim(PfBuilds *builds)
{
    Operation *operation = new_operation(builds, NULL, NULL);
    for (size_t i = 0; i < builds->jobs->all->len; i++) {
        const PfJobStatus *job = ((PfServerJob *)builds->jobs->all->pdata[i])->status;
        if (job->build.len > 0 && job->state != PF_JOB_STATE__JOB_DONE)
            PF_APPEND(operation->digests, digests,
                      pf_message_bytes(job->build.data, job->build.len));
    }
    pf_disk_thread_run(builds->disk, trim, finish, operation);
}
