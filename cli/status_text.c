#include "cli/status_text.h"

#include "client/farm/progress.h"
#include "common/base/process.h"
#include "common/job/job.h"

#include <math.h>
#include <stdio.h>

static void print_origin(const PfJobStatus *job)
{
    g_autoptr(GDateTime) sent = g_date_time_new_from_unix_local(job->submitted_at);
    if (job->submitted_at == 0 || sent == NULL)
        return;
    g_autofree char *when = g_date_time_format(sent, "%F %R");
    g_autoptr(GString) line = g_string_new(NULL);
    if (job->label[0] != '\0')
        g_string_printf(line, "\"%s\", ", job->label);
    g_string_append_printf(line, "by %s, %s", job->owner, when);
    if (job->model[0] != '\0')
        g_string_append_printf(line, ", %s version %s, %.2f CPU hours", job->model, job->version,
                               job->cpu_seconds / 3600);
    if (job->failed_runs > 0 && pf_job_has_ended(job))
        g_string_append_printf(line, ", failed runs: %s", pf_count_text(job->failed_runs).text);
    if (job->overrides[0] != '\0')
        g_string_append_printf(line, ", %s", job->overrides);
    printf("%14s%s\n", "", pf_make_printable(line->str));
}

static void print_job(const PfJobStatus *job)
{
    g_autofree char *name = pf_make_printable(g_strdup(job->name));
    g_autofree char *progress =
        pf_job_has_ended(job) ? g_strdup_printf("%3.0f%%  %s runs", floor(100 * job->progress),
                                                pf_count_text(job->runs_done).text)
                              : pf_progress_text(job);
    printf("%s  %-20s  %8d  %-9s  %s\n", pf_job_id_text(job->id).text, name, job->priority,
           pf_job_state_name(job->state), progress);
    print_origin(job);
    g_auto(GStrv) lines = g_strsplit(pf_job_has_ended(job) ? job->message : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        printf("%14s%s\n", "", pf_make_printable(*line));
}

static void print_worker(const PfWorkerStatus *worker)
{
    g_autofree char *name = pf_make_printable(g_strdup(worker->name));
    g_autoptr(GString) offers = g_string_new(worker->accepts_builds ? "  accepts builds" : "");
    for (size_t i = 0; i < worker->n_tags; i++)
        g_string_append_printf(offers, "%s%s", i == 0 ? "  tags: " : ", ", worker->tags[i]);
    printf("%-34s  %7u  %5u  %12s  %15s%s\n", name, worker->threads, worker->tasks,
           pf_count_text((uint64_t)fmax(worker->runs_per_second, 0)).text,
           pf_count_text(worker->runs_done).text, pf_make_printable(offers->str));
}

void pf_status_print(const PfStatus *status)
{
    if (status->n_jobs == 0)
        puts("No jobs.");
    else
        printf("%-12s  %-20s  %8s  %-9s  %s\n", "JOB", "NAME", "PRIORITY", "STATE", "PROGRESS");
    for (size_t i = 0; i < status->n_jobs; i++)
        print_job(status->jobs[i]);
    if (status->n_workers > 0)
        printf("\n%-34s  %7s  %5s  %12s  %15s\n", "WORKER", "THREADS", "TASKS", "RUNS/S", "RUNS");
    for (size_t i = 0; i < status->n_workers; i++)
        print_worker(status->workers[i]);
}
