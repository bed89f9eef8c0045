#include "common/result/guard.h"

#include "common/base/error.h"

#include <hdf5.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

enum { LEAST_SECONDS = 4, VALUES_PER_SECOND = 1000000 };

static _Thread_local const char *volatile last_words;
static struct sigaction earlier_actions[NSIG];

static void on_signal(int number)
{
    if (last_words == NULL) {
        sigaction(number, &earlier_actions[number], NULL);
        raise(number);
        return;
    }
    G_GNUC_UNUSED const ssize_t written = write(STDERR_FILENO, last_words, strlen(last_words));
    _exit(PF_ERROR_INPUT);
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGVTALRM};
    const struct sigaction action = {.sa_handler = on_signal};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaction(numbers[i], &action, &earlier_actions[numbers[i]]);
}

PfGuard pf_guard_start(const char *message, size_t n_values)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);
    H5Eset_auto2(H5E_DEFAULT, NULL,
                 NULL); /* Each thread prints its errors until it is told not to. */

    PfGuard guard = {.outer_message = last_words};
    last_words = message;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    guard.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &guard.timer) == 0;
    const time_t seconds = LEAST_SECONDS + (time_t)(n_values / VALUES_PER_SECOND);
    if (guard.has_timer)
        timer_settime(guard.timer, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL);
    return guard;
}

void pf_guard_end(PfGuard *guard)
{
    if (guard->has_timer)
        timer_delete(guard->timer);
    H5Eclear2(H5E_DEFAULT); /* A thread that ends would leak its last errors. */
    last_words = guard->outer_message;
}
