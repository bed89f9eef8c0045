#include "coordinator/workers.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "common/net/socket.h"

#include <stdlib.h>
#include <sys/resource.h>

enum { MAX_THREADS = 1024, MAX_OFFERS = 256, MAX_NAME_BYTES = 100, MAX_WORKERS = 100000 };
enum { NAMES_LISTED = 5, SMALL_TASK_ROWS = 1000 };
#define HEARTBEATS_PER_SECOND 500.0

typedef struct {
    PfPeer peer; /* First, as the key. */
    PfSchedulerWorker scheduled;
    PfHello *hello;
    double heard_at, spoke_at;
    double heartbeat_seconds; /* The longest that it has been told. */
    bool unreachable;
    PfRate rate;
} Worker;

#define FOR_EACH_WORKER(worker, workers)                          \
    GHashTableIter each_##worker;                                 \
    g_hash_table_iter_init(&each_##worker, (workers)->connected); \
    for (Worker * (worker); g_hash_table_iter_next(&each_##worker, (void **)&(worker), NULL);)

PfWorkers *pf_workers_new(PfListener *listener, PfJobs *jobs, PfBuilds *builds)
{
    PfWorkers *workers = g_new(PfWorkers, 1);
    *workers = (PfWorkers){.listener = listener,
                           .jobs = jobs,
                           .builds = builds,
                           .connected = g_hash_table_new(pf_peer_hash, pf_peer_equal),
                           .held_tasks = g_ptr_array_new_with_free_func(pf_message_free),
                           .totals.faulty = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                           .ticked_at = pf_now()};
    return workers;
}

static void say(PfWorkers *workers, Worker *worker, PfEnvelope envelope)
{
    worker->heartbeat_seconds = envelope.heartbeat_seconds = MAX(
        worker->heartbeat_seconds, g_hash_table_size(workers->connected) / HEARTBEATS_PER_SECOND);
    worker->unreachable |= !pf_listener_send(workers->listener, &worker->peer, &envelope);
    worker->spoke_at = pf_now();
}

/* Frees a worker that has been taken out of the table. */
static void dismiss(PfWorkers *workers, Worker *worker, bool lost, const char *why)
{
    const double now = pf_now();
    pf_note("worker %s %s; %u tasks go out again", worker->scheduled.name, why,
            g_hash_table_size(worker->scheduled.held));
    say(workers, worker, PF_BARE_ENVELOPE(GOODBYE, goodbye));
    pf_scheduler_remove_worker(workers->jobs->scheduler, &worker->scheduled,
                               lost && now > workers->trusts_losses_from, now);
    workers->n_lost += lost;
    workers->jobs->has_fresh_work = true;
    g_hash_table_unref(worker->scheduled.offers);
    g_free(worker->scheduled.tags);
    g_free(worker->scheduled.name);
    pf_message_free(worker->hello);
    g_free(worker);
}

void pf_workers_free(PfWorkers *workers)
{
    if (workers == NULL)
        return;
    FOR_EACH_WORKER (worker, workers) {
        g_hash_table_iter_remove(&each_worker);
        dismiss(workers, worker, false, "is let go");
    }
    g_hash_table_unref(workers->connected);
    g_array_unref(workers->totals.faulty);
    g_ptr_array_unref(workers->held_tasks);
    g_free(workers);
}

static void turn_away(PfWorkers *workers, const PfPeer *peer, const char *name,
                      const GError *reason)
{
    pf_warn("turned away worker %.100s: %s", name, reason->message);
    pf_listener_refuse(workers->listener, peer, reason);
}

static bool check_allowed(const PfWorkers *workers, const PfPeer *peer, uint64_t process,
                          GError **error)
{
    if (!pf_listener_allows(workers->listener, peer, PF_ROLE_WORKER))
        return pf_fail(error, "its key is not on the list of workers");
    for (size_t i = 0; i < workers->totals.faulty->len; i++)
        if (g_array_index(workers->totals.faulty, uint64_t, i) == process)
            return pf_fail(error, "its answers differ from those of other workers");
    return true;
}

/* Some descriptors are kept for journals and clients. */
static bool check_room(const PfWorkers *workers, const PfPeer *peer, GError **error)
{
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    if (peer->descriptor > 0 &&
        (rlim_t)peer->descriptor + CLAMP(files.rlim_cur / 16, 6, 256) >= files.rlim_cur)
        return pf_fail(error,
                       "the coordinator is near its limit of %s open files, one for each worker; "
                       "raise it with 'ulimit -n', or use fewer workers with more threads",
                       pf_count_text(files.rlim_cur).text);
    return g_hash_table_size(workers->connected) < MAX_WORKERS ||
           pf_fail(error, "there are %d workers already", MAX_WORKERS);
}

static bool check_hello(const PfWorkers *workers, const PfPeer *peer, const PfHello *hello,
                        GError **error)
{
    if (hello->threads == 0 || hello->threads > MAX_THREADS || hello->process == 0 ||
        hello->n_offers > MAX_OFFERS || hello->n_tags > MAX_OFFERS)
        return pf_fail(error, "its greeting is malformed");
    for (size_t i = 0; i < hello->n_offers; i++) {
        const PfOffer *offer = hello->offers[i];
        const char *own = pf_other_version(workers->jobs->options, offer->model, offer->version);
        if (own != NULL && offer->hello[0] == '\0')
            return pf_fail(error,
                           "the worker has version %.40s of the model '%s' and the coordinator "
                           "has version %s; use one release of playfarm everywhere",
                           offer->version, offer->model, own);
        if (own != NULL)
            pf_warn(
                "worker %.100s has another version of '%s', %.100s, so it gets none of its runs",
                hello->name, offer->model, offer->version);
    }
    return check_allowed(workers, peer, hello->process, error) && check_room(workers, peer, error);
}

static PfSchedulerWorker describe(const PfHello *hello)
{
    PfSchedulerWorker worker = {.process = hello->process,
                                .threads = hello->threads,
                                .memory = hello->memory,
                                .offers =
                                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                .tags = g_new0(char *, hello->n_tags + 1),
                                .name = pf_make_printable(g_strndup(hello->name, MAX_NAME_BYTES))};
    for (size_t i = 0; i < hello->n_tags; i++)
        worker.tags[i] = hello->tags[i];
    for (size_t i = 0; i < hello->n_offers; i++) {
        const PfOffer *offer = hello->offers[i];
        g_hash_table_add(worker.offers,
                         pf_offer_text(offer->model, offer->version, offer->program));
        g_hash_table_add(worker.offers, pf_offer_text(offer->model, offer->version, ""));
    }
    if (hello->accepts_builds)
        g_hash_table_add(worker.offers, g_strdup(PF_OFFER_OF_BUILDS));
    return worker;
}

static void greet(PfWorkers *workers, const PfPeer *peer, PfEnvelope *envelope)
{
    const PfHello *hello = envelope->hello;
    g_autoptr(GError) error = NULL;
    if (!check_hello(workers, peer, hello, &error)) {
        turn_away(workers, peer, hello->name, error);
        return;
    }
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.peer = *peer,
                       .scheduled = describe(hello),
                       .hello = g_steal_pointer(&envelope->hello),
                       .heard_at = pf_now(),
                       .heartbeat_seconds = PF_HEARTBEAT_SECONDS,
                       .rate.marked_at = pf_now()};
    g_hash_table_add(workers->connected, worker);
    pf_scheduler_add_worker(workers->jobs->scheduler, &worker->scheduled);
    say(workers, worker, PF_BARE_ENVELOPE(HEARTBEAT, heartbeat));
    workers->jobs->has_fresh_work = true;
    g_autofree char *user = pf_listener_name(workers->listener, peer);
    pf_note("worker %s joined with %u thread%s, as %s", worker->scheduled.name, hello->threads,
            hello->threads == 1 ? "" : "s", user);
}

/* Sends those that are @held back, and then @last. */
static void send_tasks(PfWorkers *workers, Worker *worker, GPtrArray *held, PfTask *last)
{
    PfEnvelope envelope = PF_ENVELOPE(TASK, task, last);
    envelope.earlier_tasks = (PfTask **)held->pdata;
    envelope.n_earlier_tasks = held->len;
    say(workers, worker, envelope);
    g_ptr_array_set_size(held, 0);
}

static void feed(PfWorkers *workers, Worker *worker, bool ahead, double now)
{
    PfScheduler *scheduler = workers->jobs->scheduler;
    GPtrArray *held = workers->held_tasks;
    const PfLease *lease;
    while (!worker->unreachable &&
           (lease = pf_scheduler_lease(scheduler, &worker->scheduled, ahead, now))) {
        const PfServerJob *job = lease->job->data;
        PfWorkSpan span;
        PfTask task = pf_active_job_task(job->active, lease, &span);
        task.job = job->status->id;
        task.slots = pf_scheduler_slots(&worker->scheduled, lease->job);
        if (lease->check == NULL)
            task.seconds =
                pf_sizing_task_seconds(&lease->job->sizing, pf_scheduler_threads(scheduler));
        if (worker->scheduled.batch_size > 1 && task.n_rows <= SMALL_TASK_ROWS)
            g_ptr_array_add(held, pf_message_copy(&task));
        else
            send_tasks(workers, worker, held, &task);
    }
    if (held->len > 0) {
        pf_automessage PfTask *last = g_ptr_array_steal_index(held, held->len - 1);
        send_tasks(workers, worker, held, last);
    }
}

static void send_drop(PfWorkers *workers, Worker *worker, uint64_t id)
{
    PfJobId job = PF_JOB_ID__INIT;
    job.job = id;
    say(workers, worker, PF_ENVELOPE(DROP, drop, &job));
}

static void drop_stopped(PfWorkers *workers)
{
    GArray *stopped = workers->jobs->stopped;
    if (stopped->len == 0)
        return;
    FOR_EACH_WORKER (worker, workers)
        for (size_t i = 0; i < stopped->len; i++)
            send_drop(workers, worker, g_array_index(stopped, uint64_t, i));
    g_array_set_size(stopped, 0);
}

void pf_workers_feed(PfWorkers *workers)
{
    drop_stopped(workers);
    if (!workers->jobs->has_fresh_work)
        return;
    workers->jobs->has_fresh_work = false;
    const double now = pf_now();
    for (int ahead = 0; ahead <= 1 && workers->jobs->live->len > 0; ahead++) {
        FOR_EACH_WORKER (worker, workers)
            feed(workers, worker, ahead, now);
    }
}

static void send_chunk(PfWorkers *workers, Worker *worker, PfEnvelope *envelope)
{
    const PfChunk *request = envelope->want_chunk;
    const PfServerJob *job = pf_jobs_find(workers->jobs, request->job);
    const PfActiveJob *active = job == NULL ? NULL : job->active;
    if (active != NULL && request->in_build && active->job->build.len > 0) {
        pf_builds_send_chunk(workers->builds, &worker->peer, envelope);
        return;
    }
    PfDigest digest;
    GBytes *blob = active != NULL && pf_digest_read(request->digest, &digest)
                       ? g_hash_table_lookup(active->blobs, &digest)
                       : NULL;
    if (blob == NULL) {
        send_drop(workers, worker, request->job);
        return;
    }
    PfChunk chunk = pf_chunk_of(blob, request->offset);
    chunk.job = request->job;
    chunk.digest = request->digest;
    say(workers, worker, PF_ENVELOPE(CHUNK, chunk, &chunk));
}

static void take_answers(PfWorkers *workers, Worker *worker, const PfEnvelope *envelope)
{
    const PfAnswer *answer = envelope->answer;
    const uint64_t runs_before = workers->totals.runs;
    g_autoptr(GError) error = NULL;
    bool is_sound = check_allowed(workers, &worker->peer, worker->scheduled.process, &error);
    for (size_t i = 0; is_sound && i <= envelope->n_earlier_answers; i++)
        is_sound = pf_answer_accept(workers->jobs, &worker->scheduled,
                                    i < envelope->n_earlier_answers ? envelope->earlier_answers[i]
                                                                    : envelope->answer,
                                    &workers->totals, &error);
    if (!is_sound) {
        turn_away(workers, &worker->peer, worker->scheduled.name, error);
        g_hash_table_remove(workers->connected, worker);
        dismiss(workers, worker, false, "was turned away");
        return;
    }
    worker->rate.total += workers->totals.runs - runs_before;
    drop_stopped(workers);
    /* One that hands work back may be leaving, so it waits for the next tick. */
    for (int ahead = 0; ahead <= 1 && answer->failure == NULL && answer->runs_played > 0; ahead++)
        feed(workers, worker, ahead, worker->heard_at);
}

void pf_workers_receive(PfWorkers *workers, const PfPeer *from, PfEnvelope *envelope)
{
    Worker *worker = g_hash_table_lookup(workers->connected, from);
    if (worker == NULL) {
        if (envelope->body_case == PF_ENVELOPE__BODY_HELLO)
            greet(workers, from, envelope);
        else if (envelope->body_case != PF_ENVELOPE__BODY_GOODBYE)
            pf_listener_send(workers->listener, from, &PF_BARE_ENVELOPE(GOODBYE, goodbye));
        return;
    }
    worker->heard_at = pf_now();
    if (envelope->body_case == PF_ENVELOPE__BODY_ANSWER) {
        take_answers(workers, worker, envelope);
    } else if (envelope->body_case == PF_ENVELOPE__BODY_WANT_CHUNK) {
        send_chunk(workers, worker, envelope);
    } else if (envelope->body_case == PF_ENVELOPE__BODY_GOODBYE) {
        g_hash_table_remove(workers->connected, worker);
        dismiss(workers, worker, false, "left");
    }
}

/* Returns why @worker must go, or NULL. One whose bytes are still arriving is alive. */
static const char *check_liveness(PfWorkers *workers, Worker *worker, double now)
{
    if (now - worker->spoke_at >= worker->heartbeat_seconds)
        say(workers, worker, PF_BARE_ENVELOPE(HEARTBEAT, heartbeat));
    if (worker->unreachable)
        return "is gone";
    if (now - worker->rate.marked_at >= 1) {
        g_autoptr(GError) error = NULL;
        pf_rate_update(&worker->rate, now);
        if (!check_allowed(workers, &worker->peer, worker->scheduled.process, &error)) {
            turn_away(workers, &worker->peer, worker->scheduled.name, error);
            return "was turned away";
        }
    }
    const double patience = PF_MISSED_HEARTBEATS * worker->heartbeat_seconds;
    return now - worker->heard_at > patience && now > workers->trusts_losses_from &&
                   pf_socket_silence(worker->peer.descriptor) > patience
               ? "fell silent"
               : NULL;
}

void pf_workers_tick(PfWorkers *workers)
{
    const double now = pf_now();
    if (now - workers->ticked_at > PF_SILENCE_SECONDS / 2)
        workers->trusts_losses_from = now + PF_SILENCE_SECONDS;
    workers->ticked_at = now;
    FOR_EACH_WORKER (worker, workers) {
        const char *why = check_liveness(workers, worker, now);
        if (why == NULL)
            continue;
        g_hash_table_iter_remove(&each_worker);
        dismiss(workers, worker, worker->unreachable, why);
    }
}

/** The workers that offer one program. */
typedef struct {
    const PfOffer *offer;
    GString *names;
    unsigned count;
} Group;

static void join_group(GArray *groups, const PfOffer *offer, const char *name)
{
    Group *group = (Group *)(void *)groups->data, *end = group + groups->len;
    while (group < end && !(g_str_equal(group->offer->version, offer->version) &&
                            g_str_equal(group->offer->program, offer->program)))
        group++;
    if (group == end)
        g_array_append_vals(groups, &(Group){offer, g_string_new(name), 1}, 1);
    else if (group->count++ < NAMES_LISTED)
        g_string_append_printf(group->names, ", %s", name);
}

const PfOffer *pf_workers_find_simulator(const PfWorkers *workers, const char *name,
                                         const char *version, GError **error)
{
    g_autoptr(GArray) groups = g_array_sized_new(FALSE, FALSE, sizeof(Group), 1);
    FOR_EACH_WORKER (worker, workers) {
        for (size_t i = 0; i < worker->hello->n_offers; i++) {
            const PfOffer *offer = worker->hello->offers[i];
            if (offer->hello[0] != '\0' && g_ascii_strcasecmp(offer->model, name) == 0 &&
                (version[0] == '\0' || g_str_equal(version, offer->version) ||
                 g_str_equal(version, offer->program)))
                join_group(groups, offer, worker->scheduled.name);
        }
    }
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        g_string_append_printf(list, "\n  version %.100s, program %.100s: %s%s",
                               group->offer->version, group->offer->program, group->names->str,
                               group->count > NAMES_LISTED ? " and more" : "");
        g_string_free(group->names, TRUE);
    }
    if (groups->len > 1)
        pf_refuse(error, PF_NOWHERE,
                  "the workers disagree on what '%.100s' is:%s\nUpdate them, or name one version "
                  "or program in the job, as in: version: \"%.100s\"",
                  name, list->str, g_array_index(groups, Group, 0).offer->program);
    return groups->len == 1 ? g_array_index(groups, Group, 0).offer : NULL;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(PfWorkerStatus *const *)a)->name, (*(PfWorkerStatus *const *)b)->name);
}

void pf_workers_list(const PfWorkers *workers, PfStatus *status)
{
    FOR_EACH_WORKER (worker, workers) {
        PfWorkerStatus *listed = pf_message_new(&pf_worker_status__descriptor);
        listed->name = g_strdup(worker->scheduled.name);
        listed->threads = worker->scheduled.threads;
        listed->tasks = g_hash_table_size(worker->scheduled.held);
        listed->runs_done = worker->rate.total;
        listed->runs_per_second = worker->rate.per_second;
        listed->accepts_builds = worker->hello->accepts_builds;
        for (char **tag = worker->scheduled.tags; *tag != NULL; tag++)
            PF_APPEND(listed, tags, pf_make_printable(g_strndup(*tag, MAX_NAME_BYTES)));
        PF_APPEND(status, workers, listed);
    }
    if (status->n_workers > 1)
        qsort(status->workers, status->n_workers, sizeof *status->workers, compare_names);
}
