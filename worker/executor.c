#include "worker/executor.h"

#include "common/base/message.h"
#include "common/base/process.h"
#include "common/sums/tally.h"
#include "worker/external/simulator.h"
#include "worker/run_log.h"

enum { MAX_JOBS = 4 };

/** Kept from one task of a loaded job to the next. */
typedef struct {
    PfCellRunner *runner;
    PfTally *tally;
} JobState;

struct PfExecutor {
    GPtrArray *jobs; /* Oldest first. */
    PfPacker *packer;
    GByteArray *records;
};

/** Walks along the rows that a task carries for one axis. */
typedef struct {
    const double *first, *end;
    size_t width;
    uint32_t position, length;
} RowCursor;

typedef struct {
    JobState *job;
    const PfLayout *layout;
    PfTaskWatch *watch;
    GByteArray *records;
    PfAnswer *answer;
    PfRunLog *log; /* Only for a user's simulator. */
    RowCursor cursors[PF_MAX_AXES];
    const double *rows[PF_MAX_AXES];
    const double *last_values;
    bool can_foresee;
    GError *error;
} Execution;

static void free_job_state(void *data)
{
    JobState *job = data;
    pf_tally_free(job->tally);
    pf_cell_runner_free(job->runner);
    g_free(job);
}

PfExecutor *pf_executor_new(void)
{
    PfExecutor *executor = g_new(PfExecutor, 1);
    *executor = (PfExecutor){g_ptr_array_new_with_free_func(free_job_state), pf_packer_new(),
                             g_byte_array_new()};
    return executor;
}

void pf_executor_free(PfExecutor *executor)
{
    if (executor == NULL)
        return;
    g_ptr_array_unref(executor->jobs);
    pf_packer_free(executor->packer);
    g_byte_array_unref(executor->records);
    g_free(executor);
}

void pf_executor_tidy(PfExecutor *executor)
{
    for (guint i = executor->jobs->len; i-- > 0;)
        if (pf_cell_runner_job(((JobState *)executor->jobs->pdata[i])->runner)->has_ended)
            g_ptr_array_remove_index(executor->jobs, i);
}

static JobState *find_job_state(PfExecutor *executor, PfLoadedJob *loaded)
{
    for (size_t i = 0; i < executor->jobs->len; i++) {
        JobState *job = executor->jobs->pdata[i];
        if (pf_cell_runner_job(job->runner) == loaded)
            return job;
    }
    if (executor->jobs->len == MAX_JOBS)
        g_ptr_array_remove_index(executor->jobs, 0);
    JobState *job = g_new(JobState, 1);
    *job = (JobState){pf_cell_runner_new(loaded), pf_tally_new(pf_loaded_job_layout(loaded))};
    g_ptr_array_add(executor->jobs, job);
    return job;
}

static bool start_rows(Execution *execution, const PfTask *task, PfWork work)
{
    static const double no_rows;
    const PfLayout *layout = execution->layout;
    if (!pf_layout_holds(layout, work))
        return pf_fail(&execution->error, "the task lies outside its job");
    const double *rows = task->n_rows > 0 ? task->rows : &no_rows;
    size_t used = 0;
    for (size_t a = 0; a < layout->recipe->n_axes; a++) {
        const PfAxis *axis = layout->recipe->axes[a];
        const size_t size = pf_layout_rows_touched(layout, work, a) * axis->n_columns;
        if (size > task->n_rows - used)
            return pf_fail(&execution->error, "the task lacks some of its rows");
        execution->rows[a] = rows + used;
        execution->cursors[a] = (RowCursor){rows + used, rows + used + size, axis->n_columns,
                                            pf_layout_position(layout, work.cell, a), axis->length};
        used += size;
    }
    return true;
}

static void advance_rows(Execution *execution)
{
    for (size_t a = execution->layout->recipe->n_axes; a-- > 0;) {
        RowCursor *cursor = &execution->cursors[a];
        execution->rows[a] += cursor->width;
        if (execution->rows[a] == cursor->end)
            execution->rows[a] = cursor->first;
        if (++cursor->position < cursor->length)
            return;
        cursor->position = 0;
    }
}

static PfPace pace(const Execution *execution)
{
    if (execution->job->tally->kept->len * sizeof(double) > 2 * PF_SUMS_FULL_BYTES)
        return PF_PACE_ABANDON;
    return atomic_load_explicit(&execution->watch->pace, memory_order_relaxed);
}

/* Returns false on a failure, or when the runs were abandoned. */
static bool play_until(Execution *execution, uint32_t end)
{
    PfTally *tally = execution->job->tally;
    pf_tally_expect(tally, end);
    for (uint32_t run = tally->first_run + tally->n_runs; run < end; run++) {
        if (pace(execution) == PF_PACE_ABANDON)
            return false;
        atomic_store_explicit(&execution->watch->run, run, memory_order_relaxed);
        execution->last_values =
            G_UNLIKELY(execution->log != NULL)
                ? pf_run_log_play(execution->log, run, end - run - 1, &execution->error)
                : pf_cell_runner_run(execution->job->runner, run, end - run - 1, NULL,
                                     &execution->error);
        if (execution->last_values == NULL)
            return false;
        pf_tally_add_run(tally, execution->last_values);
        execution->answer->runs_played++;
    }
    return true;
}

