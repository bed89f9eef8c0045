#include "coordinator/gate/gate.h"

#include "common/base/atomic_file.h"
#include "common/base/process.h"
#include "common/net/address.h"
#include "coordinator/gate/key_list.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define ZAP_DOMAIN "playfarm"

enum { QUEUED_PER_PEER = 2048, PENDING_CONNECTIONS = 4096, KEEPALIVE_SECONDS = 60 };

/* The frames of a request in ZeroMQ's authentication protocol, ZAP. */
enum { ZAP_REQUEST_ID = 1, ZAP_ADDRESS = 3, ZAP_KEY = 6, ZAP_FRAMES = 7 };

struct PfGate {
    const PfGateOptions *options;
    void *router;
    void *zap; /* NULL without CURVE. */
    PfKeyList *allowed[2];
    char *address;
};

guint pf_peer_hash(gconstpointer peer)
{
    guint hash = 0;
    for (size_t i = 0; i < ((const PfPeer *)peer)->id_size; i++)
        hash = hash * 257 + ((const PfPeer *)peer)->id[i];
    return hash;
}

gboolean pf_peer_equal(gconstpointer a, gconstpointer b)
{
    const PfPeer *first = a, *second = b;
    return first->id_size == second->id_size &&
           memcmp(first->id, second->id, first->id_size) == 0 &&
           g_str_equal(first->key.text, second->key.text);
}

/* Without a ZAP handler and a domain a CURVE server may let in anyone, so both come first. */
static bool require_keys(PfGate *gate, void *context, GError **error)
{
    const PfGateOptions *options = gate->options;
    const bool has_lists = options->allow_workers != NULL || options->allow_clients != NULL;
    if (has_lists != (options->key != NULL))
        return pf_refuse(error, PF_NOWHERE,
                         "--key goes together with --allow-workers, --allow-clients or both");
    if (options->key == NULL)
        return true;
    PfCurveKey secret;
    if (!pf_key_read(options->key, PF_KEY_SECRET, &secret, error) ||
        !(gate->allowed[PF_ROLE_WORKER] = pf_key_list_new(options->allow_workers, error)) ||
        !(gate->allowed[PF_ROLE_CLIENT] = pf_key_list_new(options->allow_clients, error)))
        return false;
    gate->zap = zmq_socket(context, ZMQ_REP);
    pf_socket_set(gate->zap, ZMQ_LINGER, 0);
    pf_socket_set(gate->router, ZMQ_CURVE_SERVER, 1);
    return (zmq_bind(gate->zap, "inproc://zeromq.zap.01") == 0 &&
            zmq_setsockopt(gate->router, ZMQ_ZAP_DOMAIN, ZAP_DOMAIN, strlen(ZAP_DOMAIN)) == 0 &&
            zmq_setsockopt(gate->router, ZMQ_CURVE_SECRETKEY, &secret, sizeof secret) == 0) ||
           pf_fail(error, "cannot set up CURVE: %s", zmq_strerror(errno));
}

static char *reachable_address(const PfGate *gate)
{
    char bound[sizeof(PfAddress)];
    zmq_getsockopt(gate->router, ZMQ_LAST_ENDPOINT, bound, &(size_t){sizeof bound});
    const char *host = gate->options->advertise;
    if (host == NULL && (strstr(bound, "//0.0.0.0:") != NULL || strstr(bound, "//[::]:") != NULL))
        host = g_get_host_name();
    if (host == NULL || !g_str_has_prefix(bound, "tcp://"))
        return g_strdup(bound);
    return g_strconcat("tcp://", host, strrchr(bound, ':'), NULL);
}

/* ZeroMQ would delete whatever has this path, even a socket that is in use. */
static bool check_path_is_free(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return true;
    if (!S_ISSOCK(status.st_mode))
        return pf_refuse(error, pf_place(path, 0), "this is no socket; listen on another path");
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    g_strlcpy(name.sun_path, path, sizeof name.sun_path);
    const int probe = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    const bool is_used = connect(probe, (struct sockaddr *)&name, sizeof name) == 0;
    close(probe);
    return !is_used ||
           pf_fail(error, "cannot listen on ipc://%s: %s", path, g_strerror(EADDRINUSE));
}

