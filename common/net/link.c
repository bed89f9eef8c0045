#include "common/net/link.h"

#include "common/base/message.h"
#include "common/input/inputs.h"
#include "common/net/address.h"
#include "common/net/keys.h"
#include "common/net/socket.h"

#include <errno.h>
#include <unistd.h>

/* A coordinator that dies in mid-handshake looks like a wrong key, but not several times over. */
enum { HANDSHAKES_BEFORE_BLAME = 4 };

struct PfLink {
    void *context;
    const PfLinkOptions *options;
    PfCurveKey secret_key, public_key, coordinator_key;

    PfAddress address;
    void *socket, *monitor;
    int descriptor;  /* -1 until this connection has got as far as TCP. */
    bool is_trusted; /* By its keys, or because its other end is this user's. */
    GQueue held;     /* Of PfEnvelope, which wait for that. */
    bool ever_heard, hopeless;
    unsigned failed_handshakes;
};

PfLink *pf_link_new(void *zmq_context, const PfLinkOptions *options, GError **error)
{
    g_autoptr(PfLink) link = g_new(PfLink, 1);
    *link = (PfLink){.context = zmq_context, .options = options};
    if (options->address == NULL) {
        pf_refuse(error, PF_NOWHERE,
                  "give the coordinator's address with --connect, or set "
                  "PLAYFARM_CONNECT");
        return NULL;
    }
    if ((options->key == NULL) != (options->coordinator_key == NULL)) {
        pf_refuse(error, PF_NOWHERE, "--key and --coordinator-key are needed together");
        return NULL;
    }
    if (options->key != NULL) {
        if (!pf_key_read(options->key, PF_KEY_SECRET, &link->secret_key, error) ||
            !pf_key_read(options->coordinator_key, PF_KEY_PUBLIC, &link->coordinator_key, error))
            return NULL;
        zmq_curve_public(link->public_key.text, link->secret_key.text);
    }
    return g_steal_pointer(&link);
}

void pf_link_free(PfLink *link)
{
    if (link != NULL)
        pf_link_close(link, 0);
    g_free(link);
}

static char *read_address_file(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = pf_file_read(path, PF_NOWHERE, NULL);
    if (bytes == NULL || g_bytes_get_size(bytes) == 0) {
        pf_fail(error, "there is no address in %s yet", path);
        return NULL;
    }
    size_t length;
    const char *text = pf_file_text(bytes, path, &length, error);
    return text != NULL ? g_strndup(text, length) : NULL;
}

static bool find_address(PfLink *link, GError **error)
{
    const PfLinkOptions *options = link->options;
    const bool from_file = options->address[0] == '@';
    g_autofree char *text =
        from_file ? read_address_file(options->address + 1, error) : g_strdup(options->address);
    if (text == NULL)
        return false;
    if (!pf_address_parse(g_strstrip(text), false, &link->address, error)) {
        link->hopeless = !from_file;
        return false;
    }
    link->hopeless = !link->address.is_local && options->key == NULL && !options->insecure;
    return !link->hopeless ||
           pf_refuse(error, PF_NOWHERE,
                     "%s is not on this machine; give --key and --coordinator-key, or --insecure",
                     link->address.endpoint);
}

static void configure(PfLink *link)
{
    const int64_t limit = PF_MAX_MESSAGE_BYTES;
    zmq_setsockopt(link->socket, ZMQ_MAXMSGSIZE, &limit, sizeof limit);
    pf_socket_set(link->socket, ZMQ_RECONNECT_IVL, -1);
    pf_socket_set(link->socket, ZMQ_LINGER, 0); /* Or a broken connection never lets go. */
    pf_socket_set(link->socket, ZMQ_SNDHWM, 0); /* The tasks in hand bound what is queued. */
    pf_socket_set(link->socket, ZMQ_RCVHWM, 0);
    pf_socket_set(link->socket, ZMQ_IPV6, link->address.is_ipv6);
    if (link->options->key != NULL) {
        const size_t size = sizeof(PfCurveKey);
        zmq_setsockopt(link->socket, ZMQ_CURVE_SERVERKEY, &link->coordinator_key, size);
        zmq_setsockopt(link->socket, ZMQ_CURVE_PUBLICKEY, &link->public_key, size);
        zmq_setsockopt(link->socket, ZMQ_CURVE_SECRETKEY, &link->secret_key, size);
    }
    link->monitor = pf_monitor_new(link->context, link->socket, ZMQ_EVENT_ALL);
}

bool pf_link_open(PfLink *link, GError **error)
{
    pf_link_close(link, 0);
    link->hopeless = false;
    link->descriptor = -1;
    if (!find_address(link, error))
        return false;
    pf_address_resolve(&link->address);
    link->is_trusted = link->options->key != NULL || link->options->insecure ||
                       g_str_has_prefix(link->address.endpoint, "inproc://");
    link->socket = zmq_socket(link->context, ZMQ_DEALER);
    if (link->socket == NULL)
        return pf_fail(error, "cannot open a socket: %s", zmq_strerror(errno));
    configure(link);
    if (zmq_connect(link->socket, link->address.endpoint) == 0)
        return true;
    link->hopeless = true;
    return pf_refuse(error, PF_NOWHERE, "cannot connect to %s: %s", link->address.endpoint,
                     zmq_strerror(errno));
}

