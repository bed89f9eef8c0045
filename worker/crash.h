/* Lets a process outlive a crash in one of its threads, long enough to say which run it was. */
#pragma once

#include <stdatomic.h>

/** Marks the calling thread as one that plays runs. Returns memory for pf_crash_unguard. */
void *pf_crash_guard(atomic_int *signal_number, int wake);
void pf_crash_unguard(void *guard);

/**
 * For a signal handler. In a guarded thread it stores @number, writes to the eventfd and never
 * returns. In any other it does nothing.
 */
void pf_crash_park(int number);
