#include "coordinator/listener/listener.h"

#include "common/base/atomic_file.h"
#include "common/base/process.h"
#include "common/net/address.h"
#include "common/net/socket.h"
#include "coordinator/listener/key_list.h"

#include <errno.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#define ZAP_DOMAIN "playfarm"

enum { QUEUED_PER_PEER = 2048, PENDING_CONNECTIONS = 4096, KEEPALIVE_SECONDS = 60 };

/* The frames of a request in ZeroMQ's authentication protocol, ZAP. */
enum { ZAP_REQUEST_ID = 1, ZAP_ADDRESS = 3, ZAP_KEY = 6, ZAP_FRAMES = 7 };

#define COMPLAINT_SECONDS 60.0

/** The latest connection on one descriptor. */
typedef struct {
    bool is_ours;
    uint64_t handshakes_before;
} Accepted;

struct PfListener {
    const PfListenerOptions *options;
    void *router;
    void *zap, *monitor; /* NULL unless others may connect. */
    PfKeyList *allowed[PF_N_ROLES];
    char *address;

    GArray *accepted; /* Of Accepted, by descriptor. */
    uint64_t n_handshakes;
    double quiet_until;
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

static bool read_keys(PfListener *listener, GError **error)
{
    const PfListenerOptions *options = listener->options;
    bool has_lists = false;
    for (PfRole role = 0; role < PF_N_ROLES; role++) {
        has_lists |= options->allowed[role] != NULL;
        if ((listener->allowed[role] = pf_key_list_new(options->allowed[role], error)) == NULL)
            return false;
    }
    if (has_lists != (options->key != NULL))
        return pf_refuse(error, PF_NOWHERE,
                         "--key goes together with --allow-workers, --allow-clients or the like");
    PfCurveKey secret;
    if (options->key == NULL || !pf_key_read(options->key, PF_KEY_SECRET, &secret, error))
        return options->key == NULL;
    pf_socket_set(listener->router, ZMQ_CURVE_SERVER, 1);
    return zmq_setsockopt(listener->router, ZMQ_CURVE_SECRETKEY, &secret, sizeof secret) == 0 ||
           pf_fail(error, "cannot set up CURVE: %s", zmq_strerror(errno));
}

/* Without a ZAP handler and a domain ZeroMQ lets in anyone, so both come before listening. */
static bool guard(PfListener *listener, void *context, GError **error)
{
    listener->monitor =
        pf_monitor_new(context, listener->router, ZMQ_EVENT_ACCEPTED | ZMQ_EVENT_ACCEPT_FAILED);
    listener->zap = zmq_socket(context, ZMQ_REP);
    pf_socket_set(listener->zap, ZMQ_LINGER, 0);
    return (zmq_bind(listener->zap, "inproc://zeromq.zap.01") == 0 &&
            zmq_setsockopt(listener->router, ZMQ_ZAP_DOMAIN, ZAP_DOMAIN, strlen(ZAP_DOMAIN)) ==
                0) ||
           pf_fail(error, "cannot check who connects: %s", zmq_strerror(errno));
}

static char *reachable_address(const PfListener *listener)
{
    char bound[sizeof(PfAddress)];
    zmq_getsockopt(listener->router, ZMQ_LAST_ENDPOINT, bound, &(size_t){sizeof bound});
    const char *host = listener->options->advertise;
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

static bool listen_to_others(PfListener *listener, GError **error)
{
    const PfListenerOptions *options = listener->options;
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
    pf_address_resolve(&address);
    pf_socket_set(listener->router, ZMQ_IPV6, address.is_ipv6);
    if (zmq_bind(listener->router, address.endpoint) != 0)
        return pf_fail(error, "cannot listen on %s: %s", address.endpoint,
                       errno == ENODEV ? "the host must be one of this machine's addresses, or *"
                                       : zmq_strerror(errno));
    listener->address = reachable_address(listener);

    g_autofree char *line = g_strconcat(listener->address, "\n", NULL);
    static const PfOutputKind kind = {"an address", .signature = "\\w+://"};
    return options->address_file == NULL ||
           pf_file_write(options->address_file, &kind, line, strlen(line), error);
}

PfListener *pf_listener_open(void *zmq_context, const PfListenerOptions *options, GError **error)
{
    g_autoptr(PfListener) listener = g_new(PfListener, 1);
    *listener = (PfListener){.options = options,
                             .accepted = g_array_new(FALSE, TRUE, sizeof(Accepted)),
                             .router = zmq_socket(zmq_context, ZMQ_ROUTER)};
    const int64_t limit = PF_MAX_MESSAGE_BYTES;
    zmq_setsockopt(listener->router, ZMQ_MAXMSGSIZE, &limit, sizeof limit);
    pf_socket_set(listener->router, ZMQ_ROUTER_MANDATORY, 1);
    pf_socket_set(listener->router, ZMQ_SNDHWM, QUEUED_PER_PEER);
    pf_socket_set(listener->router, ZMQ_BACKLOG, PENDING_CONNECTIONS);
    pf_socket_set(listener->router, ZMQ_TCP_KEEPALIVE, 1);
    pf_socket_set(listener->router, ZMQ_TCP_KEEPALIVE_IDLE, KEEPALIVE_SECONDS);
    pf_socket_set(listener->router, ZMQ_LINGER, 100);
    if (options->inproc != NULL)
        zmq_bind(listener->router, options->inproc);
    if (!read_keys(listener, error) ||
        (options->listen != NULL &&
         (!guard(listener, zmq_context, error) || !listen_to_others(listener, error))))
        return NULL;
    return g_steal_pointer(&listener);
}

void pf_listener_free(PfListener *listener)
{
    if (listener == NULL)
        return;
    zmq_socket_monitor(listener->router, NULL, 0);
    zmq_close(listener->router);
    g_clear_pointer(&listener->monitor, zmq_close);
    g_clear_pointer(&listener->zap, zmq_close);
    for (PfRole role = 0; role < PF_N_ROLES; role++)
        pf_key_list_free(listener->allowed[role]);
    g_array_unref(listener->accepted);
    g_free(listener->address);
    g_free(listener);
}

const char *pf_listener_address(const PfListener *listener)
{
    return listener->address;
}

static bool admits_by_user(const PfListener *listener)
{
    return listener->options->key == NULL && !listener->options->insecure;
}

static bool is_listed(const PfListener *listener, const PfCurveKey *key, PfRole role)
{
    for (PfRole list = role; list <= (role == PF_ROLE_CLIENT ? PF_N_ROLES - 1 : role); list++)
        if (pf_key_list_find(listener->allowed[list], key, NULL))
            return true;
    return false;
}

bool pf_listener_allows(const PfListener *listener, const PfPeer *peer, PfRole role)
{
    if (listener->options->key != NULL && peer->descriptor >= 0)
        return is_listed(listener, &peer->key, role);
    return !peer->is_stranger && role != PF_ROLE_BUILDER;
}

char *pf_listener_name(const PfListener *listener, const PfPeer *peer)
{
    PfNamedKey found = {0};
    for (PfRole role = PF_N_ROLES; role-- > 0 && found.name[0] == '\0';)
        pf_key_list_find(listener->allowed[role], &peer->key, &found);
    return pf_make_printable(g_strdup(found.name[0] != '\0'       ? found.name
                                      : peer->key.text[0] != '\0' ? peer->key.text
                                      : peer->address[0] != '\0'  ? peer->address
                                      : peer->is_stranger         ? "another user"
                                                                  : g_get_user_name()));
}

void pf_listener_refresh_keys(PfListener *listener)
{
    for (PfRole role = 0; role < PF_N_ROLES; role++)
        pf_key_list_refresh(listener->allowed[role]);
}

static bool has_more(void *socket)
{
    int more = 0;
    zmq_getsockopt(socket, ZMQ_RCVMORE, &more, &(size_t){sizeof more});
    return more;
}

static void note_owner(PfListener *listener, int descriptor)
{
    const uid_t user = pf_socket_peer_user(descriptor);
    if (user != geteuid() && user != PF_UNKNOWN_USER)
        pf_warn("refused the user with id %u: without keys, only %s may connect", user,
                g_get_user_name());
    g_array_set_size(listener->accepted, MAX(listener->accepted->len, (guint)descriptor + 1));
    g_array_index(listener->accepted, Accepted, descriptor) =
        (Accepted){user == geteuid(), listener->n_handshakes};
}

static void read_events(PfListener *listener)
{
    uint16_t event;
    int value;
    for (size_t i = 0; pf_monitor_read(listener->monitor, &event, &value); i++) {
        if (event == ZMQ_EVENT_ACCEPTED && admits_by_user(listener))
            note_owner(listener, value);
        if (event == ZMQ_EVENT_ACCEPT_FAILED && value == EMFILE &&
            pf_now() > listener->quiet_until) {
            pf_warn("cannot take more connections: raise the limit on open files (ulimit -n)");
            listener->quiet_until = pf_now() + COMPLAINT_SECONDS;
        }
        if (event == ZMQ_EVENT_ACCEPT_FAILED && i > PENDING_CONNECTIONS)
            return;
    }
}

/*
 * The connection's user id is its key, by which each of its messages is judged again; or else the
 * number of its handshake, which tells it from a later connection on the same descriptor.
 */
static bool answer_handshake(PfListener *listener)
{
    char frames[ZAP_FRAMES][64] = {{0}};
    if (zmq_recv(listener->zap, frames[0], sizeof frames[0] - 1, ZMQ_DONTWAIT) < 0)
        return false;
    for (size_t i = 1; has_more(listener->zap); i++)
        zmq_recv(listener->zap, frames[MIN(i, ZAP_KEY)], sizeof frames[0] - 1, 0);
    read_events(listener);

    PfCurveKey id;
    if (listener->options->key != NULL)
        zmq_z85_encode(id.text, (const uint8_t *)frames[ZAP_KEY], PF_KEY_BYTES);
    else
        g_snprintf(id.text, sizeof id.text, "%" G_GUINT64_FORMAT, ++listener->n_handshakes);
    const bool known = listener->options->key == NULL || is_listed(listener, &id, PF_ROLE_WORKER) ||
                       is_listed(listener, &id, PF_ROLE_CLIENT);
    if (!known)
        pf_warn("refused the key %s from %s: it is on neither list", id.text, frames[ZAP_ADDRESS]);
    const char *reply[] = {"1.0", frames[ZAP_REQUEST_ID], known ? "200" : "400",
                           "",    known ? id.text : "",   ""};
    for (size_t i = 0; i < G_N_ELEMENTS(reply); i++)
        zmq_send(listener->zap, reply[i], strlen(reply[i]),
                 i + 1 < G_N_ELEMENTS(reply) ? ZMQ_SNDMORE : 0);
    return true;
}

void pf_listener_wait(PfListener *listener, const int *descriptors, size_t count, double seconds)
{
    zmq_pollitem_t items[7] = {{.socket = listener->router, .events = ZMQ_POLLIN},
                               {.socket = listener->zap, .events = ZMQ_POLLIN},
                               {.socket = listener->monitor, .events = ZMQ_POLLIN}};
    int n_items = listener->zap != NULL ? 3 : 1;
    for (size_t i = 0; i < count; i++)
        items[n_items++] = (zmq_pollitem_t){.fd = descriptors[i], .events = ZMQ_POLLIN};
    zmq_poll(items, n_items, (long)(seconds * 1000));
    if (listener->zap == NULL || (items[1].revents | items[2].revents) == 0)
        return;
    read_events(listener);
    for (size_t i = 0; i < PENDING_CONNECTIONS && answer_handshake(listener); i++)
        continue;
}

static bool is_ours(const PfListener *listener, int descriptor, const char *handshake)
{
    if ((guint)descriptor >= listener->accepted->len)
        return false;
    const Accepted *latest = &g_array_index(listener->accepted, Accepted, descriptor);
    return latest->is_ours && g_ascii_strtoull(handshake, NULL, 10) > latest->handshakes_before;
}

static void identify(const PfListener *listener, const zmq_msg_t *frame, PfPeer *peer)
{
    peer->descriptor = zmq_msg_get(frame, ZMQ_SRCFD);
    peer->key.text[0] = peer->address[0] = '\0';
    peer->is_stranger = false;
    if (peer->descriptor < 0)
        return;
    const char *id = zmq_msg_gets(frame, "User-Id") ?: "";
    if (listener->options->key != NULL)
        g_strlcpy(peer->key.text, id, sizeof peer->key.text);
    else if (listener->options->insecure)
        g_strlcpy(peer->address, zmq_msg_gets(frame, "Peer-Address") ?: "", sizeof peer->address);
    else
        peer->is_stranger = !is_ours(listener, peer->descriptor, id);
}

bool pf_listener_receive(PfListener *listener, PfPeer *from, PfEnvelope **envelope)
{
    const int id_size = zmq_recv(listener->router, from->id, sizeof from->id, ZMQ_DONTWAIT);
    if (id_size < 0)
        return false;
    from->id_size = (uint8_t)id_size;

    zmq_msg_t frame;
    zmq_msg_init(&frame);
    size_t n_frames = 0;
    do
        n_frames += zmq_msg_recv(&frame, listener->router, ZMQ_DONTWAIT) >= 0;
    while (has_more(listener->router));
    identify(listener, &frame, from);
    *envelope = n_frames == 1 ? pf_envelope_parse(&frame) : NULL;
    zmq_msg_close(&frame);
    return true;
}

bool pf_listener_send(PfListener *listener, const PfPeer *to, const PfEnvelope *envelope)
{
    int sent;
    while ((sent = zmq_send(listener->router, to->id, to->id_size, ZMQ_SNDMORE | ZMQ_DONTWAIT)) <
               0 &&
           errno == EINTR)
        continue;
    return sent >= 0 && pf_envelope_send(listener->router, envelope);
}

void pf_listener_refuse(PfListener *listener, const PfPeer *to, const GError *reason)
{
    PfRefusal refusal = PF_REFUSAL__INIT;
    refusal.message = reason->message;
    refusal.bad_input = g_error_matches(reason, PF_ERROR, PF_ERROR_INPUT);
    pf_listener_send(listener, to, &PF_ENVELOPE(REFUSAL, refusal, &refusal));
}
