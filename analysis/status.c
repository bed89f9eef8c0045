#include "analysis/status.h"

#include "analysis/json.h"
#include "client/farm/progress.h"
#include "common/base/process.h"
#include "common/job/job.h"

#include <math.h>
#include <stdio.h>

static void print_job(const PfJobStatus *job)
{
    g_autofree char *name = pf_make_printable(g_strdup(job->name));
    g_autofree char *progress =
        pf_job_has_ended(job) ? g_strdup_printf("%3.0f%%  %s runs", floor(100 * job->progress),
                                                pf_count_text(job->runs_done).text)
                              : pf_progress_text(job);
    printf("%s  %-20s  %8d  %-9s  %s\n", pf_job_id_text(job->id).text, name, job->priority,
           pf_job_state_name(job->state), progress);
    g_auto(GStrv) lines = g_strsplit(pf_job_has_ended(job) ? job->message : "", "\n", -1);
    for (char **line = lines; *line != NULL; line++)
        printf("%14s%s\n", "", pf_make_printable(*line));
}

static void print_worker(const PfWorkerStatus *worker)
{
    g_autofree char *name = pf_make_printable(g_strdup(worker->name));
    printf("%-34s  %7u  %5u  %12s  %15s\n", name, worker->threads, worker->tasks,
           pf_count_text((uint64_t)fmax(worker->runs_per_second, 0)).text,
           pf_count_text(worker->runs_done).text);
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

static json_t *job_json(const PfJobStatus *job)
{
    return json_pack("{s:s, s:o, s:s, s:o, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "id",
                     pf_job_id_text(job->id).text, "name", pf_json_text(job->name), "state",
                     pf_job_state_name(job->state), "message", pf_json_text(job->message),
                     "priority", job->priority, "progress", pf_json_number(job->progress), "cells",
                     pf_json_count(job->cells), "cells_done", pf_json_count(job->cells_done),
                     "runs_done", pf_json_count(job->runs_done), "runs_per_second",
                     pf_json_number(job->runs_per_second), "seconds_left",
                     pf_json_number(job->seconds_left < 0 ? NAN : job->seconds_left), "workers",
                     pf_json_count(job->workers));
}

static json_t *worker_json(const PfWorkerStatus *worker)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "name", pf_json_text(worker->name), "threads",
                     pf_json_count(worker->threads), "tasks", pf_json_count(worker->tasks),
                     "runs_done", pf_json_count(worker->runs_done), "runs_per_second",
                     pf_json_number(worker->runs_per_second));
}

void pf_status_print_json(const PfStatus *status)
{
    json_t *jobs = json_array(), *workers = json_array();
    for (size_t i = 0; i < status->n_jobs; i++)
        json_array_append_new(jobs, job_json(status->jobs[i]));
    for (size_t i = 0; i < status->n_workers; i++)
        json_array_append_new(workers, worker_json(status->workers[i]));
    json_auto_t *all = json_pack("{s:o, s:o}", "jobs", jobs, "workers", workers);
    json_dumpf(all, stdout, JSON_REAL_PRECISION(6));
    putchar('\n');
}
