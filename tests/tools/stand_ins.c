/*
 * Many workers in one thread, each on a connection of its own, that answer every task at once.
 *
 *   stand_ins ADDRESS WORKERS KEY COORDINATOR_KEY
 *
 * They serve toy jobs of one scalar at one run a cell, and end when their input does.
 */
#include "common/base/message.h"
#include "common/net/envelope.h"
#include "common/net/keys.h"
#include "common/sums/record.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

static void *join(PfZmq *context, const char *address, const PfCurveKey keys[3], uint64_t process)
{
    void *socket = zmq_socket(context, ZMQ_DEALER);
    pf_socket_set(socket, ZMQ_LINGER, 0);
    zmq_setsockopt(socket, ZMQ_CURVE_SECRETKEY, &keys[0], sizeof *keys);
    zmq_setsockopt(socket, ZMQ_CURVE_PUBLICKEY, &keys[1], sizeof *keys);
    zmq_setsockopt(socket, ZMQ_CURVE_SERVERKEY, &keys[2], sizeof *keys);
    zmq_connect(socket, address);

    PfOffer offer = PF_OFFER__INIT;
    offer.model = "toy";
    offer.version = "1";
    PfHello hello = PF_HELLO__INIT;
    hello.process = process;
    hello.threads = 1;
    hello.n_offers = 1;
    hello.offers = (PfOffer *[]){&offer};
    pf_envelope_send(socket, &PF_ENVELOPE(HELLO, hello, &hello));
    return socket;
}

static void serve(void *socket, PfAnswer *answer)
{
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    while (zmq_msg_recv(&frame, socket, ZMQ_DONTWAIT) >= 0) {
        pf_automessage PfEnvelope *envelope = pf_envelope_parse(&frame);
        if (envelope->body_case == PF_ENVELOPE__BODY_TASK) {
            answer->task = envelope->task->id;
            pf_envelope_send(socket, &PF_ENVELOPE(ANSWER, answer, answer));
        } else if (envelope->body_case == PF_ENVELOPE__BODY_HEARTBEAT) {
            pf_envelope_send(socket, envelope);
        }
    }
    zmq_msg_close(&frame);
}

static PfAnswer ready_answer(void)
{
    g_autoptr(PfPacker) packer = pf_packer_new();
    g_autoptr(GByteArray) record = g_byte_array_new();
    g_byte_array_append(record, (const uint8_t *)&(uint32_t){1}, sizeof(uint32_t));
    g_byte_array_append(record, (const uint8_t *)&(double){1}, sizeof(double));
    PfAnswer answer = PF_ANSWER__INIT;
    answer.runs_played = answer.n_cells = 1;
    answer.seconds = 0.1;
    answer.sums = pf_packer_pack(packer, record, false);
    return answer;
}

int main(int argc, char **argv)
{
    PfCurveKey keys[3];
    if (argc != 5 || !pf_key_read(argv[3], PF_KEY_SECRET, &keys[0], NULL) ||
        !pf_key_read(argv[4], PF_KEY_PUBLIC, &keys[2], NULL))
        return 2;
    zmq_curve_public(keys[1].text, keys[0].text);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});

    const int n_workers = (int)strtol(argv[2], NULL, 10), waiting = epoll_create1(0);
    PfZmq *context = pf_zmq_new();
    zmq_ctx_set(context, ZMQ_MAX_SOCKETS, n_workers + 16);
    PfAnswer answer = ready_answer();
    epoll_ctl(waiting, EPOLL_CTL_ADD, STDIN_FILENO, &(struct epoll_event){.events = EPOLLIN});
    for (int i = 1; i <= n_workers; i++) {
        void *socket = join(context, argv[1], keys, (uint64_t)i);
        int descriptor;
        zmq_getsockopt(socket, ZMQ_FD, &descriptor, &(size_t){sizeof descriptor});
        epoll_ctl(waiting, EPOLL_CTL_ADD, descriptor, &(struct epoll_event){EPOLLIN, {socket}});
        serve(socket, &answer);
    }
    for (struct epoll_event events[256];;) {
        for (int i = epoll_wait(waiting, events, G_N_ELEMENTS(events), -1); i-- > 0;) {
            if (events[i].data.ptr == NULL)
                _exit(0);
            serve(events[i].data.ptr, &answer);
        }
    }
}
