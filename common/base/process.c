#include "common/base/process.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static atomic_bool quiet_log, stop_requested;

double pf_now(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

char *pf_make_printable(char *text)
{
    for (const char *invalid = text; !g_utf8_validate(invalid, -1, &invalid);)
        *(char *)invalid = ' ';
    for (char *letter = text; *letter != '\0'; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = ' ';
    return text;
}

G_GNUC_PRINTF(1, 0) static void write_line(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    const time_t now = time(NULL);
    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &parts));
    const char *over_progress_bar = isatty(STDERR_FILENO) ? "\r\033[K" : "";
    fprintf(stderr, "%s%s %s\n", over_progress_bar, stamp, pf_make_printable(message));
}

void pf_note(const char *format, ...)
{
    if (quiet_log)
        return;
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}

void pf_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_line(format, arguments);
    va_end(arguments);
}

void pf_log_set_quiet(bool quiet)
{
    quiet_log = quiet;
}

void pf_remark(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", text);
}

void pf_caution(const char *format, ...)
{
    static GMutex mutex;
    static GHashTable *said;
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_mutex_lock(&mutex);
    if (said == NULL)
        said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (g_hash_table_add(said, text))
        fprintf(stderr, "warning: %s\n", text);
    g_mutex_unlock(&mutex);
}

static void request_stop(G_GNUC_UNUSED int number)
{
    stop_requested = true;
}

void pf_catch_stop_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        /* A second Ctrl-C ends the process at once. Under nohup, a hang-up stays ignored. */
        struct sigaction action = {.sa_handler = request_stop, .sa_flags = SA_RESTART}, before;
        action.sa_flags |= numbers[i] == SIGINT ? (int)SA_RESETHAND : 0;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN)
            sigaction(SIGHUP, &before, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then a full disk like any other. */
}

bool pf_stop_requested(void)
{
    return stop_requested;
}

static unsigned cpu_quota(void)
{
    g_autofree char *text = NULL;
    char *rest;
    if (!g_file_get_contents("/sys/fs/cgroup/cpu.max", &text, NULL, NULL))
        return G_MAXUINT;
    const uint64_t quota = g_ascii_strtoull(text, &rest, 10);
    const uint64_t period = g_ascii_strtoull(rest, NULL, 10);
    return quota > 0 && period > 0 ? (unsigned)((quota + period - 1) / period) : G_MAXUINT;
}

unsigned pf_usable_cpus(void)
{
    cpu_set_t allowed;
    const unsigned cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                              ? (unsigned)CPU_COUNT(&allowed)
                              : g_get_num_processors();
    const unsigned quota = cpu_quota();
    return MIN(cpus, quota);
}
