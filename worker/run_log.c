#include "worker/run_log.h"

#include "common/base/message.h"
#include "common/sums/record.h"

#include <math.h>

/* With more cells than this, no result has room for the extremes of each. */
enum { MOST_CELLS_WITH_EXTREMES = PF_EVIDENCE_BYTES / 1024 };

static const PfLayout *layout_of(const PfRunLog *log)
{
    return pf_cell_runner_job(log->runner)->layout;
}

void pf_run_log_init(PfRunLog *log, const PfTask *task, PfAnswer *answer, PfCellRunner *runner,
                     const _Atomic PfPace *pace)
{
    *log = (PfRunLog){.task = task, .answer = answer, .runner = runner, .control.pace = pace};
    log->absent = g_new(double, layout_of(log)->n_values + 1);
    for (size_t i = 0; i < layout_of(log)->n_values; i++)
        log->absent[i] = NAN;
    pf_cell_runner_set_control(runner, &log->control);
}

void pf_run_log_clear(PfRunLog *log)
{
    pf_cell_runner_set_control(log->runner, NULL);
    pf_message_free(log->control.kept);
    pf_extremes_free(log->extremes);
    g_free(log->absent);
}

void pf_run_log_start_cell(PfRunLog *log, uint64_t cell)
{
    log->cell = cell;
    log->first_kept = log->answer->n_kept;
    log->n_first_failed = log->n_with_files = 0;
    g_clear_pointer(&log->extremes, pf_extremes_free);
    PfRunId *const *known = log->task->failed;
    for (size_t i = log->next_known; i < log->task->n_failed && known[i]->cell <= cell; i++)
        log->n_first_failed += known[i]->cell == cell && known[i]->run < PF_GIVE_UP_RUNS;
}

static void drop_beaten(PfRunLog *log, bool all)
{
    PfAnswer *answer = log->answer;
    size_t count = log->first_kept;
    for (size_t i = count; i < answer->n_kept; i++) {
        PfKeptRun *kept = answer->kept[i];
        if (pf_run_has_failed(kept) || (!all && pf_extremes_hold(log->extremes, kept->run))) {
            answer->kept[count++] = kept;
            continue;
        }
        log->bytes -= pf_kept_run__get_packed_size(kept);
        pf_message_free(kept);
    }
    answer->n_kept = count;
}

void pf_run_log_end_cell(PfRunLog *log, bool count)
{
    drop_beaten(log, !count);
}

static bool is_known_to_fail(PfRunLog *log, uint32_t run)
{
    for (; log->next_known < log->task->n_failed; log->next_known++) {
        const PfRunId *known = log->task->failed[log->next_known];
        if (known->cell > log->cell || (known->cell == log->cell && known->run >= run))
            return known->cell == log->cell && known->run == run;
    }
    return false;
}

/* Takes @kept. */
static void keep(PfRunLog *log, PfKeptRun *kept)
{
    if (log->bytes > (size_t)4 * PF_SUMS_FULL_BYTES)
        pf_kept_run_drop_files(kept);
    log->bytes += pf_kept_run__get_packed_size(kept);
    PF_APPEND(log->answer, kept, kept);
}

static void offer_extreme(PfRunLog *log, PfKeptRun *kept, const double *values)
{
    const PfLayout *layout = layout_of(log);
    for (const PfField *field = layout->fields; field < layout->fields + layout->n_fields; field++)
        if (field->measure->n_dimensions == 0)
            PF_APPEND(kept, values, values[field->slot]);
    if (log->extremes == NULL)
        log->extremes = pf_extremes_new();
    if (layout->n_cells > MOST_CELLS_WITH_EXTREMES || !pf_extremes_offer(log->extremes, kept)) {
        pf_message_free(kept);
        return;
    }
    drop_beaten(log, false);
    keep(log, kept);
}

const double *pf_run_log_play(PfRunLog *log, uint32_t run, uint32_t n_following, GError **error)
{
    if (is_known_to_fail(log, run) || log->n_first_failed >= PF_GIVE_UP_RUNS)
        return log->absent;
    if (log->next_known < log->task->n_failed &&
        log->task->failed[log->next_known]->cell == log->cell)
        n_following = MIN(n_following, log->task->failed[log->next_known]->run - run - 1);
    g_autoptr(GError) trouble = NULL;
    const double *values = pf_cell_runner_run(log->runner, run, n_following, NULL, &trouble);
    if (G_LIKELY(values != NULL && log->control.kept == NULL))
        return values;
    pf_automessage PfKeptRun *kept = g_steal_pointer(&log->control.kept);
    if (kept != NULL) {
        kept->cell = log->cell;
        kept->run = run;
    }
    if (values != NULL)
        offer_extreme(log, g_steal_pointer(&kept), values);
    if (values != NULL || g_error_matches(trouble, PF_RUN_ERROR, PF_RUN_ABANDONED))
        return values;
    if (kept == NULL || !g_error_matches(trouble, PF_RUN_ERROR, PF_RUN_FAILED)) {
        g_propagate_error(error, g_steal_pointer(&trouble));
        return NULL;
    }
    log->n_first_failed += run < PF_GIVE_UP_RUNS;
    if (log->n_with_files++ >= PF_FAILURES_WITH_FILES)
        pf_kept_run_drop_files(kept);
    keep(log, g_steal_pointer(&kept));
    if (++log->n_failed <= log->task->failures_left)
        return log->absent;
    log->answer->runs_played++;
    return NULL;
}
