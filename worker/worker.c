/*
 * A connection is a session. When it breaks, both ends forget its tasks, the coordinator hands them
 * out again and the worker starts afresh; so nothing needs acknowledging or sending twice.
 */
#include "worker/worker.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "worker/external/simulator.h"
#include "worker/file_cache.h"
#include "worker/pool.h"

#include <unistd.h>

#define TICK_SECONDS 0.1
#define RETRY_SECONDS 0.5
#define LEAVING_SECONDS 1.0
enum { SMALL_ANSWER_BYTES = 1024, MOST_ANSWERS_AT_ONCE = 256 };

typedef struct {
    const PfWorkerOptions *options;
    PfHello *hello;
    PfLink *link;
    PfPool *pool;
    PfFileCache *cache;
    GQueue parked;     /* Of PfTask, waiting for their loaded jobs. */
    GPtrArray *unsent; /* Of PfAnswer. */

    bool connected, joined, leaving;
    double heard_at, spoke_at, busy_at, retry_at, heartbeat_seconds;
    char *last_trouble;
    GError *fatal;
} Worker;

static PfHello *new_hello(const PfWorkerOptions *options)
{
    PfHello *hello = pf_message_new(&pf_hello__descriptor);
    hello->name = options->name != NULL ? g_strdup(options->name)
                                        : g_strdup_printf("%s/%d", g_get_host_name(), getpid());
    hello->process = pf_hash_pair(g_random_int(), g_random_int());
    hello->threads = options->threads;
    hello->memory = options->memory;
    hello->accepts_builds = options->builds != NULL;
    for (char **tag = options->tags; tag != NULL && *tag != NULL; tag++)
        PF_APPEND(hello, tags, g_strdup(*tag));
    for (const PfModel *const *model = options->models; *model != NULL; model++) {
        const PfSimulator *simulator = pf_simulator_of(*model);
        PfOffer built_in = PF_OFFER__INIT;
        built_in.model = (char *)(*model)->name;
        built_in.version = (char *)(*model)->version;
        PfOffer *offer = pf_message_copy(simulator != NULL ? simulator->offer : &built_in);
        PF_APPEND(hello, offers, offer);
    }
    return hello;
}

static void say(Worker *worker, PfEnvelope envelope)
{
    if (worker->connected)
        pf_link_send(worker->link, &envelope);
    worker->spoke_at = pf_now();
}

static void flush_answers(Worker *worker)
{
    GPtrArray *unsent = worker->unsent;
    if (unsent->len == 0)
        return;
    PfEnvelope envelope = PF_ENVELOPE(ANSWER, answer, unsent->pdata[unsent->len - 1]);
    envelope.earlier_answers = (PfAnswer **)unsent->pdata;
    envelope.n_earlier_answers = unsent->len - 1;
    say(worker, envelope);
    g_ptr_array_set_size(unsent, 0);
}

/* Takes @answer. Small ones wait for the next flush, and share its message. */
static void send_answer(Worker *worker, PfAnswer *answer)
{
    if (answer->failure != NULL)
        pf_note("a run failed: %s", answer->failure->message);
    for (size_t i = 0; i < answer->n_kept; i++)
        if (pf_run_has_failed(answer->kept[i]))
            pf_note("a run failed: the simulator %s", answer->kept[i]->cause);
    g_ptr_array_add(worker->unsent, answer);
    if (answer->sums.len > SMALL_ANSWER_BYTES || answer->n_kept > 0 || answer->failure != NULL ||
        worker->unsent->len == MOST_ANSWERS_AT_ONCE)
        flush_answers(worker);
}

/* The same trouble is logged once, however often it comes back. */
static void disconnect(Worker *worker, const char *trouble)
{
    if (g_strcmp0(trouble, worker->last_trouble) != 0)
        pf_note("%s; will keep trying", trouble);
    g_free(worker->last_trouble);
    worker->last_trouble = g_strdup(trouble);

    pf_link_close(worker->link, 0);
    pf_pool_clear(worker->pool);
    pf_file_cache_cancel(worker->cache, 0);
    g_queue_clear_full(&worker->parked, pf_message_free);
    g_ptr_array_set_size(worker->unsent, 0);
    worker->connected = worker->joined = false;
    worker->retry_at = pf_now() + RETRY_SECONDS * g_random_double_range(0.5, 1.5);
}

