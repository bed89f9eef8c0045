#include "client/farm/remote.h"

#include "client/farm/progress.h"
#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/job/job.h"

#include <math.h>

/* A coordinator that has answered before is probably being restarted. */
#define RESTART_PATIENCE_SECONDS 60.0
#define RETRY_MICROSECONDS 250000
#define SLOWEST_POLL_SECONDS 0.5

struct PfRemote {
    PfZmq *context; /* NULL if it is borrowed. */
    PfLink *link;
    bool is_open, is_impatient;
    double patience;
};

PfRemote *pf_remote_new_within(void *zmq_context, const PfLinkOptions *options, double patience,
                               GError **error)
{
    g_autoptr(PfRemote) remote = g_new(PfRemote, 1);
    *remote =
        (PfRemote){.context = zmq_context == NULL ? pf_zmq_new() : NULL, .patience = patience};
    remote->link = pf_link_new(zmq_context ?: remote->context, options, error);
    return remote->link == NULL ? NULL : g_steal_pointer(&remote);
}

PfRemote *pf_remote_new(const PfLinkOptions *options, double patience, GError **error)
{
    return pf_remote_new_within(NULL, options, patience, error);
}

void pf_remote_keep_first_patience(PfRemote *remote)
{
    remote->is_impatient = true;
}

void pf_remote_free(PfRemote *remote)
{
    if (remote == NULL)
        return;
    pf_link_free(remote->link);
    g_clear_pointer(&remote->context, pf_zmq_free);
    g_free(remote);
}

/* Each attempt has a connection of its own, so a late reply cannot be taken for another's. */
static PfEnvelope *attempt(PfRemote *remote, const PfEnvelope *request, double seconds,
                           GError **error)
{
    if (!remote->is_open && !pf_link_open(remote->link, error))
        return NULL;
    pf_link_send(remote->link, request);
    PfEnvelope *reply = NULL;
    for (double end = pf_now() + seconds; reply == NULL && *error == NULL;) {
        pf_link_wait(remote->link, NULL, 0, fmax(end - pf_now(), 0.1));
        reply = pf_link_receive(remote->link, error);
        if (reply != NULL && reply->body_case == PF_ENVELOPE__BODY_HEARTBEAT) {
            g_clear_pointer(&reply, pf_message_free); /* It is waiting for its disk. */
            end = pf_now() + seconds;
        }
        if (reply == NULL && *error == NULL && pf_now() > end &&
            pf_link_silence(remote->link) > seconds / 2) {
            g_autofree char *silence = pf_link_describe_silence(remote->link);
            pf_fail(error, "%s", silence);
        }
    }
    remote->is_open = reply != NULL;
    return reply;
}

static PfEnvelope *persist(PfRemote *remote, const PfEnvelope *request, GError **error)
{
    const double start = pf_now();
    bool has_warned = false;
    for (;;) {
        g_autoptr(GError) trouble = NULL;
        /* A slow link gets more time with each attempt, up to a point. */
        const double seconds = PF_SILENCE_SECONDS + fmin(pf_now() - start, 25);
        PfEnvelope *reply = attempt(remote, request, seconds, &trouble);
        if (reply != NULL)
            return reply;
        if (pf_link_is_hopeless(remote->link) || pf_now() - start > remote->patience ||
            pf_stop_requested()) {
            g_propagate_error(error, g_steal_pointer(&trouble));
            return NULL;
        }
        if (!has_warned && pf_now() - start > PF_SILENCE_SECONDS) {
            pf_warn("%s; will keep trying", trouble->message);
            has_warned = true;
        }
        g_usleep(RETRY_MICROSECONDS);
    }
}

PfEnvelope *pf_remote_ask(PfRemote *remote, const PfEnvelope *request,
                          PfEnvelope__BodyCase expected, GError **error)
{
    pf_automessage PfEnvelope *reply = persist(remote, request, error);
    if (reply == NULL)
        return NULL;
    if (!remote->is_impatient)
        remote->patience = fmax(remote->patience, RESTART_PATIENCE_SECONDS);
    if (reply->body_case == expected)
        return g_steal_pointer(&reply);
    if (reply->body_case == PF_ENVELOPE__BODY_REFUSAL)
        pf_error_set(error, reply->refusal->bad_input ? PF_ERROR_INPUT : PF_ERROR_FAILED,
                     PF_NOWHERE, "%s", pf_make_printable(reply->refusal->message));
    else
        pf_fail(error, "the coordinator's reply makes no sense");
    return NULL;
}

