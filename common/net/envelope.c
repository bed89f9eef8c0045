#include "common/net/envelope.h"

#include "common/base/message.h"

#include <errno.h>

bool pf_envelope_send(void *socket, const PfEnvelope *envelope)
{
    zmq_msg_t frame;
    if (zmq_msg_init_size(&frame, pf_envelope__get_packed_size(envelope)) != 0)
        return false;
    pf_envelope__pack(envelope, zmq_msg_data(&frame));
    int sent;
    while ((sent = zmq_msg_send(&frame, socket, ZMQ_DONTWAIT)) < 0 && errno == EINTR)
        continue;
    if (sent < 0)
        zmq_msg_close(&frame);
    return sent >= 0;
}

PfEnvelope *pf_envelope_parse(zmq_msg_t *frame)
{
    return pf_message_unpack(&pf_envelope__descriptor, zmq_msg_data(frame), zmq_msg_size(frame));
}

PfChunk pf_chunk_of(GBytes *whole, uint64_t offset)
{
    PfChunk chunk = PF_CHUNK__INIT;
    chunk.size = g_bytes_get_size(whole);
    chunk.offset = MIN(offset, chunk.size);
    chunk.data.len = MIN(chunk.size - chunk.offset, PF_CHUNK_BYTES);
    if (chunk.data.len > 0)
        chunk.data.data = (uint8_t *)g_bytes_get_data(whole, NULL) + chunk.offset;
    return chunk;
}

void *pf_monitor_new(void *context, void *socket, int events)
{
    g_autofree char *id = g_uuid_string_random();
    g_autofree char *endpoint = g_strconcat("inproc://monitor-", id, NULL);
    zmq_socket_monitor(socket, endpoint, events);
    void *monitor = zmq_socket(context, ZMQ_PAIR);
    zmq_connect(monitor, endpoint);
    return monitor;
}

bool pf_monitor_read(void *monitor, uint16_t *event, int *value)
{
    uint8_t frame[sizeof *event + sizeof *value];
    if (zmq_recv(monitor, frame, sizeof frame, ZMQ_DONTWAIT) < 0)
        return false;
    zmq_recv(monitor, &(char){0}, 1, 0); /* The second frame holds the address. */
    memcpy(event, frame, sizeof *event);
    memcpy(value, frame + sizeof *event, sizeof *value);
    return true;
}

void pf_socket_set(void *socket, int option, int value)
{
    zmq_setsockopt(socket, option, &value, sizeof value);
}

PfZmq *pf_zmq_new(void)
{
    return zmq_ctx_new();
}

void pf_zmq_free(PfZmq *context)
{
    while (zmq_ctx_term(context) != 0 && errno == EINTR)
        continue;
}