static bool listen_to_others(PfGate *gate, GError **error)
{
    const PfGateOptions *options = gate->options;
    PfAddress address;
    if (!pf_address_parse(options->listen, true, &address, error))
        return false;
    if (!address.is_local && options->key == NULL && !options->insecure)
        return pf_refuse(error, PF_NOWHERE,
                         "other machines could reach %s; give --key with --allow-workers and "
                         "--allow-clients (see 'playfarm keygen --help'), or --insecure",
                         address.endpoint);
    if (g_str_has_prefix(address.endpoint, "ipc://") &&
        !check_path_is_free(address.endpoint + strlen("ipc://"), error))
        return false;
    pf_socket_set(gate->router, ZMQ_IPV6, address.is_ipv6);
    if (zmq_bind(gate->router, address.endpoint) != 0)
        return pf_fail(error, "cannot listen on %s: %s", address.endpoint,
                       errno == ENODEV ? "the host must be one of this machine's addresses, or *"
                                       : zmq_strerror(errno));
    gate->address = reachable_address(gate);

    g_autofree char *line = g_strconcat(gate->address, "\n", NULL);
    static const PfOutputKind kind = {"an address", .signature = "\\w+://"};
    return options->address_file == NULL ||
           pf_file_write(options->address_file, &kind, line, strlen(line), error);
}

PfGate *pf_gate_open(void *zmq_context, const PfGateOptions *options, GError **error)
{
    g_autoptr(PfGate) gate = g_new(PfGate, 1);
    *gate = (PfGate){.options = options, .router = zmq_socket(zmq_context, ZMQ_ROUTER)};
    const int64_t limit = PF_MAX_MESSAGE_BYTES;
    zmq_setsockopt(gate->router, ZMQ_MAXMSGSIZE, &limit, sizeof limit);
    pf_socket_set(gate->router, ZMQ_ROUTER_MANDATORY, 1);
    pf_socket_set(gate->router, ZMQ_SNDHWM, QUEUED_PER_PEER);
    pf_socket_set(gate->router, ZMQ_BACKLOG, PENDING_CONNECTIONS);
    pf_socket_set(gate->router, ZMQ_TCP_KEEPALIVE, 1);
    pf_socket_set(gate->router, ZMQ_TCP_KEEPALIVE_IDLE, KEEPALIVE_SECONDS);
    pf_socket_set(gate->router, ZMQ_LINGER, 100);
    if (options->inproc != NULL)
        zmq_bind(gate->router, options->inproc);
    if (!require_keys(gate, zmq_context, error) ||
        (options->listen != NULL && !listen_to_others(gate, error)))
        return NULL;
    return g_steal_pointer(&gate);
}

void pf_gate_free(PfGate *gate)
{
    if (gate == NULL)
        return;
    zmq_close(gate->router);
    g_clear_pointer(&gate->zap, zmq_close);
    pf_key_list_free(gate->allowed[PF_ROLE_WORKER]);
    pf_key_list_free(gate->allowed[PF_ROLE_CLIENT]);
    g_free(gate->address);
    g_free(gate);
}

const char *pf_gate_address(const PfGate *gate)
{
    return gate->address;
}

/* Only a thread of this process, which has no handshake, can be without a key under CURVE. */
bool pf_gate_allows(const PfGate *gate, const PfPeer *peer, PfRole role)
{
    return gate->zap == NULL || (peer->key.text[0] == '\0' && gate->options->inproc != NULL) ||
           pf_key_list_has(gate->allowed[role], &peer->key);
}

void pf_gate_refresh_keys(PfGate *gate)
{
    for (size_t role = 0; gate->zap != NULL && role < G_N_ELEMENTS(gate->allowed); role++)
        pf_key_list_refresh(gate->allowed[role]);
}

