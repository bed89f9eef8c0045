#include "coordinator/desk.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/crew.h"
#include "coordinator/roster.h"

enum { MAX_UPLOADS = 8, MAX_ACTIVE_JOBS = 2000, PIECE_OVERHEAD_BYTES = 64 };
enum { MAX_NAME_BYTES = 200 };
#define UPLOAD_PATIENCE_SECONDS 30.0

/** A job on its way here. */
typedef struct {
    uint64_t id; /* First, as the key. */
    GByteArray *received;
    PfJobStatus *awaiting; /* While its client waits for a worker to describe its simulator. */
    double touched_at;
} Upload;

typedef struct {
    PfServer *server;
    const PfPeer *from;
} Request;

static void free_upload(void *upload)
{
    g_byte_array_unref(((Upload *)upload)->received);
    pf_message_free(((Upload *)upload)->awaiting);
    g_free(upload);
}

GHashTable *pf_desk_uploads_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, free_upload);
}

static gboolean has_stopped(void *upload, G_GNUC_UNUSED void *value, void *server)
{
    const Upload *own = upload;
    const double patience = own->awaiting != NULL ? PF_SILENCE_SECONDS : UPLOAD_PATIENCE_SECONDS;
    return ((PfServer *)server)->now - own->touched_at > patience;
}

void pf_desk_tick(PfServer *server)
{
    g_hash_table_foreach_remove(server->uploads, has_stopped, server);
}

static bool reply(const Request *request, PfEnvelope envelope)
{
    pf_gate_send(request->server->gate, request->from, &envelope);
    return true;
}

/* Lists one job, or all for 0. What is in memory is newer than the catalog. */
static PfStatus *list_jobs(PfServer *server, uint64_t id, GError **error)
{
    pf_automessage PfStatus *status = pf_message_new(&pf_status__descriptor);
    if (server->catalog != NULL && !pf_catalog_list(server->catalog, id, status, error))
        return NULL;
    for (size_t i = 0; i < status->n_jobs; i++) {
        PfRosterJob *job = pf_roster_find(server, status->jobs[i]->id);
        if (job != NULL) {
            pf_message_free(status->jobs[i]);
            status->jobs[i] = pf_message_copy(pf_roster_status(server, job));
        }
    }
    for (size_t i = 0; i < server->roster->len; i++) {
        PfRosterJob *job = server->roster->pdata[i];
        if (job->adopted && (id == 0 || id == job->status->id))
            PF_APPEND(status, jobs, pf_message_copy(pf_roster_status(server, job)));
    }
    return g_steal_pointer(&status);
}

static PfStatus *find_job(PfServer *server, uint64_t id, GError **error)
{
    pf_automessage PfStatus *status = list_jobs(server, id, error);
    if (status != NULL && (id == 0 || status->n_jobs == 0)) {
        pf_refuse(error, PF_NOWHERE, "there is no job %s; 'playfarm status' lists them",
                  pf_job_id_text(id).text);
        return NULL;
    }
    return g_steal_pointer(&status);
}

static void list_awaiting(G_GNUC_UNUSED void *id, void *upload, void *status)
{
    const PfJobStatus *awaiting = ((Upload *)upload)->awaiting;
    if (awaiting != NULL)
        PF_APPEND((PfStatus *)status, jobs, pf_message_copy(awaiting));
}

static PfJobStatus *find_awaiting(const PfServer *server, uint64_t id)
{
    const Upload *upload = g_hash_table_lookup(server->uploads, &id);
    return upload == NULL ? NULL : upload->awaiting;
}

static bool answer_query(const Request *request, uint64_t id, GError **error)
{
    PfJobStatus *awaiting = find_awaiting(request->server, id);
    if (awaiting != NULL) {
        PfStatus alone = {PROTOBUF_C_MESSAGE_INIT(&pf_status__descriptor), 1, &awaiting, 0, NULL};
        return reply(request, PF_ENVELOPE(STATUS, status, &alone));
    }
    pf_automessage PfStatus *status = (id == 0 ? list_jobs : find_job)(request->server, id, error);
    if (status != NULL && id == 0) {
        g_hash_table_foreach(request->server->uploads, list_awaiting, status);
        pf_crew_list(request->server, status);
    }
    return status != NULL && reply(request, PF_ENVELOPE(STATUS, status, status));
}

static bool cancel(const Request *request, uint64_t id, GError **error)
{
    PfJobStatus *awaiting = find_awaiting(request->server, id);
    if (awaiting != NULL) {
        awaiting->state = PF_JOB_STATE__JOB_CANCELLED;
        awaiting->message[0] = '\0';
    }
    PfRosterJob *job = pf_roster_find(request->server, id);
    if (job != NULL && !pf_job_has_ended(job->status))
        pf_roster_end(request->server, job, PF_JOB_STATE__JOB_CANCELLED, NULL);
    return answer_query(request, id, error);
}