static bool play_rounds(Execution *execution)
{
    PfTally *tally = execution->job->tally;
    do {
        if (!play_until(execution, tally->round_end))
            return false;
    } while (!pf_tally_is_done(tally));
    return true;
}

/* Doubles its way through the slice, as a power of two of its runs is a slice too. */
static bool play_slice(Execution *execution, PfWork work)
{
    const PfTally *tally = execution->job->tally;
    for (uint32_t count = 1;; count *= 2) {
        if (!play_until(execution, work.first_run + MIN(count, work.n_runs)))
            return false;
        if (tally->n_runs == work.n_runs || pace(execution) != PF_PACE_CALM)
            return true;
    }
}

static bool play_record(Execution *execution, PfWork work, uint64_t cell)
{
    atomic_store_explicit(&execution->watch->cell, cell, memory_order_relaxed);
    atomic_store_explicit(&execution->watch->run, work.first_run, memory_order_relaxed);
    PfThreadState *state =
        pf_cell_runner_seek(execution->job->runner, execution->rows, &execution->error);
    if (state == NULL || !pf_cell_runner_bounds(execution->job->runner,
                                                execution->job->tally->bounds, &execution->error))
        return false;
    pf_tally_start(execution->job->tally, work.first_run);
    if (execution->log != NULL) {
        execution->watch->key = pf_cell_runner_key(execution->job->runner);
        pf_run_log_start_cell(execution->log, cell);
    }
    const bool played =
        pf_work_is_slice(work) ? play_slice(execution, work) : play_rounds(execution);
    if (execution->log != NULL)
        pf_run_log_end_cell(execution->log, played);
    if (played)
        pf_tally_encode(execution->job->tally, execution->last_values, execution->records);
    pf_thread_state_flush_grids(state, played ? execution->records : NULL);
    return played;
}

/* A program is asked for the next cells together, of which @most are left. Returns how many. */
static uint32_t look_ahead(const Execution *execution, uint32_t most)
{
    Execution ahead = *execution;
    PfCellRunner *runner = execution->job->runner;
    uint32_t count = 0;
    for (; count < most && pf_cell_runner_seek(runner, ahead.rows, NULL) != NULL &&
           pf_cell_runner_foresee(runner);
         count++)
        advance_rows(&ahead);
    return count;
}

static void play_work(Execution *execution, PfWork work, bool all_of_it)
{
    PfAnswer *answer = execution->answer;
    if (pf_work_is_slice(work)) {
        if (play_record(execution, work, work.cell))
            answer->n_runs = execution->job->tally->n_runs;
        return;
    }
    const size_t room = all_of_it ? PF_SUMS_MAX_BYTES : PF_SUMS_FULL_BYTES;
    for (uint32_t foreseen = 0;;) {
        if (execution->can_foresee && answer->n_cells >= foreseen)
            foreseen = answer->n_cells + look_ahead(execution, work.n_cells - answer->n_cells);
        if (!play_record(execution, work, work.cell + answer->n_cells) ||
            ++answer->n_cells == work.n_cells || pace(execution) != PF_PACE_CALM ||
            execution->records->len + (execution->log ? execution->log->bytes : 0) > room)
            return;
        advance_rows(execution);
    }
}

PfAnswer *pf_answer_nothing(uint64_t id, const GError *error, uint64_t cell, uint32_t run)
{
    PfAnswer *answer = pf_message_new(&pf_answer__descriptor);
    answer->task = id;
    if (error != NULL) {
        answer->failure = pf_message_new(&pf_failure__descriptor);
        answer->failure->message = g_strdup(error->message);
        answer->failure->bad_input = g_error_matches(error, PF_ERROR, PF_ERROR_INPUT);
        answer->failure->worker_fault = g_error_matches(error, PF_RUN_ERROR, PF_RUN_WORKER_FAULT);
        answer->failure->cell = cell;
        answer->failure->run = run;
    }
    return answer;
}

PfAnswer *pf_executor_run(PfExecutor *executor, PfLoadedJob *loaded, const PfTask *task,
                          PfTaskWatch *watch)
{
    const double started = pf_now();
    const PfWork work = pf_work_of(task->span);
    Execution execution = {.job = find_job_state(executor, loaded),
                           .layout = pf_loaded_job_layout(loaded),
                           .watch = watch,
                           .records = g_byte_array_set_size(executor->records, 0),
                           .answer = pf_answer_nothing(task->id, NULL, 0, 0)};
    watch->cell = work.cell;
    PfRunLog log;
    const PfSimulator *simulator = pf_simulator_of(loaded->model);
    execution.can_foresee = simulator != NULL && simulator->foresee != NULL && task->n_failed == 0;
    if (simulator != NULL)
        pf_run_log_init(execution.log = &log, task, execution.answer, execution.job->runner,
                        &watch->pace);
    if (start_rows(&execution, task, work))
        play_work(&execution, work, task->seconds == 0);
    g_clear_pointer(&execution.log, pf_run_log_clear);

    PfAnswer *answer = execution.answer;
    if (execution.error != NULL) {
        pf_message_free(answer);
        answer = pf_answer_nothing(task->id, execution.error, watch->cell, watch->run);
        g_error_free(execution.error);
    } else if (execution.records->len > 0) {
        answer->sums =
            pf_packer_pack(executor->packer, execution.records, execution.layout->n_grids > 0);
    }
    answer->seconds = pf_now() - started;
    return answer;
}