static void meet_trouble(Worker *worker, GError *trouble)
{
    if (pf_link_is_hopeless(worker->link) && worker->fatal == NULL)
        worker->fatal = g_error_copy(trouble);
    else
        disconnect(worker, trouble->message);
    g_error_free(trouble);
}

static void connect_anew(Worker *worker)
{
    GError *trouble = NULL;
    if (!pf_link_open(worker->link, &trouble)) {
        meet_trouble(worker, trouble);
        return;
    }
    worker->connected = true;
    worker->heartbeat_seconds = PF_HEARTBEAT_SECONDS;
    worker->heard_at = pf_now();
    say(worker, PF_ENVELOPE(HELLO, hello, worker->hello));
}

/* Takes @task, and starts it, answers it or parks it. */
static void place_task(Worker *worker, PfTask *task)
{
    g_autoptr(GError) error = NULL;
    PfLoadedJob *loaded = worker->leaving ? NULL : pf_file_cache_find(worker->cache, task, &error);
    if (loaded != NULL) {
        pf_pool_add(worker->pool, loaded, task);
    } else if (error != NULL || worker->leaving) {
        send_answer(worker, pf_answer_nothing(task->id, error, pf_work_of(task->span).cell, 0));
        pf_message_free(task);
    } else {
        g_queue_push_tail(&worker->parked, task);
    }
}

/* Looks at each parked task again, and hands back those of @dropped_job. */
static void revisit_parked(Worker *worker, uint64_t dropped_job)
{
    for (size_t left = worker->parked.length; left > 0; left--) {
        PfTask *task = g_queue_pop_head(&worker->parked);
        if (task->job != dropped_job) {
            place_task(worker, task);
            continue;
        }
        send_answer(worker, pf_answer_nothing(task->id, NULL, 0, 0));
        pf_message_free(task);
    }
}

static void handle(Worker *worker, PfEnvelope *envelope)
{
    switch (envelope->body_case) {
    case PF_ENVELOPE__BODY_TASK:
        for (size_t i = 0; i < envelope->n_earlier_tasks; i++)
            place_task(worker, g_steal_pointer(&envelope->earlier_tasks[i]));
        place_task(worker, g_steal_pointer(&envelope->task));
        break;
    case PF_ENVELOPE__BODY_CHUNK:
        if (!pf_file_cache_receive(worker->cache, g_steal_pointer(&envelope->chunk)))
            disconnect(worker, "a file arrived damaged");
        break;
    case PF_ENVELOPE__BODY_DROP:
        pf_pool_end_tasks(worker->pool, envelope->drop->job, PF_PACE_ABANDON);
        pf_file_cache_cancel(worker->cache, envelope->drop->job);
        if (pf_file_cache_unload(worker->cache, envelope->drop->job))
            pf_pool_tidy(worker->pool);
        revisit_parked(worker, envelope->drop->job);
        break;
    case PF_ENVELOPE__BODY_GOODBYE:
        disconnect(worker, "the coordinator ended the connection");
        break;
    case PF_ENVELOPE__BODY_REFUSAL:
        pf_fail(&worker->fatal, "the coordinator turned this worker away: %s",
                pf_make_printable(envelope->refusal->message));
        break;
    default:
        break;
    }
}

static void listen_to_coordinator(Worker *worker)
{
    GError *trouble = NULL;
    while (worker->connected && worker->fatal == NULL) {
        pf_automessage PfEnvelope *envelope = pf_link_receive(worker->link, &trouble);
        if (envelope == NULL)
            break;
        worker->heard_at = pf_now();
        worker->heartbeat_seconds =
            MAX(worker->heartbeat_seconds, MIN(envelope->heartbeat_seconds, 1000));
        if (!worker->joined && envelope->body_case == PF_ENVELOPE__BODY_HEARTBEAT) {
            pf_note("joined %s as %s, with %u thread%s", pf_link_address(worker->link),
                    worker->hello->name, worker->hello->threads,
                    worker->hello->threads == 1 ? "" : "s");
            g_clear_pointer(&worker->last_trouble, g_free);
            worker->joined = true;
        }
        handle(worker, envelope);
    }
    if (trouble != NULL)
        meet_trouble(worker, trouble);
}

