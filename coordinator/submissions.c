#include "coordinator/submissions.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/job/status.h"

enum { MAX_UPLOADS = 8, MAX_ACTIVE_JOBS = 2000, MAX_LABEL_BYTES = 200, MAX_OVERRIDES_BYTES = 2000 };
#define UPLOAD_PATIENCE_SECONDS 60.0

typedef struct {
    uint64_t id; /* First, as the key. */
    GByteArray *received;
    PfJobStatus *awaiting; /* While its client waits for a worker to describe its simulator. */
    double expires_at;
} Upload;

/** A whole job, being checked and stored. */
typedef struct {
    PfSubmissions *submissions;
    PfReply *reply;
    GBytes *packed;
    PfJob *job;
} Arrival;

static void free_upload(void *upload)
{
    g_byte_array_unref(((Upload *)upload)->received);
    pf_message_free(((Upload *)upload)->awaiting);
    g_free(upload);
}

PfSubmissions *pf_submissions_new(PfWorkers *workers, PfReplies *replies)
{
    const PfSubmissions submissions = {
        workers, replies, g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_upload)};
    return g_memdup2(&submissions, sizeof submissions);
}

void pf_submissions_free(PfSubmissions *submissions)
{
    if (submissions != NULL)
        g_hash_table_unref(submissions->uploads);
    g_free(submissions);
}

static gboolean has_expired(void *upload, G_GNUC_UNUSED void *value, G_GNUC_UNUSED void *data)
{
    return pf_now() > ((Upload *)upload)->expires_at;
}

void pf_submissions_tick(PfSubmissions *submissions)
{
    g_hash_table_foreach_remove(submissions->uploads, has_expired, NULL);
}

PfJobStatus *pf_submissions_find(const PfSubmissions *submissions, uint64_t id)
{
    const Upload *upload = g_hash_table_lookup(submissions->uploads, &id);
    return upload == NULL ? NULL : upload->awaiting;
}

static void list_awaiting(G_GNUC_UNUSED void *id, void *upload, void *status)
{
    const PfJobStatus *awaiting = ((Upload *)upload)->awaiting;
    if (awaiting != NULL)
        PF_APPEND((PfStatus *)status, jobs, pf_message_copy(awaiting));
}

void pf_submissions_list(const PfSubmissions *submissions, PfStatus *status)
{
    g_hash_table_foreach(submissions->uploads, list_awaiting, status);
}

static Upload *add_upload(PfSubmissions *submissions, uint64_t id)
{
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){.id = id, .received = g_byte_array_new()};
    g_hash_table_remove(submissions->uploads, &id);
    g_hash_table_add(submissions->uploads, upload);
    return upload;
}

static PfJobStatus *new_status(const PfSubmissions *submissions, const PfPeer *from, uint64_t id,
                               const char *name)
{
    g_autofree char *user = pf_listener_name(submissions->replies->listener, from);
    PfJobStatus *status = pf_status_new(id, name, user);
    status->owner_key = g_strdup(from->key.text);
    return status;
}

static bool check_id(uint64_t id, GError **error)
{
    return (id != 0 && id >> PF_JOB_ID_BITS == 0) ||
           pf_refuse(error, PF_NOWHERE, "the submission is malformed");
}