static bool remove_job(const Request *request, uint64_t id, GError **error)
{
    PfServer *server = request->server;
    pf_automessage PfStatus *status = find_job(server, id, error);
    if (status == NULL)
        return false;
    if (!pf_job_has_ended(status->jobs[0]))
        return pf_fail(error, "job %s has not ended; cancel it first", pf_job_id_text(id).text);
    PfRosterJob *job = pf_roster_find(server, id);
    if (job != NULL)
        pf_roster_forget(server, job);
    if (!pf_catalog_remove(server->catalog, id, error))
        return false;
    pf_note("job %s removed", pf_job_id_text(id).text);
    return reply(request, PF_ENVELOPE(STATUS, status, status));
}

static bool acknowledge(const Request *request, uint64_t received)
{
    PfChunk receipt = PF_CHUNK__INIT;
    receipt.offset = received;
    return reply(request, PF_ENVELOPE(CHUNK, chunk, &receipt));
}

static bool finish_upload(PfServer *server, const PfSubmit *submit, Upload *upload, GError **error)
{
    const PfDigest digest = pf_digest(upload->received->data, upload->received->len);
    g_autoptr(GBytes) packed = g_bytes_new_static(upload->received->data, upload->received->len);
    const bool stored = pf_digest_is(&digest, submit->chunk->digest)
                            ? pf_roster_submit(server, submit, packed, error)
                            : pf_fail(error, "the job arrived damaged; submit it again");
    g_hash_table_remove(server->uploads, upload);
    return stored;
}

static Upload *add_upload(PfServer *server, uint64_t id)
{
    Upload *upload = g_new(Upload, 1);
    *upload = (Upload){.id = id, .received = g_byte_array_new(), .touched_at = server->now};
    g_hash_table_add(server->uploads, upload);
    return upload;
}

static void count_if_begun(G_GNUC_UNUSED void *id, void *upload, void *count)
{
    *(size_t *)count += ((Upload *)upload)->received->len > 0;
}

/* Returns NULL while too many others are uploading; the client then tries again. */
static Upload *find_upload(PfServer *server, const PfChunk *chunk)
{
    Upload *upload = g_hash_table_lookup(server->uploads, &chunk->job);
    const bool is_whole = chunk->data.len == chunk->size && chunk->offset == 0;
    if (upload != NULL && upload->received->len > 0)
        return upload;
    size_t n_begun = 0;
    g_hash_table_foreach(server->uploads, count_if_begun, &n_begun);
    if (!is_whole && n_begun >= MAX_UPLOADS)
        return NULL;
    g_hash_table_remove(server->uploads, &chunk->job);
    return add_upload(server, chunk->job);
}

static PfJobStatus *new_awaiting(const PfWantOffer *wanted)
{
    PfJobStatus *status = pf_message_new(&pf_job_status__descriptor);
    status->id = wanted->job;
    status->name = pf_make_printable(g_strndup(wanted->name, MAX_NAME_BYTES));
    status->state = PF_JOB_STATE__JOB_WAITING;
    status->message = pf_make_printable(
        g_strdup_printf("waiting for a worker with the simulator '%.100s'", wanted->model));
    status->seconds_left = -1;
    return status;
}

static bool send_offer(const Request *request, const PfWantOffer *wanted, GError **error)
{
    PfServer *server = request->server;
    if (wanted->job == 0 || wanted->job >> PF_JOB_ID_BITS != 0)
        return pf_refuse(error, PF_NOWHERE, "the submission is malformed");
    Upload *upload = g_hash_table_lookup(server->uploads, &wanted->job);
    if (upload != NULL && upload->awaiting != NULL && pf_job_has_ended(upload->awaiting))
        return pf_job_succeeded(upload->awaiting, error);
    const PfOffer *offer = pf_crew_find_simulator(server, wanted->model);
    if (offer != NULL) {
        if (upload != NULL && upload->awaiting != NULL)
            upload->touched_at = server->now + UPLOAD_PATIENCE_SECONDS; /* Time to compile it. */
        return reply(request, PF_ENVELOPE(OFFER, offer, (PfOffer *)offer));
    }
    pf_automessage PfStatus *known = list_jobs(server, wanted->job, error);
    if (known == NULL)
        return false;
    if (upload == NULL && known->n_jobs == 0 &&
        g_hash_table_size(server->uploads) < MAX_ACTIVE_JOBS) {
        upload = add_upload(server, wanted->job);
        upload->awaiting = new_awaiting(wanted);
    }
    if (upload != NULL)
        upload->touched_at = server->now;
    return reply(request, PF_ENVELOPE(OFFER, offer, &(PfOffer)PF_OFFER__INIT));
}

