/* The process's side of what the library leaves to it: standard error, and signals. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** Sends the library's log and progress to standard error. */
void pf_log_to_terminal(void);

/** From now on the first SIGINT, SIGTERM or SIGHUP only sets pf_stop_requested. */
void pf_catch_stop_signals(void);

/** From now on a crash inside a run is reported with its cell, before the process ends. */
void pf_catch_run_crashes(void);

/** Replaces the process with a new one of the same command line. Returns only on failure. */
bool pf_start_again(GError **error);
