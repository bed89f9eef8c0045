/*
 * Many workers in one thread, each on a connection of its own.
 *
 *   stand_ins ADDRESS WORKERS KEY COORDINATOR_KEY [THREADS SECONDS]
 *
 * They serve toy jobs of one scalar at one run a cell: at once, or else as if each had THREADS and
 * a run took SECONDS. For each byte of input, it prints how many threads have been busy on average
 * since the last. It ends when its input does.
 */
#include "common/base/message.h"
#include "common/base/process.h"
#include "common/job/layout.h"
#include "common/net/envelope.h"
#include "common/net/keys.h"
#include "common/sums/record.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

enum { MOST_CELLS = 4096 };

typedef struct {
    void *socket;
    uint32_t n_busy;
    GQueue waiting; /* Of Task. */
} Worker;

typedef struct {
    Worker *worker;
    uint64_t id;
    uint32_t n_cells;
    double due;
} Task;

static uint32_t threads = 1;
static double run_seconds;
static GSequence *running; /* Of Task, the first due first. */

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
    hello.threads = threads;
    hello.n_offers = 1;
    hello.offers = (PfOffer *[]){&offer};
    pf_envelope_send(socket, &PF_ENVELOPE(HELLO, hello, &hello));
    return socket;
}

static ProtobufCBinaryData sums_of(uint32_t n_cells)
{
    static ProtobufCBinaryData known[MOST_CELLS + 1];
    if (known[n_cells].data != NULL)
        return known[n_cells];
    g_autoptr(PfPacker) packer = pf_packer_new();
    g_autoptr(GByteArray) records = g_byte_array_new();
    for (uint32_t i = 0; i < n_cells; i++) {
        g_byte_array_append(records, (const uint8_t *)&(uint32_t){1}, sizeof(uint32_t));
        g_byte_array_append(records, (const uint8_t *)&(double){g_random_double()}, sizeof(double));
    }
    return known[n_cells] = pf_packer_pack(packer, records, false);
}

static void answer(const Task *task)
{
    PfAnswer answer = PF_ANSWER__INIT;
    answer.task = task->id;
    answer.runs_played = answer.n_cells = task->n_cells;
    answer.seconds = run_seconds > 0 ? run_seconds * task->n_cells : 0.1;
    answer.sums = sums_of(task->n_cells);
    pf_envelope_send(task->worker->socket, &PF_ENVELOPE(ANSWER, answer, &answer));
}

static int due_first(const void *a, const void *b, G_GNUC_UNUSED void *data)
{
    return ((const Task *)a)->due < ((const Task *)b)->due ? -1 : 1;
}

static void take(Worker *worker, const PfTask *given)
{
    const Task task = {worker, given->id,
                       (uint32_t)CLAMP(pf_work_of(given->span).n_cells, 1, MOST_CELLS), 0};
    if (run_seconds > 0)
        g_queue_push_tail(&worker->waiting, g_memdup2(&task, sizeof task));
    else
        answer(&task);
}

static void serve(Worker *worker)
{
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    while (zmq_msg_recv(&frame, worker->socket, ZMQ_DONTWAIT) >= 0) {
        pf_automessage PfEnvelope *envelope = pf_envelope_parse(&frame);
        if (envelope->body_case == PF_ENVELOPE__BODY_HEARTBEAT)
            pf_envelope_send(worker->socket, envelope);
        for (size_t i = 0; i < envelope->n_earlier_tasks; i++)
            take(worker, envelope->earlier_tasks[i]);
        if (envelope->body_case == PF_ENVELOPE__BODY_TASK)
            take(worker, envelope->task);
    }
    zmq_msg_close(&frame);
    for (; worker->n_busy < threads && worker->waiting.length > 0; worker->n_busy++) {
        Task *task = g_queue_pop_head(&worker->waiting);
        task->due = pf_now() + run_seconds * task->n_cells;
        g_sequence_insert_sorted(running, task, due_first, NULL);
    }
}

static void finish_due_tasks(void)
{
    while (!g_sequence_is_empty(running)) {
        GSequenceIter *first = g_sequence_get_begin_iter(running);
        const Task task = *(Task *)g_sequence_get(first);
        if (task.due > pf_now())
            return;
        g_sequence_remove(first);
        answer(&task);
        task.worker->n_busy--;
        serve(task.worker);
    }
}

static void work(int waiting)
{
    double since = pf_now(), busy_seconds = 0;
    for (struct epoll_event events[256];;) {
        const double start = pf_now();
        for (int i = epoll_wait(waiting, events, G_N_ELEMENTS(events), 10); i-- > 0;) {
            if (events[i].data.ptr != NULL) {
                serve(events[i].data.ptr);
                continue;
            }
            if (read(STDIN_FILENO, &(char){0}, 1) != 1)
                _exit(0);
            dprintf(STDOUT_FILENO, "%f\n", busy_seconds / (start - since));
            since = start;
            busy_seconds = 0;
        }
        finish_due_tasks();
        busy_seconds += g_sequence_get_length(running) * (pf_now() - start);
    }
}

int main(int argc, char **argv)
{
    PfCurveKey keys[3];
    if ((argc != 5 && argc != 7) || !pf_key_read(argv[3], PF_KEY_SECRET, &keys[0], NULL) ||
        !pf_key_read(argv[4], PF_KEY_PUBLIC, &keys[2], NULL))
        return 2;
    zmq_curve_public(keys[1].text, keys[0].text);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){limit.rlim_max, limit.rlim_max});

    const int n_workers = (int)strtol(argv[2], NULL, 10), waiting = epoll_create1(0);
    PfZmq *context = pf_zmq_new();
    zmq_ctx_set(context, ZMQ_MAX_SOCKETS, n_workers + 16);
    running = g_sequence_new(g_free);
    if (argc == 7) {
        threads = (uint32_t)strtol(argv[5], NULL, 10);
        run_seconds = strtod(argv[6], NULL);
    }
    epoll_ctl(waiting, EPOLL_CTL_ADD, STDIN_FILENO, &(struct epoll_event){.events = EPOLLIN});
    for (int i = 1; i <= n_workers; i++) {
        Worker *worker = g_new0(Worker, 1);
        worker->socket = join(context, argv[1], keys, (uint64_t)i);
        int descriptor;
        zmq_getsockopt(worker->socket, ZMQ_FD, &descriptor, &(size_t){sizeof descriptor});
        epoll_ctl(waiting, EPOLL_CTL_ADD, descriptor, &(struct epoll_event){EPOLLIN, {worker}});
        serve(worker);
    }
    work(waiting);
}
