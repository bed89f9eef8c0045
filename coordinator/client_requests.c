#include "coordinator/client_requests.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/job/status.h"

typedef struct {
    const PfClientRequests *parts;
    PfJobs *jobs;
    const PfPeer *peer;
    PfEnvelope *envelope;
} Request;

static PfServerJob *find_job(const Request *request, uint64_t id, GError **error)
{
    PfServerJob *job = pf_jobs_find(request->jobs, id);
    if (job == NULL)
        pf_refuse(error, PF_NOWHERE, "there is no job %s; 'playfarm status' lists them",
                  pf_job_id_text(id).text);
    return job;
}

static PfStatus *list_one(const PfJobStatus *job)
{
    PfStatus *status = pf_message_new(&pf_status__descriptor);
    PF_APPEND(status, jobs, pf_message_copy(job));
    return status;
}

static PfStatus *list_all(const Request *request, bool with_history)
{
    PfStatus *status = pf_message_new(&pf_status__descriptor);
    for (size_t i = 0; i < request->jobs->all->len; i++)
        PF_APPEND(status, jobs,
                  pf_message_copy(pf_jobs_status(request->jobs, request->jobs->all->pdata[i])));
    pf_submissions_list(request->parts->submissions, status);
    pf_workers_list(request->parts->workers, status);
    if (with_history)
        pf_history_list(request->parts->history, status);
    return status;
}

static bool answer_query(const Request *request, const PfJobId *query, GError **error)
{
    const PfJobStatus *one = pf_submissions_find(request->parts->submissions, query->job);
    if (query->job != 0 && one == NULL) {
        PfServerJob *job = find_job(request, query->job, error);
        if (job == NULL)
            return false;
        one = pf_jobs_status(request->jobs, job);
    }
    pf_automessage PfStatus *status = one ? list_one(one) : list_all(request, query->with_history);
    pf_listener_send(request->parts->listener, request->peer, &PF_ENVELOPE(STATUS, status, status));
    return true;
}

/* A job from before owners were recorded is anybody's. */
static bool check_may_change(const Request *request, const PfJobStatus *job, const char *verb,
                             GError **error)
{
    const PfListener *listener = request->parts->listener;
    g_autofree char *user = pf_listener_name(listener, request->peer);
    if (job->owner[0] == '\0' || g_str_equal(job->owner_key, request->peer->key.text) ||
        pf_listener_allows(listener, request->peer, PF_ROLE_ADMIN)) {
        pf_note("%s asks to %s job %s", user, verb, pf_job_id_text(job->id).text);
        return true;
    }
    pf_warn("refused to let %s %s job %s", user, verb, pf_job_id_text(job->id).text);
    return pf_fail(error,
                   "job %s belongs to %s; only its own key, or one on the coordinator's "
                   "--allow-admins list, may %s it",
                   pf_job_id_text(job->id).text, job->owner, verb);
}

static PfServerJob *find_to_change(const Request *request, uint64_t id, const char *verb,
                                   GError **error)
{
    PfServerJob *job = find_job(request, id, error);
    return job != NULL && check_may_change(request, job->status, verb, error) ? job : NULL;
}

static PfReply *defer(const Request *request, void *context)
{
    return pf_reply_defer(request->parts->replies, request->peer, request->envelope, context);
}

/* Replies with the job's status as it is now, once the change is on the disk. */
static bool confirm(const Request *request, PfServerJob *job)
{
    PfReply *reply = defer(request, NULL);
    reply->envelope = PF_ENVELOPE(STATUS, status, list_one(pf_jobs_status(request->jobs, job)));
    pf_disk_thread_run(request->jobs->disk, NULL, pf_reply_send, reply);
    return true;
}

static bool cancel(const Request *request, const PfJobId *id, GError **error)
{
    PfJobStatus *awaiting = pf_submissions_find(request->parts->submissions, id->job);
    if (awaiting != NULL) {
        if (!check_may_change(request, awaiting, "cancel", error))
            return false;
        pf_status_set_state(awaiting, PF_JOB_STATE__JOB_CANCELLED, NULL);
        return answer_query(request, id, error);
    }
    PfServerJob *job = find_to_change(request, id->job, "cancel", error);
    if (job != NULL && !pf_job_has_ended(job->status))
        pf_jobs_end(request->jobs, job, PF_JOB_STATE__JOB_CANCELLED, NULL);
    return job != NULL && confirm(request, job);
}

static bool remove_job(const Request *request, uint64_t id, GError **error)
{
    PfServerJob *job = find_to_change(request, id, "remove", error);
    if (job == NULL)
        return false;
    if (!pf_job_has_ended(job->status))
        return pf_fail(error, "job %s has not ended; cancel it first", pf_job_id_text(id).text);
    pf_jobs_remove(request->jobs, job);
    pf_note("job %s removed", pf_job_id_text(id).text);
    return confirm(request, job);
}

static bool resume(const Request *request, const PfJobChange *change, GError **error)
{
    PfServerJob *job = find_to_change(request, change->job, "resume", error);
    if (job == NULL ||
        !pf_allowance_parse(change->max_failures, PF_NOWHERE, &(PfAllowance){0}, error))
        return false;
    if (job->status->build.len > 0 &&
        !pf_listener_allows(request->parts->listener, request->peer, PF_ROLE_BUILDER))
        return pf_fail(error, PF_NO_BUILDER);
    if (job->status->state == PF_JOB_STATE__JOB_DONE)
        return confirm(request, job);
    if (change->max_failures[0] != '\0')
        pf_message_set_text(&job->status->max_failures, change->max_failures);
    (pf_job_has_ended(job->status) ? pf_jobs_resume : pf_jobs_apply_status)(request->jobs, job);
    return confirm(request, job);
}