static bool has_more(void *socket)
{
    int more = 0;
    zmq_getsockopt(socket, ZMQ_RCVMORE, &more, &(size_t){sizeof more});
    return more;
}

/* The key becomes the connection's user id, by which each of its messages is judged again. */
static bool answer_handshake(PfGate *gate)
{
    char frames[ZAP_FRAMES][64] = {{0}};
    if (zmq_recv(gate->zap, frames[0], sizeof frames[0] - 1, ZMQ_DONTWAIT) < 0)
        return false;
    for (size_t i = 1; has_more(gate->zap); i++)
        zmq_recv(gate->zap, frames[MIN(i, ZAP_KEY)], sizeof frames[0] - 1, 0);

    PfCurveKey key;
    zmq_z85_encode(key.text, (const uint8_t *)frames[ZAP_KEY], PF_KEY_BYTES);
    const bool known = pf_key_list_has(gate->allowed[PF_ROLE_WORKER], &key) ||
                       pf_key_list_has(gate->allowed[PF_ROLE_CLIENT], &key);
    if (!known)
        pf_warn("refused the key %s from %s: it is on neither list", key.text, frames[ZAP_ADDRESS]);
    const char *reply[] = {"1.0", frames[ZAP_REQUEST_ID], known ? "200" : "400",
                           "",    known ? key.text : "",  ""};
    for (size_t i = 0; i < G_N_ELEMENTS(reply); i++)
        zmq_send(gate->zap, reply[i], strlen(reply[i]),
                 i + 1 < G_N_ELEMENTS(reply) ? ZMQ_SNDMORE : 0);
    return true;
}

void pf_gate_wait(PfGate *gate, int descriptor, double seconds)
{
    zmq_pollitem_t items[3] = {{.socket = gate->router, .events = ZMQ_POLLIN}};
    int count = 1;
    if (gate->zap != NULL)
        items[count++] = (zmq_pollitem_t){.socket = gate->zap, .events = ZMQ_POLLIN};
    if (descriptor >= 0)
        items[count++] = (zmq_pollitem_t){.fd = descriptor, .events = ZMQ_POLLIN};
    zmq_poll(items, count, (long)(seconds * 1000));
    if (gate->zap != NULL && items[1].revents != 0)
        for (size_t i = 0; i < PENDING_CONNECTIONS && answer_handshake(gate); i++)
            continue;
}

bool pf_gate_receive(PfGate *gate, PfPeer *from, PfEnvelope **envelope)
{
    const int id_size = zmq_recv(gate->router, from->id, sizeof from->id, ZMQ_DONTWAIT);
    if (id_size < 0)
        return false;
    from->id_size = (uint8_t)id_size;

    zmq_msg_t frame;
    zmq_msg_init(&frame);
    size_t n_frames = 0;
    do
        n_frames += zmq_msg_recv(&frame, gate->router, ZMQ_DONTWAIT) >= 0;
    while (has_more(gate->router));
    const char *key = gate->zap == NULL ? NULL : zmq_msg_gets(&frame, "User-Id");
    g_strlcpy(from->key.text, key == NULL ? "" : key, sizeof from->key.text);
    *envelope = n_frames == 1 ? pf_envelope_parse(&frame) : NULL;
    zmq_msg_close(&frame);
    return true;
}

bool pf_gate_send(PfGate *gate, const PfPeer *to, const PfEnvelope *envelope)
{
    int sent;
    while ((sent = zmq_send(gate->router, to->id, to->id_size, ZMQ_SNDMORE | ZMQ_DONTWAIT)) < 0 &&
           errno == EINTR)
        continue;
    return sent >= 0 && pf_envelope_send(gate->router, envelope);
}

void pf_gate_refuse(PfGate *gate, const PfPeer *to, const GError *reason)
{
    PfRefusal refusal = PF_REFUSAL__INIT;
    refusal.message = reason->message;
    refusal.bad_input = g_error_matches(reason, PF_ERROR, PF_ERROR_INPUT);
    pf_gate_send(gate, to, &PF_ENVELOPE(REFUSAL, refusal, &refusal));
}
