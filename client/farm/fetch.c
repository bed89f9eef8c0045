#include "client/farm/fetch.h"

#include "client/farm/output.h"
#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/job/failures.h"
#include "common/job/job.h"
#include "common/result/write/writer.h"

static PfJob *download_job(PfRemote *remote, uint64_t id, GError **error)
{
    g_autoptr(GByteArray) packed = g_byte_array_new();
    PfChunk wanted = PF_CHUNK__INIT;
    for (wanted.job = id;; wanted.offset = packed->len) {
        pf_automessage PfEnvelope *reply = pf_remote_ask(
            remote, &PF_ENVELOPE(WANT_JOB, want_job, &wanted), PF_ENVELOPE__BODY_CHUNK, error);
        if (reply == NULL)
            return NULL;
        const PfChunk *chunk = reply->chunk;
        g_byte_array_append(packed, chunk->data.data, (guint)chunk->data.len);
        if (chunk->data.len > 0 && packed->len < MIN(chunk->size, PF_JOB_MAX_BYTES))
            continue;
        const PfDigest digest = pf_digest(packed->data, packed->len);
        PfJob *job = pf_digest_is(&digest, chunk->digest)
                         ? pf_message_unpack(&pf_job__descriptor, packed->data, packed->len)
                         : NULL;
        if (job == NULL)
            pf_fail(error, "the job arrived damaged; fetch it again");
        return job;
    }
}

static bool stream_pieces(PfRemote *remote, uint64_t id, PfWriter *writer, GError **error)
{
    PfFetch fetch = PF_FETCH__INIT;
    fetch.job = id;
    while (!pf_stop_requested()) {
        pf_automessage PfEnvelope *reply = pf_remote_ask(remote, &PF_ENVELOPE(FETCH, fetch, &fetch),
                                                         PF_ENVELOPE__BODY_PIECES, error);
        if (reply == NULL || reply->pieces->n_pieces == 0)
            return reply != NULL;
        for (size_t i = 0; i < reply->pieces->n_pieces; i++) {
            const PfWork work = pf_work_of(reply->pieces->pieces[i]->span);
            if (!pf_writer_add_piece(writer, reply->pieces->pieces[i], error))
                return false;
            fetch.cell = work.cell + work.n_cells;
            fetch.first_run = work.first_run + work.n_runs;
        }
    }
    return pf_fail(error, "stopped; no result was written");
}

static bool check_state(const PfJobStatus *status, bool partial, GError **error)
{
    if (partial || status->state == PF_JOB_STATE__JOB_DONE)
        return true;
    const char *hint = "--partial gives what is finished";
    if (pf_job_has_ended(status))
        return pf_fail(error, "job %s is not complete but %s; %s", pf_job_id_text(status->id).text,
                       pf_job_state_name(status->state), hint);
    return pf_fail(error, "job %s is only %.0f%% done; wait for it, or %s",
                   pf_job_id_text(status->id).text, 100 * MIN(status->progress, 0.99), hint);
}

bool pf_remote_fetch(PfRemote *remote, uint64_t id, const char *output, bool partial,
                     GError **error)
{
    pf_automessage PfStatus *status = pf_remote_manage(remote, PF_REMOTE_QUERY, id, error);
    if (status == NULL || !check_state(status->jobs[0], partial, error))
        return false;
    const bool complete = status->jobs[0]->state == PF_JOB_STATE__JOB_DONE;
    pf_automessage PfJob *job = download_job(remote, id, error);
    g_autoptr(PfLayout) layout = job == NULL ? NULL : pf_job_layout(job, error);
    if (layout == NULL)
        return false;
    pf_job_set_max_failures(job, status->jobs[0]->max_failures); /* `resume` may have raised it. */
    g_autoptr(PfAtomicFile) file = pf_output_open(output, complete ? layout : NULL, error);
    g_autoptr(PfWriter) writer = file == NULL ? NULL : pf_writer_new(job, layout, file);
    return writer != NULL && stream_pieces(remote, id, writer, error) &&
           pf_writer_finish(writer, complete, error);
}

bool pf_remote_run(PfRemote *remote, const PfJob *job, uint64_t id, const char *name,
                   const char *output, PfRemoteWaiter wait, const void *context, GError **error)
{
    PfSubmit details = PF_SUBMIT__INIT;
    details.name = (char *)name;
    if (!pf_remote_submit(remote, job, id, details, error))
        return false;
    const bool is_fetched =
        wait(remote, id, context, error) && pf_remote_fetch(remote, id, output, false, error);
    pf_message_free(pf_remote_manage(remote, PF_REMOTE_CANCEL, id, NULL));
    pf_message_free(pf_remote_manage(remote, PF_REMOTE_REMOVE, id, NULL));
    return is_fetched;
}