static bool set_priority(const Request *request, const PfJobChange *change, GError **error)
{
    PfServerJob *job = find_to_change(request, change->job, "change", error);
    if (job == NULL)
        return false;
    job->status->priority = CLAMP(change->priority, -PF_MAX_PRIORITY, PF_MAX_PRIORITY);
    pf_jobs_apply_status(request->jobs, job);
    return confirm(request, job);
}

static bool read_job_chunk(PfReply *reply, GError **error)
{
    PfChunk *chunk = pf_stored_job_chunk(reply->context, reply->request->want_job->offset, error);
    reply->envelope = PF_ENVELOPE(CHUNK, chunk, chunk);
    return chunk != NULL;
}

static bool read_pieces(PfReply *reply, GError **error)
{
    const PfFetch *fetch = reply->request->fetch;
    PfPieces *pieces = pf_stored_job_pieces(
        reply->context, (PfWork){.cell = fetch->cell, .first_run = fetch->first_run}, error);
    reply->envelope = PF_ENVELOPE(PIECES, pieces, pieces);
    return pieces != NULL;
}

static bool send_stored(const Request *request, uint64_t id, bool is_first,
                        bool (*read)(PfReply *, GError **), GError **error)
{
    PfServerJob *job = find_job(request, id, error);
    if (job == NULL)
        return false;
    if (request->jobs->catalog == NULL && !request->jobs->options->is_watched)
        return pf_fail(error, "that is a 'playfarm run', which writes its own result");
    if (job->is_arriving)
        return pf_fail(error, "job %s is still being stored", pf_job_id_text(id).text);
    if (is_first) {
        g_autofree char *user = pf_listener_name(request->parts->listener, request->peer);
        pf_note("%s fetches job %s", user, pf_job_id_text(id).text);
        pf_jobs_save(request->jobs, job);
    }
    pf_reply_from_disk(defer(request, &job->stored), request->jobs->disk, read);
    return true;
}

static bool take_build_files(const Request *request, GError **error)
{
    const PfClientRequests *parts = request->parts;
    if (!pf_listener_allows(parts->listener, request->peer, PF_ROLE_BUILDER)) {
        g_autofree char *user = pf_listener_name(parts->listener, request->peer);
        pf_warn("refused a build from %s, who is not on the --allow-builds list", user);
        return pf_fail(error, PF_NO_BUILDER);
    }
    (request->envelope->body_case == PF_ENVELOPE__BODY_PUT_FILES
         ? pf_builds_put_files
         : pf_builds_list_missing)(parts->builds, request->peer, request->envelope);
    return true;
}

/* Returns false without an error if @request is none. */
static bool serve_stored(const Request *request, GError **error)
{
    PfEnvelope *envelope = request->envelope;
    PfSubmissions *submissions = request->parts->submissions;
    if (request->jobs->catalog == NULL)
        return pf_fail(error, "that is a 'playfarm run', which works on its own job alone");
    switch (envelope->body_case) {
    case PF_ENVELOPE__BODY_SUBMIT:
        return pf_submissions_take_chunk(submissions, request->peer, envelope, error);
    case PF_ENVELOPE__BODY_WANT_OFFER:
        return pf_submissions_send_offer(submissions, request->peer, envelope->want_offer, error);
    case PF_ENVELOPE__BODY_WANT_MISSING:
    case PF_ENVELOPE__BODY_PUT_FILES:
        return take_build_files(request, error);
    case PF_ENVELOPE__BODY_REMOVE:
        return remove_job(request, envelope->remove->job, error);
    case PF_ENVELOPE__BODY_SET_PRIORITY:
        return set_priority(request, envelope->set_priority, error);
    default:
        return false;
    }
}

static bool serve(const Request *request, GError **error)
{
    const PfEnvelope *envelope = request->envelope;
    if (!pf_listener_allows(request->parts->listener, request->peer, PF_ROLE_CLIENT)) {
        pf_warn("refused a request with the key %s: it is no client's", request->peer->key.text);
        return pf_fail(error, "the coordinator does not have this key on its list of clients");
    }
    switch (envelope->body_case) {
    case PF_ENVELOPE__BODY_QUERY:
        return answer_query(request, envelope->query, error);
    case PF_ENVELOPE__BODY_CANCEL:
        return cancel(request, envelope->cancel, error);
    case PF_ENVELOPE__BODY_RESUME:
        return resume(request, envelope->resume, error);
    case PF_ENVELOPE__BODY_WANT_JOB:
        return send_stored(request, envelope->want_job->job, envelope->want_job->offset == 0,
                           read_job_chunk, error);
    case PF_ENVELOPE__BODY_FETCH:
        return send_stored(request, envelope->fetch->job, false, read_pieces, error);
    default:
        return serve_stored(request, error);
    }
}

bool pf_client_request_serve(const PfClientRequests *requests, const PfPeer *from,
                             PfEnvelope *envelope)
{
    g_autoptr(GError) error = NULL;
    if (serve(&(Request){requests, requests->jobs, from, envelope}, &error))
        return true;
    const bool is_request = error != NULL;
    if (!is_request)
        pf_fail(&error, "the coordinator does not know this request");
    pf_listener_refuse(requests->listener, from, error);
    return is_request;
}
