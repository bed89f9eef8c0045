#include "worker/crash.h"

#include <glib.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { STACK_BYTES = 1 << 16 };

typedef struct {
    stack_t previous;
    char stack[STACK_BYTES]; /* The handler's own, since the thread's may have overflowed. */
} Guard;

static _Thread_local atomic_int *report_to;
static _Thread_local int wake_descriptor;

void pf_crash_park(int number)
{
    if (report_to == NULL)
        return;
    *report_to = number;
    eventfd_write(wake_descriptor, 1);
    for (;;)
        pause();
}

void *pf_crash_guard(atomic_int *signal_number, int wake)
{
    Guard *guard = g_new(Guard, 1);
    sigaltstack(&(stack_t){.ss_sp = guard->stack, .ss_size = STACK_BYTES}, &guard->previous);
    report_to = signal_number;
    wake_descriptor = wake;
    return guard;
}

void pf_crash_unguard(void *guard)
{
    report_to = NULL;
    sigaltstack(&((Guard *)guard)->previous, NULL);
    g_free(guard);
}
