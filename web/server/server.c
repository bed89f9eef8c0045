#include "web/server/call.h"

#include "common/base/process.h"
#include "common/net/socket.h"
#include "web/server/address.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 64, IDLE_SECONDS = 120, NAP_MICROSECONDS = 50000 };

struct PfWebServer {
    struct MHD_Daemon *daemon;
    const PfWebRoute *routes;
    void *context;
    char prefix[PF_WEB_TOKEN_LETTERS + 3]; /* "/TOKEN/" */
    GMutex turn;
};

static const char *header_of(const PfWebCall *call, const char *name)
{
    return MHD_lookup_connection_value(call->connection, MHD_HEADER_KIND, name);
}

static unsigned port_of(struct MHD_Daemon *daemon)
{
    return MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
}

static bool names_us(const PfWebCall *call, const char *text, const char *scheme)
{
    const unsigned port =
        port_of(MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_DAEMON)->daemon);
    g_autofree char *by_number = g_strdup_printf("%s127.0.0.1:%u", scheme, port);
    g_autofree char *by_name = g_strdup_printf("%slocalhost:%u", scheme, port);
    return text != NULL && (g_str_equal(text, by_number) || g_str_equal(text, by_name));
}

/** Takes the same time wherever the first difference lies. */
static bool has_token(const PfWebServer *server, const char *url)
{
    const size_t length = strlen(server->prefix);
    if (strlen(url) < length)
        return false;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= url[i] ^ server->prefix[i];
    return difference == 0;
}

static bool is_welcome(const PfWebServer *server, const PfWebCall *call, const char *url)
{
    const char *origin = header_of(call, "Origin");
    const uid_t user = pf_socket_peer_user(
        MHD_get_connection_info(call->connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    return (user == geteuid() || user == 0) && has_token(server, url) &&
           names_us(call, header_of(call, "Host"), "") &&
           (origin == NULL || names_us(call, origin, "http://"));
}

static const PfWebRoute *find_route(const PfWebServer *server, const char *method, const char *path)
{
    for (const PfWebRoute *route = server->routes; route->path != NULL; route++)
        if (g_str_equal(route->path, path) && g_str_equal(route->method, method))
            return route;
    return NULL;
}

/** Judges a request by its head, before any of its body is read. */
static void admit(const PfWebServer *server, PfWebCall *call, const char *method, const char *url)
{
    if (!is_welcome(server, call, url)) {
        pf_web_call_decline(call, MHD_HTTP_FORBIDDEN, "Open the address that playfarm printed.");
        return;
    }
    call->route = find_route(server, method, url + strlen(server->prefix));
    const char *length = header_of(call, "Content-Length");
    if (call->route == NULL)
        pf_web_call_decline(call, MHD_HTTP_NOT_FOUND, "There is nothing at this address.");
    else if (length != NULL && g_ascii_strtoull(length, NULL, 10) > call->route->max_body)
        pf_web_call_decline(call, MHD_HTTP_CONTENT_TOO_LARGE, "The request is too large.");
}

static void answer(PfWebServer *server, PfWebCall *call)
{
    g_autoptr(GMutexLocker) turn =
        call->route->is_concurrent ? NULL : g_mutex_locker_new(&server->turn);
    g_autoptr(GError) error = NULL;
    if (call->route->answer(server->context, call, &error))
        return;
    const bool is_refusal = g_error_matches(error, PF_ERROR, PF_ERROR_INPUT);
    pf_web_call_decline(call, is_refusal ? MHD_HTTP_BAD_REQUEST : MHD_HTTP_INTERNAL_SERVER_ERROR,
                        error->message);
}

/** Is called for a request's head, for each piece of its body, and at its end. */
static enum MHD_Result receive(void *server, struct MHD_Connection *connection, const char *url,
                               const char *method, G_GNUC_UNUSED const char *version,
                               const char *piece, size_t *piece_size, void **state)
{
    PfWebCall *call = *state;
    if (call == NULL) {
        *state = call = pf_web_call_new(connection);
        admit(server, call, method, url);
        return call->status != 0 ? pf_web_call_send(call) : MHD_YES;
    }
    if (*piece_size == 0) {
        answer(server, call);
        return pf_web_call_send(call);
    }
    /* A body that did not announce its length can be stopped only by hanging up. */
    if (call->status != 0 || call->body->len + *piece_size > call->route->max_body)
        return MHD_NO;
    g_string_append_len(call->body, piece, (gssize)*piece_size);
    *piece_size = 0;
    return MHD_YES;
}

static void finish(G_GNUC_UNUSED void *server, G_GNUC_UNUSED struct MHD_Connection *connection,
                   void **state, G_GNUC_UNUSED enum MHD_RequestTerminationCode reason)
{
    pf_web_call_free(g_steal_pointer(state));
}

static bool listen_at(PfWebServer *server, const PfWebAddress *address)
{
    g_snprintf(server->prefix, sizeof server->prefix, "/%s/", address->token);
    struct sockaddr_in loopback = {.sin_family = AF_INET,
                                   .sin_port = htons(address->port),
                                   .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server->daemon = MHD_start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, address->port,
        NULL, NULL, receive, server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED,
        finish, NULL, MHD_OPTION_CONNECTION_LIMIT, (unsigned)MAX_CONNECTIONS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    return server->daemon != NULL;
}

PfWebServer *pf_web_server_start(const char *purpose, const PfWebRoute *routes, void *context,
                                 GError **error)
{
    g_autoptr(PfWebServer) server = g_new0(PfWebServer, 1);
    server->routes = routes;
    server->context = context;
    g_mutex_init(&server->turn);
    PfWebAddress address;
    for (int rank = 0; pf_web_address_recall(purpose, rank, &address, error); rank++) {
        if (listen_at(server, &address)) {
            address.port = (uint16_t)port_of(server->daemon);
            pf_web_address_keep(purpose, rank, &address);
            return g_steal_pointer(&server);
        }
        if (address.port == 0) {
            pf_fail(error, "cannot listen on 127.0.0.1");
            break;
        }
    }
    return NULL;
}

void pf_web_server_announce(const PfWebServer *server, FILE *out)
{
    fprintf(out, "http://127.0.0.1:%u%s\n", port_of(server->daemon), server->prefix);
    fflush(out);
    pf_remark("Open this address in a browser. Ctrl-C stops the server.");
}

void pf_web_server_attend(const PfWebServer *server, FILE *out)
{
    pf_web_server_announce(server, out);
    while (!pf_stop_requested())
        g_usleep(NAP_MICROSECONDS);
}

void pf_web_server_free(PfWebServer *server)
{
    if (server == NULL)
        return;
    if (server->daemon != NULL)
        MHD_stop_daemon(server->daemon);
    g_mutex_clear(&server->turn);
    g_free(server);
}
