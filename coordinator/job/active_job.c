#include "coordinator/job/active_job.h"

#include "common/base/message.h"
#include "coordinator/job/sliced_cell.h"

enum { MAX_TASK_CELLS = 1 << 16, MAX_TASK_RUNS = 1 << 24, MAX_TASK_ROW_VALUES = 1 << 19 };

char *pf_offer_text(const char *model, const char *version, const char *program)
{
    return program[0] == '\0' || g_str_equal(program, version)
               ? g_strconcat(model, " version ", version, NULL)
               : g_strconcat(model, " version ", version, " (program ", program, ")", NULL);
}

static PfSlicedCell *find_sliced(PfActiveJob *active, uint64_t cell)
{
    PfSlicedCell *sliced = g_hash_table_lookup(active->sliced, &cell);
    if (sliced == NULL)
        g_hash_table_add(active->sliced, sliced = pf_sliced_cell_new(active->layout, cell));
    return sliced;
}

static bool add_slice(PfActiveJob *active, const PfPiece *piece, bool ends_round)
{
    PfBacklog *backlog = active->scheduled.backlog;
    const uint64_t cell = piece->span->cell;
    if (pf_backlog_is_sliced(backlog, cell) &&
        !pf_sliced_cell_add(find_sliced(active, cell), active->packer, piece))
        return false;
    if (ends_round)
        pf_backlog_decide(backlog, cell, pf_tally_is_done(find_sliced(active, cell)->tally));
    if (!pf_backlog_is_sliced(backlog, cell))
        g_hash_table_remove(active->sliced, &cell);
    return true;
}

void pf_active_job_add(PfActiveJob *active, PfWork work, PfPiece *piece, bool ends_round)
{
    const bool is_slice = piece->span->n_runs > 0;
    size_t n_kept = 0;
    for (size_t i = 0; i < piece->n_kept; i++) {
        PfKeptRun *kept = piece->kept[i];
        if (pf_run_has_failed(kept) &&
            pf_failed_runs_add(&active->failed, kept->cell, kept->run) >= PF_FAILURES_WITH_FILES)
            pf_kept_run_drop_files(kept);
        if (pf_run_has_failed(kept) || piece->span->n_cells > 0 ||
            (is_slice && pf_extremes_offer(find_sliced(active, kept->cell)->extremes, kept)))
            piece->kept[n_kept++] = kept;
        else
            pf_message_free(kept);
    }
    piece->n_kept = n_kept;
    if (is_slice)
        add_slice(active, piece, ends_round);
    pf_failed_runs_recount(&active->failed, active->scheduled.backlog, work);
}

uint64_t pf_active_job_allowance(const PfActiveJob *active)
{
    const double planned = (double)active->layout->n_cells * active->layout->runs.min;
    return pf_allowance_of(active->allowance,
                           MAX(planned, (double)active->scheduled.backlog->runs_done));
}

static bool restore_piece(void *data, const PfPiece *piece, GError **error)
{
    PfActiveJob *active = data;
    PfBacklog *backlog = active->scheduled.backlog;
    const PfWork work = pf_work_of(piece->span);
    if (pf_layout_holds(active->layout, work) && pf_backlog_claim(backlog, work)) {
        const bool ends_round = pf_backlog_finish(backlog, work, piece->runs_done);
        if (!pf_work_is_slice(work) || add_slice(active, piece, ends_round))
            return true;
    }
    return pf_fail(error, "the journal is damaged; delete it to start the job again");
}

static bool restore(PfActiveJob *active, PfJournal *journal, GError **error)
{
    const bool needs_sums = active->layout->runs.min < active->layout->runs.max;
    g_autoptr(GArray) failures = pf_journal_failures(journal, error);
    if (failures == NULL ||
        !pf_journal_visit(journal, (PfWork){0}, needs_sums, restore_piece, active, error))
        return false;
    for (size_t i = 0; i < failures->len; i++) {
        const PfRunId *id = &g_array_index(failures, PfRunId, i);
        pf_failed_runs_add(&active->failed, id->cell, id->run);
        pf_failed_runs_recount(&active->failed, active->scheduled.backlog,
                               (PfWork){.cell = id->cell});
    }
    return true;
}

static bool publish_blobs(PfActiveJob *active, GError **error)
{
    const PfJob *job = active->job;
    g_autoptr(GBytes) recipe = pf_message_pack(job->recipe);
    active->recipe = pf_digest_message(job->recipe);
    pf_blob_table_add(active->blobs, &active->recipe, recipe);
    for (size_t i = 0; i < job->n_contents; i++) {
        const PfDigest digest = pf_digest(job->contents[i].data, job->contents[i].len);
        if (!pf_digest_is(&digest, job->recipe->files[i]->digest))
            return pf_refuse(error, PF_NOWHERE, "one of the job's files is damaged");
        g_autoptr(GBytes) content = g_bytes_new_static(job->contents[i].data, job->contents[i].len);
        pf_blob_table_add(active->blobs, &digest, content);
    }
    return true;
}

