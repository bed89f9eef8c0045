/* What the whole process shares: its clock, its log, its limits and the request to stop. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/** Seconds from an arbitrary start. */
double pf_now(void);

typedef enum { PF_LOG_NOTE, PF_LOG_WARNING, PF_LOG_CAUTION, PF_LOG_REMARK } PfLogKind;

/** Where the library's words go. Any thread may call it. */
typedef struct {
    void (*write)(PfLogKind kind, const char *text);
    void (*progress)(double share, const char *text); /* NULL text ends the display. */
} PfLogSink;

/** Until this is called, nothing is said. */
void pf_log_set_sink(const PfLogSink *sink);

/** An event, for a service's log. Control characters become blanks. */
void pf_note(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** Like pf_note, for trouble: it is written even when the log is quiet. */
void pf_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);
void pf_log_set_quiet(bool quiet);

/** A warning about the user's job or files. The same one is never given twice. */
void pf_caution(const char *format, ...) G_GNUC_PRINTF(1, 2);

/** A plain sentence for whoever started the command. */
void pf_remark(const char *format, ...) G_GNUC_PRINTF(1, 2);

void pf_log_progress(double share, const char *text);

/** Turns control characters and invalid UTF-8 in a peer's @text into blanks, and returns it. */
char *pf_make_printable(char *text);

/** Asks long operations to end in good order. Safe in a signal handler. */
void pf_request_stop(void);
bool pf_stop_requested(void);

/** The number of CPUs that this process may use, by its affinity and its control groups. */
unsigned pf_usable_cpus(void);

/** Likewise its bytes of memory. */
uint64_t pf_usable_memory(void);

/** The bytes of memory that it holds now. */
uint64_t pf_resident_memory(void);
