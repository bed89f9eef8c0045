#include "coordinator/active_job.h"

#include "common/base/message.h"

enum { MAX_TASK_CELLS = 1 << 16, MAX_TASK_RUNS = 1 << 24, MAX_TASK_ROW_VALUES = 1 << 19 };

typedef struct {
    PfActiveJob *active;
    PfTally *tally;
    uint32_t n_runs; /* A journal that is being read back may hold later rounds too. */
} Verdict;

char *pf_offer_text(const char *model, const char *version)
{
    return g_strconcat(model, " version ", version, NULL);
}

static bool refuse_damage(GError **error)
{
    return pf_fail(error, "the journal is damaged; delete it to start the job again");
}

static bool add_slice(void *data, const PfJournalRow *row, GError **error)
{
    const Verdict *verdict = data;
    const PfActiveJob *active = verdict->active;
    PfSums sums;
    if (!pf_packer_open(active->packer, active->layout, row->work, row->sums, &sums))
        return refuse_damage(error);
    pf_tally_add_record(verdict->tally, sums.records);
    return verdict->tally->n_runs < verdict->n_runs;
}

bool pf_active_job_decide(PfActiveJob *active, uint64_t cell, GError **error)
{
    g_autoptr(PfTally) tally = pf_tally_new(active->layout);
    pf_tally_start(tally, 0);
    Verdict verdict = {active, tally, pf_backlog_runs_of(active->claimant.backlog, cell)};
    if (!pf_journal_visit(active->journal, (PfWork){.cell = cell}, true, add_slice, &verdict,
                          error))
        return false;
    pf_backlog_decide(active->claimant.backlog, cell, pf_tally_is_done(tally));
    return true;
}

static bool restore_row(void *data, const PfJournalRow *row, GError **error)
{
    PfActiveJob *active = data;
    PfBacklog *backlog = active->claimant.backlog;
    if (!pf_layout_holds(active->layout, row->work) || !pf_backlog_claim(backlog, row->work))
        return refuse_damage(error);
    return !pf_backlog_finish(backlog, row->work, row->n_runs) ||
           pf_active_job_decide(active, row->work.cell, error);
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
static void limit_tasks(PfClaimant *claimant, const PfLayout *layout)
{
    size_t values_per_cell = 1;
    for (size_t i = 0; i < layout->recipe->n_axes; i++) {
        const PfAxis *axis = layout->recipe->axes[i];
        if (axis->length * axis->n_columns > MAX_TASK_ROW_VALUES / PF_MAX_AXES)
            values_per_cell += axis->n_columns;
    }
    const size_t cells = MAX_TASK_ROW_VALUES / values_per_cell;
    claimant->max_cells = (uint32_t)CLAMP(cells, 1, MAX_TASK_CELLS);
    claimant->max_runs =
        layout->n_kept == 0 ? MAX_TASK_RUNS : MAX(PF_SUMS_FULL_BYTES / 8 / layout->n_kept, 1);
}

PfActiveJob *pf_active_job_new(const PfJob *job, PfJournal *journal, GError **error)
{
    PfLayout *layout = pf_job_layout(job, error);
    if (layout == NULL)
        return NULL;
    g_autoptr(PfActiveJob) active = g_new(PfActiveJob, 1);
    *active = (PfActiveJob){
        .job = job,
        .layout = layout,
        .journal = journal,
        .claimant = {.needs = pf_offer_text(job->recipe->model, job->recipe->model_version),
                     .backlog = pf_backlog_new(layout->n_cells, layout->runs)},
        .blobs = pf_blob_table_new(),
        .packer = pf_packer_new(),
        .rows = g_array_new(FALSE, FALSE, sizeof(double))};
    limit_tasks(&active->claimant, layout);
    if (!publish_blobs(active, error) ||
        !pf_journal_visit(journal, (PfWork){0}, false, restore_row, active, error))
        return NULL;
    return g_steal_pointer(&active);
}

void pf_active_job_free(PfActiveJob *active)
{
    if (active == NULL)
        return;
    g_array_unref(active->rows);
    pf_packer_free(active->packer);
    g_hash_table_unref(active->blobs);
    pf_backlog_free(active->claimant.backlog);
    g_free((char *)active->claimant.needs);
    pf_layout_free(active->layout);
    g_free(active);
}

PfTask pf_active_job_task(PfActiveJob *active, const PfLease *lease, PfWorkSpan *span)
{
    pf_job_append_rows(active->job, active->layout, lease->work, g_array_set_size(active->rows, 0));
    *span = pf_span_of(lease->work);
    PfTask task = PF_TASK__INIT;
    task.id = lease->id;
    task.recipe = pf_digest_field(&active->recipe);
    task.span = span;
    task.n_rows = active->rows->len;
    task.rows = (double *)(void *)active->rows->data;
    task.seconds = lease->check != NULL ? 0 : pf_sizing_task_seconds(&active->claimant.sizing);
    return task;
}

/* A slice may end early only at a power of two, where it is still a node of the tree. */
static bool is_start_of(PfWork done, PfWork work)
{
    return done.n_cells <= work.n_cells && done.n_runs <= work.n_runs &&
           (done.n_runs == work.n_runs || (done.n_runs & (done.n_runs - 1)) == 0);
}

bool pf_active_job_read_answer(PfActiveJob *active, const PfLease *lease, const PfAnswer *answer,
                               PfReport *report, PfSums *sums)
{
    const PfWork done = {lease->work.cell, answer->n_cells, lease->work.first_run, answer->n_runs};
    *sums = (PfSums){0};
    if (!is_start_of(done, lease->work) || !(answer->seconds >= 0 && answer->seconds < 1e9) ||
        answer->runs_played > (uint64_t)pf_work_cells(lease->work) * active->layout->runs.max)
        return false;
    if (!pf_work_is_empty(done) &&
        !pf_packer_open(active->packer, active->layout, done, answer->sums, sums))
        return false;
    *report =
        (PfReport){done, sums->n_runs, answer->runs_played, answer->seconds, answer->sums.len};
    return true;
}