/* Keeps a task's rows, and the runs that its answer keeps, to a few megabytes. */
static void limit_tasks(PfSchedulerJob *scheduled, const PfLayout *layout)
{
    size_t values_per_cell = 1;
    for (size_t i = 0; i < layout->recipe->n_axes; i++) {
        const PfAxis *axis = layout->recipe->axes[i];
        if (axis->length * axis->n_columns > MAX_TASK_ROW_VALUES / PF_MAX_AXES)
            values_per_cell += axis->n_columns;
    }
    const size_t cells = MAX_TASK_ROW_VALUES / values_per_cell;
    scheduled->max_cells = (uint32_t)CLAMP(cells, 1, MAX_TASK_CELLS);
    scheduled->max_runs =
        layout->n_kept == 0 ? MAX_TASK_RUNS : MAX(PF_SUMS_FULL_BYTES / 8 / layout->n_kept, 1);
}

static PfNeeds needs_of(const PfJob *job)
{
    const PfRecipe *recipe = job->recipe;
    return (PfNeeds){job->build.len > 0
                         ? g_strdup(PF_OFFER_OF_BUILDS)
                         : pf_offer_text(recipe->model, recipe->model_version, job->program),
                     job->tags,
                     job->n_tags,
                     job->run_threads,
                     job->run_memory,
                     false};
}

PfActiveJob *pf_active_job_new(const PfJob *job, PfJournal *journal, GError **error)
{
    PfLayout *layout = pf_job_layout(job, error);
    if (layout == NULL)
        return NULL;
    g_autoptr(PfActiveJob) active = g_new(PfActiveJob, 1);
    /* A race favours quick runs. A user's simulator may not repeat, whatever it says. */
    *active = (PfActiveJob){
        .job = job,
        .layout = layout,
        .scheduled = {.needs = needs_of(job),
                      .backlog = pf_backlog_new(layout->n_cells, layout->runs),
                      .may_race = job->repeatable && job->program[0] == '\0'},
        .blobs = pf_blob_table_new(),
        .failed = pf_failed_runs_new(),
        .sliced = g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, pf_sliced_cell_free),
        .packer = pf_packer_new(),
        .rows = g_array_new(FALSE, FALSE, sizeof(double)),
        .run_ids = g_array_new(FALSE, FALSE, sizeof(PfRunId)),
        .run_id_list = g_ptr_array_new()};
    limit_tasks(&active->scheduled, layout);
    if (!publish_blobs(active, error) || !restore(active, journal, error))
        return NULL;
    return g_steal_pointer(&active);
}

void pf_active_job_free(PfActiveJob *active)
{
    if (active == NULL)
        return;
    g_ptr_array_unref(active->run_id_list);
    g_array_unref(active->run_ids);
    g_array_unref(active->rows);
    pf_packer_free(active->packer);
    g_hash_table_unref(active->sliced);
    pf_failed_runs_clear(&active->failed);
    g_hash_table_unref(active->blobs);
    pf_backlog_free(active->scheduled.backlog);
    g_free((char *)active->scheduled.needs.offer);
    pf_layout_free(active->layout);
    g_free(active);
}

PfTask pf_active_job_task(PfActiveJob *active, const PfLease *lease, PfWorkSpan *span)
{
    pf_job_append_rows(active->job, active->layout, lease->work, g_array_set_size(active->rows, 0));
    pf_failed_runs_list(&active->failed, lease->work, g_array_set_size(active->run_ids, 0));
    g_ptr_array_set_size(active->run_id_list, 0);
    for (size_t i = 0; i < active->run_ids->len; i++)
        g_ptr_array_add(active->run_id_list, &g_array_index(active->run_ids, PfRunId, i));
    *span = pf_span_of(lease->work);
    const uint64_t allowance = pf_active_job_allowance(active);

    PfTask task = PF_TASK__INIT;
    task.id = lease->id;
    task.recipe = pf_digest_field(&active->recipe);
    task.build = active->job->build;
    task.span = span;
    task.n_rows = active->rows->len;
    task.rows = (double *)(void *)active->rows->data;
    task.n_failed = active->run_id_list->len;
    task.failed = (PfRunId **)active->run_id_list->pdata;
    task.failures_left = allowance - MIN(allowance, active->failed.n_counted);
    return task;
}

/* A slice may end early only at a power of two, where it is still a node of the tree. */
static bool is_start_of(PfWork done, PfWork work)
{
    return done.n_cells <= work.n_cells && done.n_runs <= work.n_runs &&
           (done.n_runs == work.n_runs || (done.n_runs & (done.n_runs - 1)) == 0);
}

bool pf_active_job_read_answer(PfActiveJob *active, const PfLease *lease, const PfAnswer *answer,
                               PfTaskOutcome *report, PfSums *sums)
{
    const PfWork done = {lease->work.cell, answer->n_cells, lease->work.first_run, answer->n_runs};
    *sums = (PfSums){0};
    if (!is_start_of(done, lease->work) || !(answer->seconds >= 0 && answer->seconds < 1e9) ||
        answer->runs_played > (uint64_t)pf_work_cells(lease->work) * active->layout->runs.max)
        return false;
    for (size_t i = 0; i < answer->n_kept; i++)
        if (!pf_work_holds(lease->work, answer->kept[i]->cell, answer->kept[i]->run) ||
            answer->kept[i]->run >= active->layout->runs.max)
            return false;
    if (!pf_work_is_empty(done) &&
        !pf_packer_open(active->packer, active->layout, done, answer->sums, sums))
        return false;
    *report =
        (PfTaskOutcome){done, sums->n_runs, answer->runs_played, answer->seconds, answer->sums.len};
    return true;
}
