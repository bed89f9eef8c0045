#include "cli/damaged_results.h"

#include "common/base/error.h"
#include "common/result/guard.h"

#include <pthread.h>
#include <signal.h>
#include <sys/uio.h>
#include <unistd.h>

static _Thread_local const char *volatile path_being_read;
static _Thread_local timer_t timer;
static _Thread_local bool has_timer;
static struct sigaction earlier_actions[NSIG];

static void on_signal(int number)
{
    static const char complaint[] = ": is damaged: it cannot be read\n";
    if (path_being_read == NULL) {
        sigaction(number, &earlier_actions[number], NULL);
        raise(number);
        return;
    }
    const struct iovec line[] = {{(char *)path_being_read, strlen(path_being_read)},
                                 {(char *)complaint, sizeof complaint - 1}};
    G_GNUC_UNUSED const ssize_t written = writev(STDERR_FILENO, line, G_N_ELEMENTS(line));
    _exit(PF_ERROR_INPUT);
}

static void catch_signals(void)
{
    static const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT, SIGVTALRM};
    const struct sigaction action = {.sa_handler = on_signal};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaction(numbers[i], &action, &earlier_actions[numbers[i]]);
}

static void watch(const char *path, unsigned seconds)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, catch_signals);
    if (has_timer)
        timer_delete(timer);
    path_being_read = path;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM};
    event._sigev_un._tid = gettid();
    has_timer = path != NULL && timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) == 0;
    if (has_timer)
        timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_sec = seconds}, NULL);
}

void pf_catch_damaged_results(void)
{
    pf_result_watch_reads(watch);
}
