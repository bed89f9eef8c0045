#include "coordinator/expiry.h"

#include "common/base/process.h"

/* However large the latest job is, whoever waits for it gets this long to fetch it. */
enum { FETCH_SECONDS = 600, DAY_SECONDS = 86400 };

static int compare_ends(const void *a, const void *b)
{
    const int64_t first = (*(PfServerJob *const *)a)->status->ended_at;
    const int64_t second = (*(PfServerJob *const *)b)->status->ended_at;
    return (first > second) - (first < second);
}

void pf_expire_jobs(PfJobs *jobs)
{
    const PfServerOptions *options = jobs->options;
    if (options->keep_days == 0 && options->keep_bytes == 0)
        return;
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    uint64_t bytes = 0;
    for (size_t i = 0; i < jobs->all->len; i++) {
        PfServerJob *job = jobs->all->pdata[i];
        if (!pf_job_has_ended(job->status))
            continue;
        if (job->status->ended_at == 0) { /* From a release that did not record it. */
            job->status->ended_at = time(NULL);
            pf_jobs_apply_status(jobs, job);
        }
        g_ptr_array_add(ended, job);
        bytes += job->status->bytes;
    }
    g_ptr_array_sort(ended, compare_ends);
    for (size_t i = 0; i < ended->len; i++) {
        PfServerJob *job = ended->pdata[i];
        const int64_t age = time(NULL) - job->status->ended_at;
        const bool is_old =
            options->keep_days > 0 && (double)age > options->keep_days * DAY_SECONDS;
        const bool is_over = options->keep_bytes > 0 && bytes > options->keep_bytes &&
                             (i + 1 < ended->len || age > FETCH_SECONDS);
        if (!is_old && !is_over)
            return;
        pf_note("job %s expires by %s", pf_job_id_text(job->status->id).text,
                is_old ? "--keep-days" : "--keep-size");
        bytes -= job->status->bytes;
        pf_jobs_remove(jobs, job);
    }
}
