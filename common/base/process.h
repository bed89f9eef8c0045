/* What the whole process shares: its clock, its log and the request to stop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/** Seconds from an arbitrary start. */
double pf_now(void);

/** Writes one line, with the time, to standard error. Control characters become blanks. */
void pf_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** Like pf_note, for trouble: it is written even when the log is quiet. */
void pf_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void pf_log_set_quiet(bool quiet);

/** Tells the user "warning: ..." on standard error, without a time, and never the same twice. */
void pf_caution(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** A plain sentence for whoever started the command. */
void pf_remark(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** Turns control characters and invalid UTF-8 in a peer's @text into blanks, and returns it. */
char *pf_make_printable(char *text);

/** From now on the first SIGINT, SIGTERM or SIGHUP only sets pf_stop_requested. */
void pf_catch_stop_signals(void);
bool pf_stop_requested(void);

/** The number of CPUs that this process may use, by its affinity and its container's quota. */
unsigned pf_usable_cpus(void);
