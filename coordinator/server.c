#include "coordinator/server.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/client_requests.h"
#include "coordinator/expiry.h"
#include "coordinator/job/status.h"
#include "coordinator/metrics.h"

#include <sys/resource.h>

#define TICK_SECONDS 0.1
#define SAVE_SECONDS 1.0
#define TRIM_SECONDS 600.0

struct PfServer {
    PfScheduler *scheduler;
    PfListener *listener;
    PfReplies replies;
    PfJobs *jobs;
    PfBuilds builds;
    PfWorkers *workers;
    PfSubmissions *submissions;
    PfMetrics *metrics;
    PfHistory history;

    double ticked_at, saved_at, trim_at;
    bool is_reading_keys;
    uint64_t n_bad_messages;
};

/* Each worker and each journal takes a descriptor. */
static void raise_descriptor_limit(void)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
}

PfServer *pf_server_new(void *zmq_context, const PfServerOptions *options, GError **error)
{
    if (!(options->spot_check >= 0 && options->spot_check <= 1) || options->task_runs < 0) {
        pf_refuse(error, PF_NOWHERE, "%s",
                  options->task_runs < 0 ? "--task-runs must be 1 or more"
                                         : "--spot-check must be from 0 to 1, such as 0.01");
        return NULL;
    }
    raise_descriptor_limit();
    g_autoptr(PfServer) server = g_new0(PfServer, 1);
    server->scheduler = pf_scheduler_new();
    if (!(server->jobs = pf_jobs_open(options, server->scheduler, error)) ||
        !(server->listener = pf_listener_open(zmq_context, &options->listener, error)))
        return NULL;
    server->replies.listener = server->listener;
    server->builds =
        (PfBuilds){server->jobs, &server->replies, pf_disk_thread_new(),
                   options->state ? g_build_filename(options->state, "builds", NULL) : NULL};
    server->workers = pf_workers_new(server->listener, server->jobs, &server->builds);
    server->submissions = pf_submissions_new(server->workers, &server->replies);
    server->ticked_at = server->saved_at = server->history.marked_at = pf_now();
    if (options->metrics != NULL &&
        !(server->metrics = pf_metrics_open(server->workers, &server->n_bad_messages, error)))
        return NULL;
    return g_steal_pointer(&server);
}

void pf_server_free(PfServer *server)
{
    if (server == NULL)
        return;
    while (server->replies.waiting.length > 0) {
        pf_disk_thread_collect(server->jobs->disk, true);
        pf_disk_thread_collect(server->builds.disk, true);
    }
    g_clear_pointer(&server->builds.disk, pf_disk_thread_free);
    g_free(server->builds.folder);
    pf_metrics_free(server->metrics);
    pf_submissions_free(server->submissions);
    pf_workers_free(server->workers);
    pf_jobs_free(server->jobs);
    pf_listener_free(server->listener);
    pf_scheduler_free(server->scheduler);
    g_free(server);
}

const char *pf_server_address(const PfServer *server)
{
    return pf_listener_address(server->listener);
}

static bool check_peer(const PfPeer *from, const PfEnvelope *envelope, GError **error)
{
    if (from->is_stranger)
        return pf_fail(error, "this coordinator serves only its own user; others need keys");
    if (envelope->protocol == PF_PROTOCOL)
        return true;
    pf_fail(error,
            "it speaks protocol version %u and the coordinator version %d; use one release of "
            "playfarm everywhere",
            envelope->protocol, PF_PROTOCOL);
    pf_warn("turned away a peer: %s", (*error)->message);
    return false;
}

static void route(PfServer *server, const PfPeer *from, PfEnvelope *envelope)
{
    const PfClientRequests requests = {server->listener, &server->replies, server->jobs,
                                       &server->builds,  server->workers,  server->submissions,
                                       &server->history};
    g_autoptr(GError) error = NULL;
    if (envelope == NULL || envelope->protocol == 0)
        server->n_bad_messages++;
    else if (!check_peer(from, envelope, &error))
        pf_listener_refuse(server->listener, from, error);
    else if (envelope->body_case >= PF_ENVELOPE__BODY_HELLO &&
             envelope->body_case <= PF_ENVELOPE__BODY_GOODBYE)
        pf_workers_receive(server->workers, from, envelope);
    else
        server->n_bad_messages += !pf_client_request_serve(&requests, from, envelope);
}

