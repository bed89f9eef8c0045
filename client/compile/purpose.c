#include "client/compile/purpose.h"

#include "client/compile/job_builder.h"

enum { MOST_CELLS = 100000 };

/* Keeps those of @standing that the model also has to @cell; all, if it is the first. */
static GPtrArray *narrow(const PfJobBuilder *builder, uint64_t cell, GPtrArray *standing)
{
    GPtrArray *own = g_ptr_array_new_with_free_func(g_free);
    const PfThreadState *state =
        pf_cell_runner_seek_cell(builder->runner, builder->job, cell, NULL);
    if (state != NULL)
        builder->model->object(state->scratch, own);
    if (standing == NULL)
        return own;
    for (guint i = own->len; i-- > 0;)
        if (!g_ptr_array_find_with_equal_func(standing, own->pdata[i], g_str_equal, NULL))
            g_ptr_array_remove_index(own, i);
    g_ptr_array_unref(standing);
    return own;
}

char *pf_builder_find_objection(const PfJobBuilder *builder, uint64_t n_cells)
{
    if (builder->model->object == NULL)
        return NULL;
    PfRandom random = pf_random_stream(0, 0, 0);
    g_autoptr(GPtrArray) standing = narrow(builder, n_cells - 1, NULL);
    for (uint64_t i = 0; i < MIN(n_cells, MOST_CELLS) && standing->len > 0; i++)
        standing =
            narrow(builder, n_cells > MOST_CELLS ? pf_random_bits(&random) % n_cells : i, standing);
    return standing->len > 0 ? g_strdup(standing->pdata[0]) : NULL;
}

bool pf_check_purpose(const PfCompiled *compiled, const char *path, GError **error)
{
    return compiled->objection == NULL ||
           pf_refuse(error, pf_place(path, 0), "%s", compiled->objection);
}
