#include "client/farm/progress.h"

#include "common/base/number.h"
#include "common/base/process.h"

#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20 };
#define REDRAW_SECONDS 0.2
#define LINE_SECONDS 10.0

PfProgress pf_progress_start(bool quiet)
{
    return (PfProgress){.quiet = quiet, .shown_at = pf_now()};
}

char *pf_progress_text(const PfJobStatus *status)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%3.0f%%  %s runs", 100 * MIN(status->progress, 0.994),
                    pf_count_text(status->runs_done).text);
    if (status->state == PF_JOB_STATE__JOB_WAITING) {
        g_string_append_printf(text, "  %s", status->message);
        return pf_make_printable(g_string_free(text, FALSE));
    }
    const double rate = status->runs_per_second;
    if (rate >= 10)
        g_string_append_printf(text, "  %s runs/s", pf_count_text((uint64_t)rate).text);
    else if (rate > 0)
        g_string_append_printf(text, "  %.2g runs/s", rate);
    g_string_append_printf(text, "  %u worker%s", status->workers, status->workers == 1 ? "" : "s");
    if (status->seconds_left >= 0)
        g_string_append_printf(text, "  %s left", pf_duration_text(status->seconds_left).text);
    return g_string_free(text, FALSE);
}

static void draw_bar(const PfJobStatus *status, const char *text)
{
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    const int room = MAX((size.ws_col > 0 ? size.ws_col : 100) - BAR_WIDTH - 2, 0);
    g_autoptr(GString) bar = g_string_new(NULL);
    for (int i = 0; i < BAR_WIDTH; i++)
        g_string_append(bar, i + 0.5 < status->progress * BAR_WIDTH ? "█" : "░");
    fprintf(stderr, "\r%s %.*s\033[K", bar->str, room, text);
}

void pf_progress_show(PfProgress *progress, const PfJobStatus *status)
{
    const double waited = pf_now() - progress->shown_at;
    if (progress->quiet || waited < REDRAW_SECONDS)
        return;
    const bool terminal = isatty(STDERR_FILENO);
    if (!terminal && waited < (progress->is_drawn ? LINE_SECONDS : 2))
        return;
    g_autofree char *text = pf_progress_text(status);
    if (terminal)
        draw_bar(status, text);
    else
        fprintf(stderr, "%s\n", text);
    progress->is_drawn = true;
    progress->shown_at = pf_now();
}

void pf_progress_end(PfProgress *progress)
{
    if (progress->is_drawn && isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    progress->is_drawn = false;
}