static void serve_messages(PfServer *server)
{
    const double deadline = pf_now() + TICK_SECONDS;
    PfPeer from;
    PfEnvelope *envelope;
    while (pf_now() < deadline && pf_listener_receive(server->listener, &from, &envelope)) {
        route(server, &from, envelope);
        pf_message_free(envelope);
    }
}

static bool read_keys(void *server, G_GNUC_UNUSED GError **error)
{
    pf_listener_refresh_keys(((PfServer *)server)->listener);
    return true;
}

static void keys_read(void *server, G_GNUC_UNUSED const GError *error)
{
    ((PfServer *)server)->is_reading_keys = false;
}

static void tick_each_second(PfServer *server, double now)
{
    server->saved_at = now;
    pf_jobs_tick(server->jobs);
    pf_expire_jobs(server->jobs);
    pf_replies_tick(&server->replies);
    pf_submissions_tick(server->submissions);
    pf_history_note(&server->history, server->workers->totals.runs,
                    pf_scheduler_workers(server->scheduler),
                    (uint32_t)pf_scheduler_threads(server->scheduler));
    if (!server->is_reading_keys)
        pf_disk_thread_run(server->builds.disk, read_keys, keys_read, server);
    server->is_reading_keys = true;
    if (server->builds.folder != NULL && now > server->trim_at) {
        pf_builds_trim(&server->builds);
        server->trim_at = now + TRIM_SECONDS;
    }
}

static void tick(PfServer *server, double now)
{
    server->ticked_at = now;
    server->jobs->has_fresh_work = true; /* Leases may have become overdue. */
    pf_workers_tick(server->workers);
    for (size_t i = 0; i < server->jobs->live->len; i++)
        pf_answers_review_idle(server->jobs, server->jobs->live->pdata[i]);
    if (now - server->saved_at >= SAVE_SECONDS)
        tick_each_second(server, now);
}

void pf_server_step(PfServer *server)
{
    const int descriptors[] = {pf_disk_thread_descriptor(server->jobs->disk),
                               pf_disk_thread_descriptor(server->builds.disk),
                               server->metrics ? pf_metrics_descriptor(server->metrics) : -1};
    const double seconds = server->jobs->has_fresh_work ? 0 : TICK_SECONDS;
    pf_listener_wait(server->listener, descriptors, server->metrics != NULL ? 3 : 2,
                     server->metrics ? pf_metrics_patience(server->metrics, seconds) : seconds);
    serve_messages(server);
    pf_disk_thread_collect(server->jobs->disk, false);
    pf_disk_thread_collect(server->builds.disk, false);
    const double now = pf_now();
    if (now - server->ticked_at >= TICK_SECONDS)
        tick(server, now);
    pf_workers_feed(server->workers);
    if (server->metrics != NULL)
        pf_metrics_serve(server->metrics);
}

bool pf_server_add_local(PfServer *server, const PfLocalJobParts *parts, GError **error)
{
    return pf_jobs_add_local(server->jobs, pf_status_new(parts->id, parts->name, g_get_user_name()),
                             parts->job, parts->journal, parts->replay, error);
}

void pf_server_settle(PfServer *server)
{
    pf_disk_thread_collect(server->jobs->disk, true);
}

void pf_server_remove_local(PfServer *server, uint64_t id)
{
    pf_jobs_remove(server->jobs, pf_jobs_find(server->jobs, id));
    pf_server_settle(server);
}

const PfJobStatus *pf_server_progress(PfServer *server, uint64_t id)
{
    return pf_jobs_status(server->jobs, pf_jobs_find(server->jobs, id));
}
