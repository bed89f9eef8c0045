#include "client/compile/purpose.h"

#include "worker/cell_runner.h"

enum { MOST_CELLS = 100000 };

/* Keeps those of @standing that the model also has to @cell; all, if it is the first. */
static GPtrArray *narrow(PfCellRunner *runner, const PfCompiled *compiled, uint64_t cell,
                         GPtrArray *standing)
{
    GPtrArray *own = g_ptr_array_new_with_free_func(g_free);
    const PfThreadState *state = pf_cell_runner_seek_cell(runner, compiled->job, cell, NULL);
    if (state != NULL)
        compiled->model->object(state->scratch, own);
    if (standing == NULL)
        return own;
    for (guint i = own->len; i-- > 0;)
        if (!g_ptr_array_find_with_equal_func(standing, own->pdata[i], g_str_equal, NULL))
            g_ptr_array_remove_index(own, i);
    g_ptr_array_unref(standing);
    return own;
}

bool pf_check_purpose(const PfCompiled *compiled, const char *path, GError **error)
{
    if (compiled->model->object == NULL)
        return true;
    g_autoptr(PfLoadedJob) loaded = pf_loaded_job_of(compiled->model, compiled->job, error);
    if (loaded == NULL)
        return false;
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    const uint64_t n_cells = compiled->layout->n_cells;
    PfRandom random = pf_random_stream(0, 0, 0);
    g_autoptr(GPtrArray) standing = narrow(runner, compiled, n_cells - 1, NULL);
    for (uint64_t i = 0; i < MIN(n_cells, MOST_CELLS) && standing->len > 0; i++)
        standing = narrow(runner, compiled,
                          n_cells > MOST_CELLS ? pf_random_bits(&random) % n_cells : i, standing);
    return standing->len == 0 ||
           pf_refuse(error, pf_place(path, 0), "%s", (const char *)standing->pdata[0]);
}
