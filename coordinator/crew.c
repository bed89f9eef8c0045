#include "coordinator/crew.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/answers.h"
#include "coordinator/roster.h"

#include <stdlib.h>

enum { MAX_THREADS = 1024, MAX_OFFERS = 256, MAX_NAME_BYTES = 100, MAX_WORKERS = 100000 };

/** What a hand's offers lead to. */
typedef struct {
    PfOffer *offer;
    double made_at;
} Standing;

#define FOR_EACH_MEMBER(member, server)                     \
    GHashTableIter each_##member;                           \
    g_hash_table_iter_init(&each_##member, (server)->crew); \
    for (PfCrewMember * (member); g_hash_table_iter_next(&each_##member, (void **)&(member), NULL);)

static void say(PfServer *server, PfCrewMember *member, PfEnvelope envelope)
{
    member->unreachable |= !pf_gate_send(server->gate, &member->peer, &envelope);
    member->spoke_at = server->now;
}

/* Frees a member that has been taken out of the crew. */
static void dismiss(PfServer *server, PfCrewMember *member, bool lost, const char *why)
{
    pf_note("worker %s %s; %u tasks go out again", member->name, why,
            g_hash_table_size(member->hand.held));
    say(server, member, PF_BARE_ENVELOPE(GOODBYE, goodbye));
    pf_scheduler_remove_worker(server->scheduler, &member->hand, lost);
    server->counters.workers_lost += lost;
    server->has_fresh_work = true;
    g_hash_table_unref(member->hand.offers);
    g_free(member->name);
    g_free(member);
}

static void turn_away(PfServer *server, const PfPeer *peer, const char *name, const GError *reason)
{
    pf_warn("turned away worker %.100s: %s", name, reason->message);
    pf_gate_refuse(server->gate, peer, reason);
}

static bool check_standing(const PfServer *server, const PfPeer *peer, uint64_t process,
                           GError **error)
{
    if (!pf_gate_allows(server->gate, peer, PF_ROLE_WORKER))
        return pf_fail(error, "its key is not on the list of workers");
    for (size_t i = 0; i < server->banned->len; i++)
        if (g_array_index(server->banned, uint64_t, i) == process)
            return pf_fail(error, "its answers differ from those of other workers");
    return true;
}

static bool check_hello(const PfServer *server, const PfPeer *peer, const PfHello *hello,
                        GError **error)
{
    if (hello->threads == 0 || hello->threads > MAX_THREADS || hello->process == 0 ||
        hello->n_offers > MAX_OFFERS)
        return pf_fail(error, "its greeting is malformed");
    if (g_hash_table_size(server->crew) >= MAX_WORKERS)
        return pf_fail(error, "there are %d workers already", MAX_WORKERS);
    /* One with another version of a simulator may stay, and gets no task of this one. */
    for (size_t i = 0; i < hello->n_offers; i++)
        if (hello->offers[i]->hello[0] == '\0' &&
            !pf_server_check_version(server, "worker", hello->offers[i]->model,
                                     hello->offers[i]->version, error))
            return false;
    return check_standing(server, peer, hello->process, error);
}

static void free_standing(void *standing)
{
    pf_message_free(((Standing *)standing)->offer);
    g_free(standing);
}

static GHashTable *list_offers(const PfHello *hello, double now)
{
    GHashTable *offers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_standing);
    for (size_t i = 0; i < hello->n_offers; i++) {
        const PfOffer *offer = hello->offers[i];
        const Standing standing = {pf_message_copy(offer), now};
        g_hash_table_insert(offers, pf_offer_text(offer->model, offer->version),
                            g_memdup2(&standing, sizeof standing));
    }
    return offers;
}

static void greet(PfServer *server, const PfPeer *peer, const PfHello *hello)
{
    g_autoptr(GError) error = NULL;
    if (!check_hello(server, peer, hello, &error)) {
        turn_away(server, peer, hello->name, error);
        return;
    }
    PfCrewMember *member = g_new(PfCrewMember, 1);
    *member = (PfCrewMember){.peer = *peer,
                             .hand = {.process = hello->process,
                                      .threads = hello->threads,
                                      .offers = list_offers(hello, server->now)},
                             .name = pf_make_printable(g_strndup(hello->name, MAX_NAME_BYTES)),
                             .heard_at = server->now,
                             .rate.marked_at = server->now};
    g_hash_table_add(server->crew, member);
    pf_scheduler_add_worker(server->scheduler, &member->hand);
    say(server, member, PF_BARE_ENVELOPE(HEARTBEAT, heartbeat));
    server->has_fresh_work = true;
    pf_note("worker %s joined with %u thread%s", member->name, hello->threads,
            hello->threads == 1 ? "" : "s");
    for (size_t i = 0; i < hello->n_offers; i++) {
        g_autoptr(GError) differs = NULL;
        const PfOffer *offer = hello->offers[i];
        if (!pf_server_check_version(server, "worker", offer->model, offer->version, &differs))
            pf_warn("worker %s has another version of '%s', %.100s, so it gets none of its runs",
                    member->name, offer->model, offer->version);
    }
}

static void feed(PfServer *server, PfCrewMember *member, bool ahead)
{
    const PfLease *lease;
    while (!member->unreachable &&
           (lease = pf_scheduler_lease(server->scheduler, &member->hand, ahead, server->now))) {
        const PfRosterJob *job = lease->job->owner;
        PfWorkSpan span;
        PfTask task = pf_active_job_task(job->active, lease, &span);
        task.job = job->status->id;
        say(server, member, PF_ENVELOPE(TASK, task, &task));
    }
}

void pf_crew_feed(PfServer *server)
{
    server->has_fresh_work = false;
    for (int ahead = 0; ahead <= 1 && server->roster->len > 0; ahead++) {
        FOR_EACH_MEMBER (member, server)
            feed(server, member, ahead);
    }
}

static void send_chunk(PfServer *server, PfCrewMember *member, const PfChunk *request)
{
    const PfRosterJob *job = pf_roster_find(server, request->job);
    PfDigest digest;
    GBytes *blob = job != NULL && job->active != NULL && pf_digest_read(request->digest, &digest)
                       ? g_hash_table_lookup(job->active->blobs, &digest)
                       : NULL;
    if (blob == NULL) {
        PfJobId gone = PF_JOB_ID__INIT;
        gone.job = request->job;
        say(server, member, PF_ENVELOPE(DROP, drop, &gone));
        return;
    }
    PfChunk chunk = pf_chunk_of(blob, request->offset);
    chunk.job = request->job;
    chunk.digest = request->digest;
    say(server, member, PF_ENVELOPE(CHUNK, chunk, &chunk));
}

static void take_answer(PfServer *server, PfCrewMember *member, const PfAnswer *answer)
{
    g_autoptr(GError) error = NULL;
    if (!check_standing(server, &member->peer, member->hand.process, &error) ||
        !pf_answer_accept(server, member, answer, &error)) {
        turn_away(server, &member->peer, member->name, error);
        g_hash_table_remove(server->crew, member);
        dismiss(server, member, false, "was turned away");
    } else if (answer->failure == NULL && answer->runs_played > 0) {
        /* One that hands work back may be leaving, so it waits for the next tick. */
        feed(server, member, false);
        feed(server, member, true);
    }
}

void pf_crew_receive(PfServer *server, const PfPeer *from, const PfEnvelope *envelope)
{
    PfCrewMember *member = g_hash_table_lookup(server->crew, from);
    if (member == NULL) {
        if (envelope->body_case == PF_ENVELOPE__BODY_HELLO)
            greet(server, from, envelope->hello);
        else if (envelope->body_case != PF_ENVELOPE__BODY_GOODBYE)
            pf_gate_send(server->gate, from, &PF_BARE_ENVELOPE(GOODBYE, goodbye));
        return;
    }
    member->heard_at = server->now;
    if (envelope->body_case == PF_ENVELOPE__BODY_ANSWER) {
        take_answer(server, member, envelope->answer);
    } else if (envelope->body_case == PF_ENVELOPE__BODY_WANT_CHUNK) {
        send_chunk(server, member, envelope->want_chunk);
    } else if (envelope->body_case == PF_ENVELOPE__BODY_GOODBYE) {
        g_hash_table_remove(server->crew, member);
        dismiss(server, member, false, "left");
    }
}

/* Returns why @member must go, or NULL. */
static const char *look_after(PfServer *server, PfCrewMember *member)
{
    g_autoptr(GError) error = NULL;
    if (!check_standing(server, &member->peer, member->hand.process, &error)) {
        turn_away(server, &member->peer, member->name, error);
        return "was turned away";
    }
    if (server->now - member->spoke_at >= PF_HEARTBEAT_SECONDS)
        say(server, member, PF_BARE_ENVELOPE(HEARTBEAT, heartbeat));
    if (server->now - member->rate.marked_at >= 1)
        pf_rate_update(&member->rate, server->now);
    if (member->unreachable)
        return "is gone";
    return server->now - member->heard_at > PF_SILENCE_SECONDS ? "fell silent" : NULL;
}

void pf_crew_tick(PfServer *server)
{
    FOR_EACH_MEMBER (member, server) {
        const char *why = look_after(server, member);
        if (why == NULL)
            continue;
        g_hash_table_iter_remove(&each_member);
        dismiss(server, member, member->unreachable, why);
    }
}

void pf_crew_drop_job(PfServer *server, uint64_t id, const char *needs)
{
    PfJobId job = PF_JOB_ID__INIT;
    job.job = id;
    FOR_EACH_MEMBER (member, server)
        if (g_hash_table_size(member->hand.held) > 0 &&
            g_hash_table_contains(member->hand.offers, needs))
            say(server, member, PF_ENVELOPE(DROP, drop, &job));
}

void pf_crew_clear(PfServer *server)
{
    FOR_EACH_MEMBER (member, server) {
        g_hash_table_iter_remove(&each_member);
        dismiss(server, member, false, "is let go");
    }
}

static gboolean is_simulator(G_GNUC_UNUSED void *text, void *standing, void *name)
{
    const PfOffer *offer = ((Standing *)standing)->offer;
    return offer->hello[0] != '\0' && g_ascii_strcasecmp(offer->model, name) == 0;
}

const PfOffer *pf_crew_find_simulator(const PfServer *server, const char *name)
{
    const Standing *first = NULL;
    FOR_EACH_MEMBER (member, server) {
        const Standing *own = g_hash_table_find(member->hand.offers, is_simulator, (char *)name);
        if (own != NULL && (first == NULL || own->made_at < first->made_at))
            first = own;
    }
    return first == NULL ? NULL : first->offer;
}

uint32_t pf_crew_count_able(const PfServer *server, const char *needs)
{
    uint32_t count = 0;
    FOR_EACH_MEMBER (member, server)
        count += g_hash_table_contains(member->hand.offers, needs) ? 1 : 0;
    return count;
}

bool pf_crew_can_take(const PfServer *server, const PfLease *lease)
{
    FOR_EACH_MEMBER (member, server)
        if (pf_hand_may_take(&member->hand, lease))
            return true;
    return false;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(PfWorkerStatus *const *)a)->name, (*(PfWorkerStatus *const *)b)->name);
}

void pf_crew_list(const PfServer *server, PfStatus *status)
{
    FOR_EACH_MEMBER (member, server) {
        PfWorkerStatus *worker = pf_message_new(&pf_worker_status__descriptor);
        worker->name = g_strdup(member->name);
        worker->threads = member->hand.threads;
        worker->tasks = g_hash_table_size(member->hand.held);
        worker->runs_done = member->rate.total;
        worker->runs_per_second = member->rate.per_second;
        PF_APPEND(status, workers, worker);
    }
    if (status->n_workers > 1)
        qsort(status->workers, status->n_workers, sizeof *status->workers, compare_names);
}
