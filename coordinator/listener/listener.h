/* The coordinator's one socket: who may come in, what they may do, and messages to and from them.
 */
#pragma once

#include "common/net/envelope.h"
#include "common/net/keys.h"

/** An admin may manage everybody's jobs, and a builder may send builds. Both are clients too. */
typedef enum { PF_ROLE_WORKER, PF_ROLE_CLIENT, PF_ROLE_ADMIN, PF_ROLE_BUILDER, PF_N_ROLES } PfRole;

typedef struct {
    const char *listen;       /* May be NULL. */
    const char *inproc;       /* An endpoint for threads of this process; may be NULL. */
    const char *address_file; /* Gets the address that others should connect to. */
    const char *advertise;    /* The host in that address, when listening on all interfaces. */
    const char *key;          /* The path of the secret key; NULL for no CURVE. */
    const char *allowed[PF_N_ROLES]; /* Paths of lists of public keys; each may be NULL. */
    gboolean insecure;               /* Without keys, lets in other machines and other users. */
} PfListenerOptions;

/** One connection. */
typedef struct {
    uint8_t id[255], id_size;
    PfCurveKey key;   /* Empty without CURVE. */
    char address[48]; /* Only where anybody may come in. */
    int descriptor;   /* -1 for a thread of this process. */
    bool is_stranger; /* Has no key, and is not known to be this process's user. */
} PfPeer;

guint pf_peer_hash(gconstpointer peer);
gboolean pf_peer_equal(gconstpointer a, gconstpointer b);

typedef struct PfListener PfListener;

/** @options must outlive the listener. */
PfListener *pf_listener_open(void *zmq_context, const PfListenerOptions *options, GError **error);
void pf_listener_free(PfListener *listener);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfListener, pf_listener_free)

/** What others should connect to, or NULL. */
const char *pf_listener_address(const PfListener *listener);

/** Waits for a message, or for one of up to four @descriptors. Answers handshakes meanwhile. */
void pf_listener_wait(PfListener *listener, const int *descriptors, size_t count, double seconds);

/** Returns false when nothing is waiting. @envelope is NULL for a message that is none. */
bool pf_listener_receive(PfListener *listener, PfPeer *from, PfEnvelope **envelope);

/** Never blocks. Returns false if @to has gone, or has stopped reading. */
bool pf_listener_send(PfListener *listener, const PfPeer *to, const PfEnvelope *envelope);
void pf_listener_refuse(PfListener *listener, const PfPeer *to, const GError *reason);

/** By the lists as they are now. */
bool pf_listener_allows(const PfListener *listener, const PfPeer *peer, PfRole role);

/** Who @peer is, for logs and lists: the name of its key, or else its user's or its address. */
char *pf_listener_name(const PfListener *listener, const PfPeer *peer);

/** Reads the lists again, which may wait for a disk. Any one thread may call this. */
void pf_listener_refresh_keys(PfListener *listener);
