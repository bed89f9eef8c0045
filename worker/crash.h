/* Lets a process outlive a crash in one of its threads, just long enough to say which run it was.
 */
#pragma once

#include <stdatomic.h>

/**
 * From now on, a fault in the calling thread stores its signal in @signal_number, writes to the
 * eventfd @wake and parks the thread. Returns memory for pf_crash_unguard.
 */
void *pf_crash_guard(atomic_int *signal_number, int wake);
void pf_crash_unguard(void *guard);

/** Says that the crash has been reported. Without this the process ends a few seconds after it. */
void pf_crash_handled(void);