uint64_t pf_job_id_draw(void)
{
    const uint64_t id = ((uint64_t)g_random_int() << 32 | g_random_int()) >> (64 - PF_JOB_ID_BITS);
    return MAX(id, 1);
}

bool pf_remote_submit(PfRemote *remote, const PfJob *job, uint64_t id, PfSubmit details,
                      GError **error)
{
    g_autoptr(GBytes) packed = pf_message_pack(job);
    const PfDigest digest = pf_digest(g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    for (uint64_t offset = 0; offset < g_bytes_get_size(packed);) {
        PfChunk chunk = pf_chunk_of(packed, offset);
        chunk.job = id;
        chunk.digest = pf_digest_field(&digest);
        details.chunk = &chunk;
        pf_automessage PfEnvelope *receipt = pf_remote_ask(
            remote, &PF_ENVELOPE(SUBMIT, submit, &details), PF_ENVELOPE__BODY_CHUNK, error);
        if (receipt == NULL)
            return false;
        if (receipt->chunk->offset <= offset)
            g_usleep(RETRY_MICROSECONDS);
        offset = receipt->chunk->offset;
    }
    return true;
}

static PfStatus *ask_status(PfRemote *remote, const PfEnvelope *request, uint64_t id,
                            GError **error)
{
    pf_automessage PfEnvelope *reply =
        pf_remote_ask(remote, request, PF_ENVELOPE__BODY_STATUS, error);
    if (reply != NULL && id != 0 && reply->status->n_jobs != 1) {
        pf_fail(error, "the coordinator's reply makes no sense");
        return NULL;
    }
    return reply == NULL ? NULL : g_steal_pointer(&reply->status);
}

PfStatus *pf_remote_resume(PfRemote *remote, uint64_t id, const char *max_failures, GError **error)
{
    PfJobChange change = PF_JOB_CHANGE__INIT;
    change.job = id;
    change.max_failures = (char *)(max_failures ?: "");
    return ask_status(remote, &PF_ENVELOPE(RESUME, resume, &change), id, error);
}

PfStatus *pf_remote_set_priority(PfRemote *remote, uint64_t id, int priority, GError **error)
{
    PfJobChange change = PF_JOB_CHANGE__INIT;
    change.job = id;
    change.priority = priority;
    return ask_status(remote, &PF_ENVELOPE(SET_PRIORITY, set_priority, &change), id, error);
}

PfStatus *pf_remote_manage(PfRemote *remote, PfRemoteAction action, uint64_t id, GError **error)
{
    PfJobId job = PF_JOB_ID__INIT;
    job.job = id;
    const PfEnvelope requests[] = {PF_ENVELOPE(QUERY, query, &job),
                                   PF_ENVELOPE(CANCEL, cancel, &job),
                                   PF_ENVELOPE(REMOVE, remove, &job)};
    return ask_status(remote, &requests[action], id, error);
}

/** Each query wakes four threads, so they are few until the job seems near its end. */
static double seconds_to_next_query(double waited, double progress)
{
    const double left = waited * (1 - progress) / fmax(progress, 0.01);
    return fmin(0.002 + fmax(waited / 20, fmin(waited, left) / 2), SLOWEST_POLL_SECONDS);
}

bool pf_remote_wait(PfRemote *remote, uint64_t id, bool quiet, GError **error)
{
    PfProgressLine progress = pf_progress_start(quiet);
    for (const double start = pf_now();; remote->patience = INFINITY) {
        pf_automessage PfStatus *status = pf_remote_manage(remote, PF_REMOTE_QUERY, id, error);
        if (status == NULL || pf_job_has_ended(status->jobs[0]) || pf_stop_requested()) {
            pf_progress_end(&progress);
            if (status != NULL && !pf_job_has_ended(status->jobs[0]))
                return pf_fail(error, "stopped waiting; job %s goes on", pf_job_id_text(id).text);
            if (status != NULL && status->jobs[0]->state == PF_JOB_STATE__JOB_DONE)
                pf_progress_warn(status->jobs[0]);
            return status != NULL && pf_job_succeeded(status->jobs[0], error);
        }
        pf_progress_show(&progress, status->jobs[0]);
        const double pause = seconds_to_next_query(pf_now() - start, status->jobs[0]->progress);
        g_usleep((gulong)(pause * G_USEC_PER_SEC));
    }
}
