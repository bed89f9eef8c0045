/*
 * HDF5 trusts parts of a file that no checksum covers, and a damaged byte there can crash it or
 * send it round a loop for ever. Only the program can deal with that, so the reader tells it
 * whenever a thread is inside HDF5.
 */
#pragma once

#include <glib.h>

/**
 * From now on the calling thread reads the file at @path, which honestly takes less than @seconds
 * of CPU time; or, with NULL, it has stopped.
 */
typedef void (*PfReadWatcher)(const char *path, unsigned seconds);

/** Call it before any thread reads. */
void pf_result_watch_reads(PfReadWatcher watcher);

/** Marks a scope that reads @n_values. Guards may nest; the outermost counts. */
typedef struct {
    gboolean is_outermost;
} PfGuard;

PfGuard pf_guard_start(const char *path, size_t n_values);
void pf_guard_end(PfGuard *guard);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfGuard, pf_guard_end)
