#include "analysis/status_json.h"

#include "analysis/json.h"
#include "common/job/job.h"

#include <math.h>

static json_t *time_json(int64_t seconds)
{
    g_autoptr(GDateTime) time = seconds == 0 ? NULL : g_date_time_new_from_unix_utc(seconds);
    g_autofree char *text = time == NULL ? NULL : g_date_time_format_iso8601(time);
    return pf_json_text(text);
}

static json_t *job_json(const PfJobStatus *job)
{
    json_t *json = json_pack(
        "{s:s, s:o, s:s, s:o, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "id",
        pf_job_id_text(job->id).text, "name", pf_json_text(job->name), "state",
        pf_job_state_name(job->state), "message", pf_json_text(job->message), "priority",
        job->priority, "progress", pf_json_number(job->progress), "cells",
        pf_json_count(job->cells), "cells_done", pf_json_count(job->cells_done), "runs_done",
        pf_json_count(job->runs_done), "runs_per_second", pf_json_number(job->runs_per_second),
        "seconds_left", pf_json_number(job->seconds_left < 0 ? NAN : job->seconds_left), "workers",
        pf_json_count(job->workers));
    json_object_update_new(
        json,
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "owner",
                  pf_json_text(job->owner), "label", pf_json_text(job->label), "submitted",
                  time_json(job->submitted_at), "ended", time_json(job->ended_at), "overrides",
                  pf_json_text(job->overrides), "model", pf_json_text(job->model), "version",
                  pf_json_text(job->version), "cpu_hours", pf_json_number(job->cpu_seconds / 3600),
                  "failed_runs", pf_json_count(job->failed_runs), "max_failures",
                  pf_json_text(job->max_failures)));
    return json;
}

static json_t *worker_json(const PfWorkerStatus *worker)
{
    json_t *tags = json_array();
    for (size_t i = 0; i < worker->n_tags; i++)
        json_array_append_new(tags, pf_json_text(worker->tags[i]));
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:b}", "name", pf_json_text(worker->name),
                     "threads", pf_json_count(worker->threads), "tasks",
                     pf_json_count(worker->tasks), "runs_done", pf_json_count(worker->runs_done),
                     "runs_per_second", pf_json_number(worker->runs_per_second), "tags", tags,
                     "accepts_builds", worker->accepts_builds);
}

static json_t *sample_json(const PfSample *sample)
{
    return json_pack("{s:I, s:o, s:o, s:o}", "time", (json_int_t)sample->time, "runs_per_second",
                     pf_json_number(sample->runs_per_second), "workers",
                     pf_json_count(sample->workers), "threads", pf_json_count(sample->threads));
}

json_t *pf_status_json(const PfStatus *status)
{
    json_t *jobs = json_array(), *workers = json_array();
    json_t *history = status->n_history > 0 ? json_array() : NULL;
    for (size_t i = 0; i < status->n_jobs; i++)
        json_array_append_new(jobs, job_json(status->jobs[i]));
    for (size_t i = 0; i < status->n_workers; i++)
        json_array_append_new(workers, worker_json(status->workers[i]));
    for (size_t i = 0; i < status->n_history; i++)
        json_array_append_new(history, sample_json(status->history[i]));
    return json_pack("{s:o, s:o, s:o*}", "jobs", jobs, "workers", workers, "history", history);
}
