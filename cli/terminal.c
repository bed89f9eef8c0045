#include "cli/terminal.h"

#include "common/base/error.h"
#include "common/base/process.h"
#include "worker/crash.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, SECONDS_TO_REPORT_A_CRASH = 30 };
#define FIRST_LINE_SECONDS 2.0
#define LINE_SECONDS 10.0

static void write_line(PfLogKind kind, const char *text)
{
    const time_t now = time(NULL);
    char stamp[32] = "";
    if (kind == PF_LOG_NOTE || kind == PF_LOG_WARNING)
        strftime(stamp, sizeof stamp, "%FT%TZ ", gmtime_r(&now, &(struct tm){0}));
    const char *over_progress_bar = isatty(STDERR_FILENO) ? "\r\033[K" : "";
    fprintf(stderr, "%s%s%s\n", over_progress_bar, kind == PF_LOG_CAUTION ? "warning: " : stamp,
            text);
}

static void draw_bar(double share, const char *text)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const int room = MAX((size.ws_col > 0 ? size.ws_col : 100) - BAR_WIDTH - 2, 0);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append(bar, i + 0.5 < share * BAR_WIDTH ? "█" : "░");
    fprintf(stderr, "\r%s %.*s\033[K", bar->str, room, text);
}

/* A bar on a terminal, and elsewhere a line now and then. */
static void show_progress(double share, const char *text)
{
    static double next_line_at;
    if (text == NULL) {
        fputs(isatty(STDERR_FILENO) ? "\r\033[K" : "", stderr);
        next_line_at = 0;
    } else if (isatty(STDERR_FILENO)) {
        draw_bar(share, text);
    } else if (next_line_at == 0) {
        next_line_at = pf_now() + FIRST_LINE_SECONDS;
    } else if (pf_now() >= next_line_at) {
        fprintf(stderr, "%s\n", text);
        next_line_at = pf_now() + LINE_SECONDS;
    }
}

void pf_log_to_terminal(void)
{
    static const PfLogSink sink = {write_line, show_progress};
    pf_log_set_sink(&sink);
}

static void on_stop(G_GNUC_UNUSED int number)
{
    pf_request_stop();
}

void pf_catch_stop_signals(void)
{
    static const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        /* A second Ctrl-C ends the process at once. Under nohup, a hang-up stays ignored. */
        struct sigaction action = {.sa_handler = on_stop, .sa_flags = SA_RESTART}, before;
        action.sa_flags |= numbers[i] == SIGINT ? (int)SA_RESETHAND : 0;
        sigaction(numbers[i], &action, &before);
        if (numbers[i] == SIGHUP && before.sa_handler == SIG_IGN)
            sigaction(SIGHUP, &before, NULL);
    }
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then a full disk like any other. */
}

static void on_fault(int number)
{
    alarm(SECONDS_TO_REPORT_A_CRASH); /* The thread may hold a lock that the report needs. */
    pf_crash_park(number);
    signal(number, SIG_DFL);
    raise(number);
}

void pf_catch_run_crashes(void)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    const struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK};
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        sigaction(faults[i], &action, NULL);
}

bool pf_start_again(GError **error)
{
    g_autofree char *line = NULL;
    size_t size;
    if (!g_file_get_contents("/proc/self/cmdline", &line, &size, error))
        return false;
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    for (char *word = line; word < line + size; word += strlen(word) + 1)
        g_ptr_array_add(words, word);
    g_ptr_array_add(words, NULL);
    alarm(0);
    execv("/proc/self/exe", (char **)words->pdata);
    return pf_fail(error, "cannot start again: %s", g_strerror(errno));
}