static bool take_submission(const Request *request, const PfSubmit *submit, GError **error)
{
    PfServer *server = request->server;
    const PfChunk *chunk = submit->chunk;
    if (chunk == NULL || chunk->job == 0 || chunk->job >> PF_JOB_ID_BITS != 0 ||
        chunk->size > PF_JOB_MAX_BYTES || chunk->offset > chunk->size || chunk->data.len == 0 ||
        chunk->data.len > chunk->size - chunk->offset)
        return pf_refuse(error, PF_NOWHERE, "the submission is malformed");
    pf_automessage PfStatus *known = list_jobs(server, chunk->job, error);
    if (known == NULL || known->n_jobs > 0)
        return known != NULL && acknowledge(request, chunk->size);
    if (server->roster->len >= MAX_ACTIVE_JOBS)
        return pf_fail(error, "%d jobs are unfinished; wait for some to end", MAX_ACTIVE_JOBS);

    Upload *upload = find_upload(server, chunk);
    if (upload == NULL)
        return acknowledge(request, 0);
    upload->touched_at = server->now;
    if (chunk->offset == upload->received->len)
        g_byte_array_append(upload->received, chunk->data.data, (guint)chunk->data.len);
    const uint64_t received = upload->received->len;
    return (received < chunk->size || finish_upload(server, submit, upload, error)) &&
           acknowledge(request, received);
}

/* Returns the job's journal. If it had to be opened, it is also put in @opened. */
static PfJournal *reach_journal(PfServer *server, uint64_t id, PfJournal **opened, GError **error)
{
    const PfRosterJob *job = pf_roster_find(server, id);
    if (job != NULL && job->journal != NULL)
        return job->journal;
    pf_automessage PfStatus *status = find_job(server, id, error);
    g_autofree char *path = pf_catalog_journal_path(server->catalog, id);
    return *opened = status == NULL ? NULL : pf_journal_open(path, error);
}

static bool send_job(const Request *request, const PfChunk *wanted, GError **error)
{
    g_autoptr(PfJournal) opened = NULL;
    PfJournal *journal = reach_journal(request->server, wanted->job, &opened, error);
    pf_automessage PfChunk *chunk =
        journal == NULL ? NULL : pf_journal_job_chunk(journal, wanted->offset, error);
    return chunk != NULL && reply(request, PF_ENVELOPE(CHUNK, chunk, chunk));
}

typedef struct {
    PfPieces *pieces;
    size_t bytes;
} Batch;

static bool add_piece(void *data, const PfJournalRow *row, G_GNUC_UNUSED GError **error)
{
    Batch *batch = data;
    const PfWorkSpan span = pf_span_of(row->work);
    PfPiece *piece = pf_message_new(&pf_piece__descriptor);
    piece->span = g_memdup2(&span, sizeof span);
    piece->sums = pf_message_bytes(row->sums.data, row->sums.len);
    PF_APPEND(batch->pieces, pieces, piece);
    batch->bytes += row->sums.len + PIECE_OVERHEAD_BYTES;
    return batch->bytes < PF_CHUNK_BYTES;
}

static bool send_pieces(const Request *request, const PfFetch *fetch, GError **error)
{
    g_autoptr(PfJournal) opened = NULL;
    PfJournal *journal = reach_journal(request->server, fetch->job, &opened, error);
    pf_automessage PfPieces *pieces = pf_message_new(&pf_pieces__descriptor);
    const PfWork start = {.cell = fetch->cell, .first_run = fetch->first_run};
    return journal != NULL &&
           pf_journal_visit(journal, start, true, add_piece, &(Batch){pieces, 0}, error) &&
           reply(request, PF_ENVELOPE(PIECES, pieces, pieces));
}

static bool serve(const Request *request, const PfEnvelope *envelope, GError **error)
{
    if (!pf_gate_allows(request->server->gate, request->from, PF_ROLE_CLIENT)) {
        pf_warn("refused a request with the key %s: it is no client's", request->from->key.text);
        return pf_fail(error, "the coordinator does not have this key on its list of clients");
    }
    if (envelope->body_case == PF_ENVELOPE__BODY_QUERY)
        return answer_query(request, envelope->query->job, error);
    if (request->server->catalog == NULL)
        return pf_fail(error, "that is a 'playfarm run', which works on its own job alone");
    switch (envelope->body_case) {
    case PF_ENVELOPE__BODY_SUBMIT:
        return take_submission(request, envelope->submit, error);
    case PF_ENVELOPE__BODY_WANT_OFFER:
        return send_offer(request, envelope->want_offer, error);
    case PF_ENVELOPE__BODY_CANCEL:
        return cancel(request, envelope->cancel->job, error);
    case PF_ENVELOPE__BODY_REMOVE:
        return remove_job(request, envelope->remove->job, error);
    case PF_ENVELOPE__BODY_WANT_JOB:
        return send_job(request, envelope->want_job, error);
    case PF_ENVELOPE__BODY_FETCH:
        return send_pieces(request, envelope->fetch, error);
    default:
        request->server->counters.bad_messages++;
        return pf_fail(error, "the coordinator does not know this request");
    }
}

void pf_desk_receive(PfServer *server, const PfPeer *from, const PfEnvelope *envelope)
{
    g_autoptr(GError) error = NULL;
    if (!serve(&(Request){server, from}, envelope, &error))
        pf_gate_refuse(server->gate, from, error);
}
