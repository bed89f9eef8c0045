/* The coordinator's one socket: who may come in, what they may do, and messages to and from them.
 */
#pragma once

#include "common/net/envelope.h"
#include "common/net/keys.h"

typedef struct {
    const char *listen;       /* May be NULL. */
    const char *inproc;       /* An endpoint for threads of this process; may be NULL. */
    const char *address_file; /* Gets the address that others should connect to. */
    const char *advertise;    /* The host in that address, when listening on all interfaces. */
    const char *key;          /* The path of the secret key; NULL for no CURVE. */
    const char *allow_workers, *allow_clients; /* Paths of lists of public keys. */
    gboolean insecure;
} PfGateOptions;

/** One connection. */
typedef struct {
    uint8_t id[255], id_size;
    PfCurveKey key; /* Empty without CURVE. */
} PfPeer;

guint pf_peer_hash(gconstpointer peer);
gboolean pf_peer_equal(gconstpointer a, gconstpointer b);

typedef enum { PF_ROLE_WORKER, PF_ROLE_CLIENT } PfRole;

typedef struct PfGate PfGate;

/** @options must outlive the gate. */
PfGate *pf_gate_open(void *zmq_context, const PfGateOptions *options, GError **error);
void pf_gate_free(PfGate *gate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfGate, pf_gate_free)

/** What others should connect to, or NULL. */
const char *pf_gate_address(const PfGate *gate);

/** Waits for a message, or for @descriptor unless it is -1. Answers handshakes meanwhile. */
void pf_gate_wait(PfGate *gate, int descriptor, double seconds);

/** Returns false when nothing is waiting. @envelope is NULL for a message that is none. */
bool pf_gate_receive(PfGate *gate, PfPeer *from, PfEnvelope **envelope);

/** Never blocks. Returns false if @to has gone, or has stopped reading. */
bool pf_gate_send(PfGate *gate, const PfPeer *to, const PfEnvelope *envelope);
void pf_gate_refuse(PfGate *gate, const PfPeer *to, const GError *reason);

/** By the lists as they are now. */
bool pf_gate_allows(const PfGate *gate, const PfPeer *peer, PfRole role);
void pf_gate_refresh_keys(PfGate *gate);
