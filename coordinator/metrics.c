#include "coordinator/metrics.h"

#include "common/base/process.h"
#include "common/net/address.h"
#include "common/net/socket.h"

#include <microhttpd.h>
#include <netdb.h>
#include <pwd.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 64, IDLE_SECONDS = 10 };

struct PfMetrics {
    const PfWorkers *workers;
    const uint64_t *n_bad_messages;
    bool is_public;
    uid_t reader; /* Otherwise the one user besides this one who may read them. */
    struct MHD_Daemon *daemon;
};

static void declare(GString *page, const char *name, const char *help)
{
    g_string_append_printf(page, "# HELP playfarm_%s %s\n# TYPE playfarm_%s %s\n", name, help, name,
                           g_str_has_suffix(name, "_total") ? "counter" : "gauge");
}

static void add(GString *page, const char *name, const char *help, uint64_t value)
{
    declare(page, name, help);
    g_string_append_printf(page, "playfarm_%s %" G_GUINT64_FORMAT "\n", name, value);
}

static char *render(const PfMetrics *metrics)
{
    GString *page = g_string_new(NULL);
    const PfJobs *jobs = metrics->workers->jobs;
    const PfAnswerTotals *counters = &metrics->workers->totals;
    add(page, "workers", "Connected workers.", pf_scheduler_workers(jobs->scheduler));
    add(page, "threads", "Their threads.", pf_scheduler_threads(jobs->scheduler));
    add(page, "tasks_total", "Tasks finished.", counters->tasks);
    add(page, "runs_total", "Runs finished.", counters->runs);
    add(page, "workers_lost_total", "Workers that vanished.", metrics->workers->n_lost);
    add(page, "bad_messages_total", "Messages that made no sense.", *metrics->n_bad_messages);
    add(page, "spot_checks_total", "Tasks repeated and compared.", counters->spot_checks);

    uint64_t n_jobs[PF_JOB_STATE__JOB_WAITING + 1] = {0};
    declare(page, "job_progress", "The share of an unfinished job that is done.");
    for (size_t i = 0; i < jobs->live->len; i++) {
        const PfJobStatus *job = pf_jobs_status(jobs, jobs->live->pdata[i]);
        if (pf_job_has_ended(job))
            continue;
        n_jobs[job->state]++;
        g_string_append_printf(page, "playfarm_job_progress{id=\"%s\"} %.6f\n",
                               pf_job_id_text(job->id).text, job->progress);
    }
    add(page, "jobs_running", "Jobs that have workers.", n_jobs[PF_JOB_STATE__JOB_RUNNING]);
    add(page, "jobs_waiting", "Jobs that cannot go on.", n_jobs[PF_JOB_STATE__JOB_WAITING]);
    return g_string_free(page, FALSE);
}

static bool may_read(const PfMetrics *metrics, struct MHD_Connection *connection)
{
    const uid_t user = pf_socket_peer_user(
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    return metrics->is_public || user == geteuid() || user == metrics->reader;
}

static enum MHD_Result respond(void *data, struct MHD_Connection *connection, const char *url,
                               G_GNUC_UNUSED const char *method, G_GNUC_UNUSED const char *version,
                               G_GNUC_UNUSED const char *body, G_GNUC_UNUSED size_t *body_size,
                               G_GNUC_UNUSED void **request)
{
    const PfMetrics *metrics = data;
    const bool asks = g_str_equal(url, "/metrics"), figures = asks && may_read(metrics, connection);
    const bool health = g_str_equal(url, "/health");
    g_autofree char *page =
        figures ? render(metrics)
                : g_strdup(health ? "ok\n"
                           : asks ? "only for the coordinator's user, and its --metrics-user\n"
                                  : "try /metrics or /health\n");
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(page), page, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4");
    const enum MHD_Result queued = MHD_queue_response(connection,
                                                      figures || health ? MHD_HTTP_OK
                                                      : asks            ? MHD_HTTP_FORBIDDEN
                                                                        : MHD_HTTP_NOT_FOUND,
                                                      response);
    MHD_destroy_response(response);
    return queued;
}

/* A bare PORT means loopback. */
static struct addrinfo *resolve(const char *text, PfAddress *address)
{
    const char *bare = strstr(text, "//") != NULL ? strstr(text, "//") + 2 : text;
    const char *before = strchr(bare, ':') == NULL ? "localhost:"
                         : bare[0] == ':'          ? "localhost"
                                                   : "";
    g_autofree char *whole = g_strconcat(before, bare, NULL);
    if (!pf_address_parse(whole, true, address, NULL))
        return NULL;
    pf_address_resolve(address);
    char *host = address->endpoint + strlen("tcp://"), *port = strrchr(host, ':');
    *port++ = '\0';
    const bool is_any = g_str_equal(host, "*");
    const struct addrinfo hints = {.ai_flags = AI_NUMERICSERV,
                                   .ai_family = address->is_ipv6 && !is_any ? AF_INET6 : AF_INET,
                                   .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    const char *name = is_any ? "0.0.0.0" : g_strstrip(g_strdelimit(host, "[]", ' '));
    return getaddrinfo(name, port, &hints, &found) == 0 ? found : NULL;
}

PfMetrics *pf_metrics_open(const PfWorkers *workers, const uint64_t *n_bad_messages, GError **error)
{
    const PfServerOptions *options = workers->jobs->options;
    const char *address = options->metrics;
    const struct passwd *reader = options->metrics_user ? getpwnam(options->metrics_user) : NULL;
    if (options->metrics_user != NULL && reader == NULL) {
        pf_refuse(error, PF_NOWHERE, "--metrics-user: there is no user '%s'",
                  options->metrics_user);
        return NULL;
    }
    const uid_t reader_id = reader != NULL ? reader->pw_uid : geteuid();
    PfAddress parsed;
    struct addrinfo *found = resolve(address, &parsed);
    if (found == NULL) {
        pf_refuse(error, PF_NOWHERE, "--metrics needs an address such as 127.0.0.1:9464, not '%s'",
                  address);
        return NULL;
    }
    g_autofree PfMetrics *metrics = g_new(PfMetrics, 1);
    *metrics = (PfMetrics){workers, n_bad_messages, !parsed.is_local, reader_id, NULL};
    metrics->daemon =
        MHD_start_daemon(MHD_USE_EPOLL | (found->ai_family == AF_INET6 ? MHD_USE_DUAL_STACK : 0), 0,
                         NULL, NULL, respond, metrics, MHD_OPTION_SOCK_ADDR, found->ai_addr,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    freeaddrinfo(found);
    if (metrics->daemon == NULL) {
        pf_fail(error, "cannot serve metrics on %s; is the port in use?", address);
        return NULL;
    }
    pf_note("serving metrics on port %u",
            MHD_get_daemon_info(metrics->daemon, MHD_DAEMON_INFO_BIND_PORT)->port);
    return g_steal_pointer(&metrics);
}

void pf_metrics_free(PfMetrics *metrics)
{
    if (metrics != NULL)
        MHD_stop_daemon(metrics->daemon);
    g_free(metrics);
}

int pf_metrics_descriptor(const PfMetrics *metrics)
{
    return MHD_get_daemon_info(metrics->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
}

double pf_metrics_patience(const PfMetrics *metrics, double at_most)
{
    MHD_UNSIGNED_LONG_LONG milliseconds;
    return MHD_get_timeout(metrics->daemon, &milliseconds) == MHD_YES
               ? MIN(at_most, (double)milliseconds / 1000)
               : at_most;
}

void pf_metrics_serve(PfMetrics *metrics)
{
    MHD_run(metrics->daemon);
}