void pf_link_close(PfLink *link, double linger)
{
    if (link->socket == NULL)
        return;
    g_queue_clear_full(&link->held, pf_message_free);
    zmq_socket_monitor(link->socket, NULL, 0);
    pf_socket_set(link->socket, ZMQ_LINGER, (int)(linger * 1000));
    g_clear_pointer(&link->socket, zmq_close);
    g_clear_pointer(&link->monitor, zmq_close);
}

void pf_link_send(PfLink *link, const PfEnvelope *envelope)
{
    if (link->is_trusted)
        pf_envelope_send(link->socket, envelope); /* Fails only on a connection that is over. */
    else
        g_queue_push_tail(&link->held, pf_message_copy(envelope));
}

void pf_link_wait(PfLink *link, const int *descriptors, size_t n_descriptors, double seconds)
{
    zmq_pollitem_t items[4];
    int count = 0;
    for (size_t i = 0; i < n_descriptors; i++)
        items[count++] = (zmq_pollitem_t){.fd = descriptors[i], .events = ZMQ_POLLIN};
    if (link->socket != NULL) {
        items[count++] =
            (zmq_pollitem_t){.socket = link->socket, .events = link->is_trusted ? ZMQ_POLLIN : 0};
        items[count++] = (zmq_pollitem_t){.socket = link->monitor, .events = ZMQ_POLLIN};
    }
    zmq_poll(items, count, (long)(seconds * 1000));
}

static bool blame_handshake(PfLink *link, GError **error)
{
    link->hopeless = !link->ever_heard && ++link->failed_handshakes >= HANDSHAKES_BEFORE_BLAME;
    return pf_fail(error, "the handshake with %s failed: %s", link->address.endpoint,
                   link->options->key != NULL
                       ? "--coordinator-key is not its key, or it uses no keys"
                       : "it needs keys (--key and --coordinator-key), or is no coordinator");
}

/* Nothing is told to, or taken from, another user who happens to hold the port. */
static bool check_owner(PfLink *link, GError **error)
{
    const uid_t owner = link->is_trusted ? geteuid() : pf_socket_peer_user(link->descriptor);
    if (owner == PF_UNKNOWN_USER)
        return pf_fail(error, "cannot tell whose coordinator is at %s", link->address.endpoint);
    link->hopeless = owner != geteuid();
    if (link->hopeless)
        return pf_fail(error,
                       "%s belongs to another user (id %u); to share a coordinator, use keys "
                       "(see 'playfarm keygen --help'), or --insecure on both sides",
                       link->address.endpoint, owner);
    link->is_trusted = true;
    while (link->held.length > 0) {
        pf_automessage PfEnvelope *envelope = g_queue_pop_head(&link->held);
        pf_link_send(link, envelope);
    }
    return true;
}

static bool interpret_event(PfLink *link, uint16_t event, int value, GError **error)
{
    const char *endpoint = link->address.endpoint;
    switch (event) {
    case ZMQ_EVENT_CONNECTED:
        link->descriptor = value;
        return true;
    case ZMQ_EVENT_HANDSHAKE_SUCCEEDED:
        return check_owner(link, error);
    case ZMQ_EVENT_HANDSHAKE_FAILED_AUTH:
        link->hopeless = true;
        return pf_fail(error, "%s refused the key in %s: it is on neither of its lists", endpoint,
                       link->options->key);
    case ZMQ_EVENT_HANDSHAKE_FAILED_PROTOCOL:
    case ZMQ_EVENT_HANDSHAKE_FAILED_NO_DETAIL:
        return blame_handshake(link, error);
    case ZMQ_EVENT_CLOSED:
        return pf_fail(error, "no coordinator is listening at %s", endpoint);
    case ZMQ_EVENT_DISCONNECTED:
        return pf_fail(error, "lost the connection to %s", endpoint);
    default:
        return true;
    }
}

static void check_events(PfLink *link, GError **error)
{
    uint16_t event;
    int value;
    while (pf_monitor_read(link->monitor, &event, &value) &&
           interpret_event(link, event, value, error))
        continue;
}

PfEnvelope *pf_link_receive(PfLink *link, GError **error)
{
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    const bool arrived = link->is_trusted && zmq_msg_recv(&frame, link->socket, ZMQ_DONTWAIT) >= 0;
    PfEnvelope *envelope = arrived ? pf_envelope_parse(&frame) : NULL;
    zmq_msg_close(&frame);
    if (!arrived)
        check_events(link, error);
    else if (envelope == NULL)
        pf_fail(error, "%s does not speak playfarm's protocol", link->address.endpoint);
    link->ever_heard |= envelope != NULL;
    return envelope;
}

double pf_link_silence(const PfLink *link)
{
    return pf_socket_silence(link->descriptor);
}

bool pf_link_is_hopeless(const PfLink *link)
{
    return link->hopeless;
}

const char *pf_link_address(const PfLink *link)
{
    return link->address.endpoint;
}

char *pf_link_describe_silence(const PfLink *link)
{
    return g_strdup_printf(link->descriptor >= 0
                               ? "%s does not answer"
                               : "cannot reach %s: check its name, and any firewall",
                           link->address.endpoint);
}
