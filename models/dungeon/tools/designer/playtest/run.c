#include "models/dungeon/tools/designer/playtest/run.h"

#include "client/farm/fetch.h"
#include "common/base/message.h"
#include "common/result/write/writer.h"
#include "models/dungeon/tools/designer/playtest/job.h"
#include "worker/executor.h"

#include <unistd.h>

enum { LOCAL_POLL_MICROSECONDS = 2000, REMOTE_POLL_MICROSECONDS = 20000 };

typedef struct {
    const PfCompiled *compiled;
    PfLoadedJob *loaded;
    PfWork work;
    PfTaskWatch watch;
    PfAnswer *answer;
    gint is_done;
    GThread *thread;
} Cell;

static bool is_wanted(const gint *cancelled, GError **error)
{
    return !g_atomic_int_get(cancelled) || pf_fail(error, "the playtest was cancelled");
}

static void *play_cell(void *data)
{
    Cell *cell = data;
    g_autoptr(GArray) rows = g_array_new(false, false, sizeof(double));
    pf_job_append_rows(cell->compiled->job, cell->compiled->layout, cell->work, rows);
    PfWorkSpan span = pf_span_of(cell->work);
    PfTask task = PF_TASK__INIT;
    task.span = &span;
    task.rows = (double *)rows->data;
    task.n_rows = rows->len;
    g_autoptr(PfExecutor) executor = pf_executor_new();
    cell->answer = pf_executor_run(executor, cell->loaded, &task, &cell->watch);
    g_atomic_int_set(&cell->is_done, 1);
    return NULL;
}

static void play_cells(Cell *cells, size_t count, const gint *cancelled)
{
    for (size_t i = 0; i < count; i++)
        cells[i].thread = g_thread_new("playtest", play_cell, &cells[i]);
    for (size_t i = 0; i < count; i++)
        while (!g_atomic_int_get(&cells[i].is_done) && is_wanted(cancelled, NULL))
            g_usleep(LOCAL_POLL_MICROSECONDS);
    for (size_t i = 0; i < count; i++)
        cells[i].watch.pace = PF_PACE_ABANDON;
    for (size_t i = 0; i < count; i++)
        g_thread_join(cells[i].thread);
}

static bool write_cells(const PfCompiled *compiled, const Cell *cells, size_t count,
                        const char *output, GError **error)
{
    g_autoptr(PfAtomicFile) file = pf_atomic_file_new(output, &pf_saved_file, error);
    if (file == NULL)
        return false;
    g_autoptr(PfWriter) writer = pf_writer_new(compiled->job, compiled->layout, file);
    for (size_t i = 0; i < count; i++) {
        if (cells[i].answer->failure != NULL)
            return pf_refuse(error, PF_NOWHERE, "%s", cells[i].answer->failure->message);
        if (!pf_writer_add(writer, cells[i].work, cells[i].answer->sums, error))
            return false;
    }
    return pf_writer_finish(writer, true, error);
}

static bool run_here(const PfCompiled *compiled, const char *output, const gint *cancelled,
                     GError **error)
{
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(compiled->model, compiled->job, error);
    if (loaded == NULL)
        return false;
    Cell cells[PF_PLAYTEST_MAX_PROFILES] = {0};
    const size_t count = MIN(compiled->layout->n_cells, G_N_ELEMENTS(cells));
    for (size_t i = 0; i < count; i++)
        cells[i] =
            (Cell){.compiled = compiled, .loaded = loaded, .work = {.cell = i, .n_cells = 1}};
    play_cells(cells, count, cancelled);
    const bool is_written =
        is_wanted(cancelled, error) && write_cells(compiled, cells, count, output, error);
    for (size_t i = 0; i < count; i++)
        pf_message_free(cells[i].answer);
    return is_written;
}

static bool await_job(PfRemote *remote, uint64_t id, const void *cancelled, GError **error)
{
    for (; is_wanted(cancelled, error); g_usleep(REMOTE_POLL_MICROSECONDS)) {
        pf_automessage PfStatus *status = pf_remote_manage(remote, PF_REMOTE_QUERY, id, error);
        if (status == NULL || pf_job_has_ended(status->jobs[0]))
            return status != NULL && pf_job_succeeded(status->jobs[0], error);
    }
    return false;
}

PfResult *pf_playtest_run(const PfCompiled *compiled, PfRemote *remote, const gint *cancelled,
                          GError **error)
{
    g_autofree char *folder =
        is_wanted(cancelled, error) ? g_dir_make_tmp("playfarm-XXXXXX", error) : NULL;
    if (folder == NULL)
        return NULL;
    g_autofree char *output = g_build_filename(folder, "playtest.h5", NULL);
    const bool is_done = remote != NULL
                             ? pf_remote_run(remote, compiled->job, pf_job_id_draw(), "playtest",
                                             output, await_job, cancelled, error)
                             : run_here(compiled, output, cancelled, error);
    PfResult *result = is_done ? pf_result_open(output, error) : NULL;
    unlink(output);
    rmdir(folder);
    return result;
}
