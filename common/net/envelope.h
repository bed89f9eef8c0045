/* The one message that travels, and the rules that both ends keep. */
#pragma once

#include "proto/wire.pb-c.h"

#include <glib.h>
#include <stdbool.h>
#include <zmq.h>

enum {
    PF_PROTOCOL = 2,
    PF_MAX_MESSAGE_BYTES = 100 << 20,
    PF_CHUNK_BYTES = 1 << 20,
};

/* Each end speaks this often, or less in a large farm, and gives up after some missed heartbeats.
 */
#define PF_HEARTBEAT_SECONDS 1.0
#define PF_MISSED_HEARTBEATS 5
#define PF_SILENCE_SECONDS (PF_MISSED_HEARTBEATS * PF_HEARTBEAT_SECONDS)

/** An envelope that borrows @message, as in PF_ENVELOPE(TASK, task, &task). */
#define PF_ENVELOPE(KIND, field, message)                                    \
    ((PfEnvelope){.base = PROTOBUF_C_MESSAGE_INIT(&pf_envelope__descriptor), \
                  .protocol = PF_PROTOCOL,                                   \
                  .body_case = PF_ENVELOPE__BODY_##KIND,                     \
                  .field = (message)})
#define PF_BARE_ENVELOPE(KIND, field) PF_ENVELOPE(KIND, field, &(PfNothing)PF_NOTHING__INIT)

/** Sends one frame without waiting. Returns false, with errno set, if it could not be queued. */
bool pf_envelope_send(void *socket, const PfEnvelope *envelope);

/** Returns NULL if @frame is no envelope. */
PfEnvelope *pf_envelope_parse(zmq_msg_t *frame);

/** The chunk of @whole from @offset on. It borrows its data, and has no job or digest yet. */
PfChunk pf_chunk_of(GBytes *whole, uint64_t offset);

/** Returns a socket that gets the @events of @socket. Stop it with zmq_socket_monitor. */
void *pf_monitor_new(void *context, void *socket, int events);

/** Takes the next event and its value, if there is one. */
bool pf_monitor_read(void *monitor, uint16_t *event, int *value);

void pf_socket_set(void *socket, int option, int value);

/** Returns a context, which PfZmq's clean-up ends once its sockets are closed. */
typedef void PfZmq;
PfZmq *pf_zmq_new(void);
void pf_zmq_free(PfZmq *context);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfZmq, pf_zmq_free)