bool pf_submissions_send_offer(PfSubmissions *submissions, const PfPeer *from,
                               const PfWantOffer *wanted, GError **error)
{
    if (!check_id(wanted->job, error))
        return false;
    Upload *upload = g_hash_table_lookup(submissions->uploads, &wanted->job);
    if (upload != NULL && upload->awaiting != NULL && pf_job_has_ended(upload->awaiting))
        return pf_job_succeeded(upload->awaiting, error);
    const PfOffer *offer =
        pf_workers_find_simulator(submissions->workers, wanted->model, wanted->version, error);
    if (*error != NULL)
        return false;
    if (offer == NULL && upload == NULL && !pf_jobs_find(submissions->workers->jobs, wanted->job) &&
        g_hash_table_size(submissions->uploads) < MAX_ACTIVE_JOBS) {
        upload = add_upload(submissions, wanted->job);
        upload->awaiting = new_status(submissions, from, wanted->job, wanted->name);
        upload->awaiting->message = pf_make_printable(g_strdup_printf(
            "waiting for a worker with the simulator '%.100s'%s%.100s", wanted->model,
            wanted->version[0] != '\0' ? " of version " : "", wanted->version));
    }
    if (upload != NULL) /* With an offer, its client needs time to compile it. */
        upload->expires_at = pf_now() + (offer ? UPLOAD_PATIENCE_SECONDS : PF_SILENCE_SECONDS);
    PfOffer none = PF_OFFER__INIT;
    pf_listener_send(submissions->replies->listener, from,
                     &PF_ENVELOPE(OFFER, offer, offer != NULL ? (PfOffer *)offer : &none));
    return true;
}

static PfEnvelope new_receipt(uint64_t received)
{
    PfChunk *receipt = pf_message_new(&pf_chunk__descriptor);
    receipt->offset = received;
    return PF_ENVELOPE(CHUNK, chunk, receipt);
}

static PfReply *defer_receipt(PfSubmissions *submissions, const PfPeer *from, PfEnvelope *request,
                              uint64_t received)
{
    PfReply *reply = pf_reply_defer(submissions->replies, from, request, NULL);
    reply->envelope = new_receipt(received);
    return reply;
}

static void store(void *data, const GError *error)
{
    g_autofree Arrival *arrival = data;
    g_autoptr(GBytes) packed = arrival->packed;
    pf_automessage PfJob *job = arrival->job;
    PfJobs *jobs = arrival->submissions->workers->jobs;
    const PfSubmit *submit = arrival->reply->request->submit;
    if (error != NULL || pf_jobs_find(jobs, submit->chunk->job) != NULL) {
        arrival->reply->envelope.chunk->offset = 0; /* Its twin came first, so it starts over. */
        pf_reply_send(arrival->reply, error);
        return;
    }
    PfJobStatus *status =
        new_status(arrival->submissions, &arrival->reply->to, submit->chunk->job, submit->name);
    status->priority = CLAMP(submit->priority, -PF_MAX_PRIORITY, PF_MAX_PRIORITY);
    status->label = pf_make_printable(g_strndup(submit->label, MAX_LABEL_BYTES));
    status->overrides = pf_make_printable(g_strndup(submit->overrides, MAX_OVERRIDES_BYTES));
    pf_jobs_submit(jobs, status, g_steal_pointer(&job), packed, pf_reply_send, arrival->reply);
}

static bool check_job(const Arrival *arrival, GError **error)
{
    const PfJob *job = arrival->job;
    const PfServerOptions *options = arrival->submissions->workers->jobs->options;
    const char *own = pf_other_version(options, job->recipe->model, job->recipe->model_version);
    if (own != NULL)
        return pf_fail(error,
                       "the job has version %.40s of the model '%s' and the coordinator has "
                       "version %s; use one release of playfarm everywhere",
                       job->recipe->model_version, job->recipe->model, own);
    if (job->build.len > 0 && !pf_listener_allows(arrival->submissions->replies->listener,
                                                  &arrival->reply->to, PF_ROLE_BUILDER))
        return pf_fail(error, PF_NO_BUILDER);
    return pf_allowance_parse(job->max_failures, PF_NOWHERE, &(PfAllowance){0}, error);
}

/* Hashing and unpacking a large job would hold up the loop. */
static bool unpack(void *data, GError **error)
{
    Arrival *arrival = data;
    const PfDigest digest =
        pf_digest(g_bytes_get_data(arrival->packed, NULL), g_bytes_get_size(arrival->packed));
    if (!pf_digest_is(&digest, arrival->reply->request->submit->chunk->digest))
        return pf_fail(error, "the job arrived damaged; submit it again");
    return (arrival->job = pf_job_unpack(arrival->packed, error)) != NULL;
}

