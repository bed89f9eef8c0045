#include "coordinator/server.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "coordinator/answers.h"
#include "coordinator/crew.h"
#include "coordinator/desk.h"
#include "coordinator/metrics.h"
#include "coordinator/roster.h"

#include <sys/resource.h>

#define TICK_SECONDS 0.1
#define COMMIT_SECONDS 1.0
#define RATE_MEMORY_SECONDS 5.0

void pf_rate_update(PfRate *rate, double now)
{
    const double seconds = now - rate->marked_at;
    if (seconds <= 0)
        return;
    const double latest = (double)(rate->total - rate->total_at_mark) / seconds;
    const double weight = rate->total_at_mark == 0 ? 1 : MIN(seconds / RATE_MEMORY_SECONDS, 1);
    rate->per_second += (latest - rate->per_second) * weight;
    if (rate->total > 0) { /* Until the first run ends, its time is still being counted. */
        rate->total_at_mark = rate->total;
        rate->marked_at = now;
    }
}

bool pf_server_check_version(const PfServer *server, const char *whose, const char *model,
                             const char *version, GError **error)
{
    for (const PfOffer *own = server->options->versions; own != NULL && own->model != NULL; own++)
        if (g_str_equal(own->model, model) && !g_str_equal(own->version, version))
            return pf_fail(error,
                           "the %s has version %.40s of the model '%s' and the coordinator has "
                           "version %s; use one release of playfarm everywhere",
                           whose, version, model, own->version);
    return true;
}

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
    g_autoptr(PfServer) server = g_new(PfServer, 1);
    *server = (PfServer){.options = options,
                         .scheduler = pf_scheduler_new(),
                         .roster = g_ptr_array_new(),
                         .crew = g_hash_table_new(pf_peer_hash, pf_peer_equal),
                         .banned = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                         .uploads = pf_desk_uploads_new()};
    server->now = server->ticked_at = server->committed_at = pf_now();
    if (options->state != NULL && !(server->catalog = pf_catalog_open(options->state, error)))
        return NULL;
    if ((server->catalog != NULL && !pf_roster_load(server, error)) ||
        !(server->gate = pf_gate_open(zmq_context, &options->gate, error)))
        return NULL;
    if (options->metrics && !(server->metrics = pf_metrics_open(server, options->metrics, error)))
        return NULL;
    return g_steal_pointer(&server);
}

void pf_server_free(PfServer *server)
{
    if (server == NULL)
        return;
    pf_crew_clear(server);
    pf_roster_clear(server);
    pf_metrics_free(server->metrics);
    pf_gate_free(server->gate);
    pf_catalog_free(server->catalog);
    pf_scheduler_free(server->scheduler);
    g_ptr_array_unref(server->roster);
    g_hash_table_unref(server->crew);
    g_hash_table_unref(server->uploads);
    g_array_unref(server->banned);
    g_free(server);
}

const char *pf_server_address(const PfServer *server)
{
    return pf_gate_address(server->gate);
}

static void refuse_protocol(PfServer *server, const PfPeer *from, uint32_t protocol)
{
    g_autoptr(GError) error = NULL;
    pf_fail(&error,
            "it speaks protocol version %u and the coordinator version %d; use one release of "
            "playfarm everywhere",
            protocol, PF_PROTOCOL);
    pf_warn("turned away a peer: %s", error->message);
    pf_gate_refuse(server->gate, from, error);
}

static void route(PfServer *server, const PfPeer *from, const PfEnvelope *envelope)
{
    if (envelope == NULL || envelope->protocol == 0)
        server->counters.bad_messages++;
    else if (envelope->protocol != PF_PROTOCOL)
        refuse_protocol(server, from, envelope->protocol);
    else if (envelope->body_case >= PF_ENVELOPE__BODY_HELLO &&
             envelope->body_case <= PF_ENVELOPE__BODY_GOODBYE)
        pf_crew_receive(server, from, envelope);
    else
        pf_desk_receive(server, from, envelope);
}

static void serve_messages(PfServer *server)
{
    const double deadline = server->now + TICK_SECONDS;
    PfPeer from;
    PfEnvelope *envelope;
    while (server->now < deadline && pf_gate_receive(server->gate, &from, &envelope)) {
        route(server, &from, envelope);
        pf_message_free(envelope);
        server->now = pf_now();
    }
}

static void tick(PfServer *server)
{
    server->ticked_at = server->now;
    server->has_fresh_work = true; /* Leases may have become overdue. */
    pf_crew_tick(server);
    for (size_t i = 0; i < server->roster->len; i++)
        pf_answers_review_idle(server, server->roster->pdata[i]);
    if (server->now - server->committed_at < COMMIT_SECONDS)
        return;
    server->committed_at = server->now;
    pf_roster_commit(server);
    pf_gate_refresh_keys(server->gate);
    pf_desk_tick(server);
}

void pf_server_step(PfServer *server)
{
    const int metrics = server->metrics == NULL ? -1 : pf_metrics_descriptor(server->metrics);
    const double seconds = server->has_fresh_work ? 0 : TICK_SECONDS;
    pf_gate_wait(server->gate, metrics,
                 metrics < 0 ? seconds : pf_metrics_patience(server->metrics, seconds));
    server->now = pf_now();
    serve_messages(server);
    if (server->now - server->ticked_at >= TICK_SECONDS)
        tick(server);
    if (server->has_fresh_work)
        pf_crew_feed(server);
    if (server->metrics != NULL)
        pf_metrics_serve(server->metrics);
}
