#include "coordinator/metrics.h"

#include "common/base/process.h"
#include "coordinator/roster.h"

#include <microhttpd.h>
#include <netdb.h>

enum { MAX_CONNECTIONS = 64, IDLE_SECONDS = 10 };

struct PfMetrics {
    PfServer *server;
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

static char *render(PfServer *server)
{
    GString *page = g_string_new(NULL);
    const PfCounters *counters = &server->counters;
    add(page, "workers", "Connected workers.", g_hash_table_size(server->crew));
    add(page, "threads", "Their threads.", pf_scheduler_threads(server->scheduler));
    add(page, "tasks_total", "Tasks finished.", counters->tasks);
    add(page, "runs_total", "Runs finished.", counters->runs);
    add(page, "workers_lost_total", "Workers that vanished.", counters->workers_lost);
    add(page, "bad_messages_total", "Messages that made no sense.", counters->bad_messages);
    add(page, "spot_checks_total", "Tasks repeated and compared.", counters->spot_checks);

    uint64_t n_jobs[PF_JOB_STATE__JOB_WAITING + 1] = {0};
    declare(page, "job_progress", "The share of an unfinished job that is done.");
    for (size_t i = 0; i < server->roster->len; i++) {
        const PfJobStatus *job = pf_roster_status(server, server->roster->pdata[i]);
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

static enum MHD_Result respond(void *data, struct MHD_Connection *connection, const char *url,
                               G_GNUC_UNUSED const char *method, G_GNUC_UNUSED const char *version,
                               G_GNUC_UNUSED const char *body, G_GNUC_UNUSED size_t *body_size,
                               G_GNUC_UNUSED void **request)
{
    const PfMetrics *metrics = data;
    const bool figures = g_str_equal(url, "/metrics");
    const bool health = g_str_equal(url, "/health") || g_str_equal(url, "/healthz");
    g_autofree char *page =
        figures ? render(metrics->server) : g_strdup(health ? "ok\n" : "try /metrics or /health\n");
    struct MHD_Response *response =
        MHD_create_response_from_buffer(strlen(page), page, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(response, "Content-Type", "text/plain; version=0.0.4");
    const enum MHD_Result queued = MHD_queue_response(
        connection, figures || health ? MHD_HTTP_OK : MHD_HTTP_NOT_FOUND, response);
    MHD_destroy_response(response);
    return queued;
}

static struct addrinfo *resolve(const char *address)
{
    const char *colon = strrchr(address, ':');
    const char *start = strstr(address, "//") != NULL ? strstr(address, "//") + 2 : address;
    g_autofree char *host = g_strndup(start, colon > start ? (size_t)(colon - start) : 0);
    const char *port = colon == NULL ? address : colon + 1;
    const bool loopback = host[0] == '\0' || g_str_equal(host, "localhost");
    const struct addrinfo hints = {.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV,
                                   .ai_family = AF_INET,
                                   .ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    const char *number = loopback ? "127.0.0.1" : g_str_equal(host, "*") ? "0.0.0.0" : host;
    const bool is_port = g_ascii_string_to_unsigned(port, 10, 0, G_MAXUINT16, NULL, NULL);
    return is_port && getaddrinfo(number, port, &hints, &found) == 0 ? found : NULL;
}

PfMetrics *pf_metrics_open(PfServer *server, const char *address, GError **error)
{
    struct addrinfo *found = resolve(address);
    if (found == NULL) {
        pf_refuse(error, PF_NOWHERE, "--metrics needs an address such as 127.0.0.1:9464, not '%s'",
                  address);
        return NULL;
    }
    g_autofree PfMetrics *metrics = g_new(PfMetrics, 1);
    metrics->server = server;
    metrics->daemon =
        MHD_start_daemon(MHD_USE_EPOLL, 0, NULL, NULL, respond, metrics, MHD_OPTION_SOCK_ADDR,
                         found->ai_addr, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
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