static void admit(void *data, const GError *error)
{
    Arrival *arrival = data;
    g_autoptr(GError) refusal = NULL;
    if (error != NULL || !check_job(arrival, &refusal) || arrival->job->build.len == 0)
        store(arrival, error != NULL ? error : refusal);
    else
        pf_builds_seal(arrival->submissions->workers->builds, arrival->job->build, store, arrival);
}

/* The same job may be sent twice. The journal's first chunk holds the digest of the whole. */
static bool compare_with_stored(PfReply *reply, GError **error)
{
    const PfChunk *sent = reply->request->submit->chunk;
    pf_automessage PfChunk *stored = pf_stored_job_chunk(reply->context, 0, error);
    PfDigest digest;
    return stored != NULL &&
           ((pf_digest_read(stored->digest, &digest) && pf_digest_is(&digest, sent->digest)) ||
            pf_refuse(error, PF_NOWHERE,
                      "another job has the id %s: this one, its files or its simulator differ; "
                      "choose another --id, or remove that job",
                      pf_job_id_text(sent->job).text));
}

static void count_if_begun(G_GNUC_UNUSED void *id, void *upload, void *count)
{
    *(size_t *)count += ((Upload *)upload)->received->len > 0;
}

/* Returns NULL while too many others are uploading; the client then tries again. */
static Upload *find_upload(PfSubmissions *submissions, const PfChunk *chunk)
{
    Upload *upload = g_hash_table_lookup(submissions->uploads, &chunk->job);
    if (upload != NULL && upload->received->len > 0)
        return upload;
    size_t n_begun = 0;
    g_hash_table_foreach(submissions->uploads, count_if_begun, &n_begun);
    return chunk->data.len == chunk->size || n_begun < MAX_UPLOADS
               ? add_upload(submissions, chunk->job)
               : NULL;
}

bool pf_submissions_take_chunk(PfSubmissions *submissions, const PfPeer *from, PfEnvelope *request,
                               GError **error)
{
    PfJobs *jobs = submissions->workers->jobs;
    const PfChunk *chunk = request->submit->chunk;
    if (chunk == NULL || chunk->size > PF_JOB_MAX_BYTES || chunk->offset > chunk->size ||
        chunk->data.len == 0 || chunk->data.len > chunk->size - chunk->offset)
        return check_id(0, error);
    if (!check_id(chunk->job, error))
        return false;
    PfServerJob *known = pf_jobs_find(jobs, chunk->job);
    if (known != NULL && !known->is_arriving) {
        PfReply *reply = defer_receipt(submissions, from, request, chunk->size);
        reply->context = &known->stored;
        pf_reply_from_disk(reply, jobs->disk, compare_with_stored);
        return true;
    }
    if (jobs->live->len >= MAX_ACTIVE_JOBS)
        return pf_fail(error, "%d jobs are unfinished; wait for some to end", MAX_ACTIVE_JOBS);

    Upload *upload = known == NULL ? find_upload(submissions, chunk) : NULL;
    if (upload != NULL && chunk->offset == upload->received->len)
        g_byte_array_append(upload->received, chunk->data.data, (guint)chunk->data.len);
    if (upload != NULL)
        upload->expires_at = pf_now() + UPLOAD_PATIENCE_SECONDS;
    PfReply *reply = defer_receipt(submissions, from, request, upload ? upload->received->len : 0);
    if (upload == NULL || upload->received->len < chunk->size) {
        pf_reply_send(reply, NULL);
        return true;
    }
    const Arrival arrival = {submissions, reply, g_byte_array_free_to_bytes(upload->received),
                             NULL};
    upload->received = g_byte_array_new();
    g_hash_table_remove(submissions->uploads, upload);
    pf_disk_thread_run(jobs->disk, unpack, admit, g_memdup2(&arrival, sizeof arrival));
    return true;
}
