/*
 * HDF5 trusts parts of a file that no checksum covers, and a damaged byte there can crash it or
 * send it round a loop for ever. While a guard lasts, either ends the program with one line and
 * exit status 2, as any other damage does.
 */
#pragma once

#include <glib.h>
#include <time.h>

typedef struct {
    const char *outer_message;
    timer_t timer;
    gboolean has_timer;
} PfGuard;

/** Guards the calling thread, for as much CPU time as reading @n_values could honestly take. */
PfGuard pf_guard_start(const char *message, size_t n_values);

void pf_guard_end(PfGuard *guard);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfGuard, pf_guard_end)
