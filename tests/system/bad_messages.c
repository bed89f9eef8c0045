/* A peer that breaks the protocol leaves the coordinator serving, and the result right. */
#include "tests/support/farm.h"

#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/base/random.h"
#include "common/net/envelope.h"

FarmSuite(bad_messages);

static void *connect_peer(PfZmq *context)
{
    void *socket = zmq_socket(context, ZMQ_DEALER);
    pf_socket_set(socket, ZMQ_RCVTIMEO, 60000);
    pf_socket_set(socket, ZMQ_LINGER, 0);
    cr_assert_eq(zmq_connect(socket, g_strchomp((char *)read_file("address"))), 0);
    return socket;
}

static PfEnvelope *receive(void *socket, PfEnvelope__BodyCase kind)
{
    for (;;) {
        zmq_msg_t frame;
        zmq_msg_init(&frame);
        cr_assert_geq(zmq_msg_recv(&frame, socket, 0), 0, "no message of kind %d", kind);
        pf_automessage PfEnvelope *envelope = pf_envelope_parse(&frame);
        zmq_msg_close(&frame);
        if (envelope->body_case == kind)
            return g_steal_pointer(&envelope);
    }
}

static void assert_refusal(void *socket, const char *message)
{
    pf_automessage PfEnvelope *reply = receive(socket, PF_ENVELOPE__BODY_REFUSAL);
    assert_contains(reply->refusal->message, message);
}

static uint64_t join_and_take_task(void *socket)
{
    PfOffer offer = PF_OFFER__INIT;
    offer.model = "toy";
    offer.version = "1";
    PfHello hello = PF_HELLO__INIT;
    hello.process = g_random_int() | 1;
    hello.threads = 1;
    hello.n_offers = 1;
    hello.offers = (PfOffer *[]){&offer};
    pf_envelope_send(socket, &PF_ENVELOPE(HELLO, hello, &hello));
    pf_automessage PfEnvelope *task = receive(socket, PF_ENVELOPE__BODY_TASK);
    return task->task->id;
}

/* Real messages with bytes changed and ends cut off. None names the job's id. */
static void send_garbage(void *socket)
{
    PfChunk chunk = PF_CHUNK__INIT;
    chunk.job = 77;
    chunk.size = 8;
    chunk.data = (ProtobufCBinaryData){8, (uint8_t *)"\x08\x01\x12\x04\x3A\x02\x1A\x00"};
    const PfDigest digest = pf_digest(chunk.data.data, chunk.data.len);
    chunk.digest = pf_digest_field(&digest);
    PfSubmit submission = PF_SUBMIT__INIT;
    submission.chunk = &chunk;
    g_autoptr(GBytes) packed = pf_message_pack(&PF_ENVELOPE(SUBMIT, submit, &submission));
    const uint32_t size = g_bytes_get_size(packed);
    PfRandom random = pf_random_stream(1, 0, 0);
    for (int i = 0; i < 600; i++) {
        g_autofree uint8_t *bytes = g_memdup2(g_bytes_get_data(packed, NULL), size);
        const uint32_t place = pf_random_below(&random, i % 2 ? size : 8);
        bytes[place] = (uint8_t)pf_random_bits(&random);
        zmq_send(socket, bytes, i % 5 ? size : pf_random_below(&random, size),
                 i % 7 == 1 ? ZMQ_SNDMORE : 0);
    }
    zmq_send(socket, g_bytes_get_data(packed, NULL), size, 0);
}

static void send_false_answers(PfZmq *context)
{
    for (int kind = 0; kind < 4; kind++) {
        void *socket = connect_peer(context);
        PfFailure elsewhere = PF_FAILURE__INIT;
        elsewhere.cell = 1000;
        PfAnswer answer = PF_ANSWER__INIT;
        answer.task = 1 << 30; /* Of no task at all. */
        answer.runs_played = answer.n_runs = 1;
        const uint64_t task = join_and_take_task(socket);
        pf_envelope_send(socket, &PF_ENVELOPE(ANSWER, answer, &answer));
        answer.task = task;
        answer.sums = (ProtobufCBinaryData){kind == 0 ? 0 : 7, (uint8_t *)"garbage"};
        answer.n_cells = kind == 2 ? UINT32_MAX : 0;
        answer.failure = kind == 3 ? &elsewhere : NULL;
        for (int repeat = 0; repeat < 2; repeat++)
            pf_envelope_send(socket, &PF_ENVELOPE(ANSWER, answer, &answer));
        assert_refusal(socket, kind == 3 ? "outside its task" : "malformed");
        zmq_close(socket);
    }
}

Test(bad_messages, leave_the_service_right)
{
    write_file("job.yaml", "model: toy\nsweep: {mean: [1, 2, 3]}\n");
    const pid_t coordinator = start_coordinator("");
    const char *id = submit("job.yaml");
    g_autoptr(PfZmq) context = pf_zmq_new();
    void *vandal = connect_peer(context), *giant = connect_peer(context);
    send_garbage(vandal);
    g_autofree void *oversized = g_malloc0(PF_MAX_MESSAGE_BYTES + 1);
    zmq_send_const(giant, oversized, PF_MAX_MESSAGE_BYTES + 1, 0);
    send_false_answers(context);
    zmq_close(vandal);
    zmq_close(giant);

    start("worker.log", "toyfarm worker -j1");
    shell_ok("playfarm wait %s -o r.h5 && toyfarm run job.yaml -o expected.h5", id);
    cr_assert(same_bytes("r.h5", "expected.h5"));
    cr_assert_eq(finish(coordinator, SIGTERM), 0, "%s", shell("tail coordinator.log").out);
}

Test(bad_messages, another_protocol_is_turned_away_on_both_sides)
{
    start_coordinator("");
    g_autoptr(PfZmq) context = pf_zmq_new();
    void *socket = connect_peer(context);
    PfNothing nothing = PF_NOTHING__INIT;
    PfEnvelope envelope = PF_ENVELOPE(HEARTBEAT, heartbeat, &nothing);
    envelope.protocol = PF_PROTOCOL + 1;
    pf_envelope_send(socket, &envelope);
    assert_refusal(socket, "protocol version");
    assert_contains(read_file("coordinator.log"), "protocol version");
    zmq_close(socket);
}