static void speak_to_coordinator(Worker *worker)
{
    for (PfAnswer *answer; (answer = pf_pool_take_answer(worker->pool)) != NULL;)
        send_answer(worker, answer);
    flush_answers(worker);
    for (PfChunk *request; (request = pf_file_cache_take_request(worker->cache));
         pf_message_free(request))
        say(worker, PF_ENVELOPE(WANT_CHUNK, want_chunk, request));
    if (pf_now() - worker->spoke_at >= worker->heartbeat_seconds)
        say(worker, PF_BARE_ENVELOPE(HEARTBEAT, heartbeat));
}

static void step(Worker *worker)
{
    if (!worker->connected && !worker->leaving && pf_now() >= worker->retry_at)
        connect_anew(worker);
    const PfWorkerOptions *options = worker->options;
    const int descriptors[] = {pf_pool_descriptor(worker->pool), options->stop_descriptor};
    pf_link_wait(worker->link, descriptors, options->stop != NULL ? 2 : 1, TICK_SECONDS);
    listen_to_coordinator(worker);
    if (pf_file_cache_has_news(worker->cache))
        revisit_parked(worker, 0);

    const double now = pf_now();
    if (pf_pool_load(worker->pool) + worker->parked.length > 0)
        worker->busy_at = now;
    pf_pool_tick(worker->pool, now);
    speak_to_coordinator(worker);
    const double patience = PF_MISSED_HEARTBEATS * worker->heartbeat_seconds;
    if (worker->connected && now - worker->heard_at > patience &&
        pf_link_silence(worker->link) > patience) {
        g_autofree char *trouble = pf_link_describe_silence(worker->link);
        disconnect(worker, trouble);
    }
}

/* Only the end of the process stops a run that does not stop itself. A thread's process goes on. */
static bool needs_restart(const Worker *worker)
{
    return pf_pool_has_crashed(worker->pool) ||
           (pf_pool_is_stuck(worker->pool) && worker->options->stop == NULL);
}

static bool should_leave(const Worker *worker)
{
    const PfWorkerOptions *options = worker->options;
    if (options->idle_exit > 0 && pf_now() - worker->busy_at > options->idle_exit) {
        pf_note("no work for %g s", options->idle_exit);
        return true;
    }
    return (options->stop != NULL ? *options->stop : pf_stop_requested()) ||
           worker->fatal != NULL || needs_restart(worker);
}

/* Hands in what is finished; the goodbye hands back the rest. */
static void leave(Worker *worker)
{
    worker->leaving = true;
    pf_pool_end_tasks(worker->pool, 0, PF_PACE_WRAP_UP);
    const double deadline = pf_now() + LEAVING_SECONDS;
    while (worker->joined && worker->fatal == NULL && worker->options->stop == NULL &&
           pf_pool_load(worker->pool) > 0 && pf_now() < deadline)
        step(worker);
    say(worker, PF_BARE_ENVELOPE(GOODBYE, goodbye));
    pf_link_close(worker->link, worker->joined ? LEAVING_SECONDS : 0);
}

PfWorkerEnd pf_worker_run(void *zmq_context, const PfWorkerOptions *options, GError **error)
{
    g_autoptr(PfLink) link = pf_link_new(zmq_context, &options->link, error);
    if (link == NULL)
        return PF_WORKER_REFUSED;
    Worker worker = {.options = options,
                     .hello = new_hello(options),
                     .link = link,
                     .pool = pf_pool_new(options->threads),
                     .unsent = g_ptr_array_new_with_free_func(pf_message_free),
                     .busy_at = pf_now()};
    worker.cache =
        pf_file_cache_new(options->models, options->builds, pf_pool_descriptor(worker.pool));
    while (!should_leave(&worker))
        step(&worker);
    leave(&worker);

    const bool crashed = needs_restart(&worker);
    pf_pool_free(worker.pool);
    pf_file_cache_free(worker.cache);
    g_queue_clear_full(&worker.parked, pf_message_free);
    g_ptr_array_unref(worker.unsent);
    pf_message_free(worker.hello);
    g_free(worker.last_trouble);
    if (worker.fatal == NULL)
        return crashed ? PF_WORKER_CRASHED : PF_WORKER_LEFT;
    g_propagate_error(error, worker.fatal);
    return PF_WORKER_REFUSED;
}
