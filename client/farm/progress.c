#include "client/farm/progress.h"

#include "common/base/number.h"
#include "common/base/process.h"

#define REDRAW_SECONDS 0.2

PfProgressLine pf_progress_start(bool quiet)
{
    return (PfProgressLine){.quiet = quiet, .shown_at = pf_now()};
}

char *pf_progress_text(const PfJobStatus *status)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%3.0f%%  %s runs", 100 * MIN(status->progress, 0.994),
                    pf_count_text(status->runs_done).text);
    if (status->failed_runs > 0)
        g_string_append_printf(text, "  %s failed", pf_count_text(status->failed_runs).text);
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

void pf_progress_show(PfProgressLine *progress, const PfJobStatus *status)
{
    if (progress->quiet || pf_now() - progress->shown_at < REDRAW_SECONDS)
        return;
    g_autofree char *text = pf_progress_text(status);
    pf_log_progress(status->progress, text);
    progress->is_shown = true;
    progress->shown_at = pf_now();
}

void pf_progress_end(PfProgressLine *progress)
{
    if (progress->is_shown)
        pf_log_progress(1, NULL);
    progress->is_shown = false;
}

void pf_progress_warn(const PfJobStatus *status)
{
    if (status->failed_runs > 0)
        pf_caution("%s run%s failed, and the means leave that out; 'playfarm findings' says why",
                   pf_count_text(status->failed_runs).text, status->failed_runs == 1 ? "" : "s");
    if (status->repeated_tasks > 0)
        pf_caution("%s task%s lost with a worker and played again; this game does not repeat, and "
                   "long runs are the likelier to be lost",
                   pf_count_text(status->repeated_tasks).text,
                   status->repeated_tasks == 1 ? " was" : "s were");
}
