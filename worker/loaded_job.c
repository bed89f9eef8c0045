#include "worker/loaded_job.h"

#include "common/base/message.h"

PfLoadedJob *pf_loaded_job_new(const PfModel *model, const PfRecipe *recipe, PfInputs *inputs,
                               GError **error)
{
    g_autoptr(PfLoadedJob) loaded = g_new(PfLoadedJob, 1);
    *loaded = (PfLoadedJob){
        .references = 1, .model = model, .recipe = pf_message_copy(recipe), .inputs = inputs};
    loaded->layout = pf_layout_new(loaded->recipe, error);
    if (loaded->layout == NULL)
        return NULL;
    loaded->scenarios = pf_scenario_cache_new(model, loaded->layout, inputs);
    return g_steal_pointer(&loaded);
}

PfLoadedJob *pf_loaded_job_of(const PfModel *model, const PfJob *job, GError **error)
{
    PfInputs *inputs = pf_inputs_new_sealed();
    for (size_t i = 0; i < job->n_contents; i++) {
        g_autoptr(GBytes) bytes = g_bytes_new(job->contents[i].data, job->contents[i].len);
        pf_inputs_add(inputs, job->recipe->files[i]->name, bytes);
    }
    return pf_loaded_job_new(model, job->recipe, inputs, error);
}

PfLoadedJob *pf_loaded_job_ref(PfLoadedJob *loaded)
{
    loaded->references++;
    return loaded;
}

void pf_loaded_job_unref(PfLoadedJob *loaded)
{
    if (loaded == NULL || --loaded->references > 0)
        return;
    pf_scenario_cache_free(loaded->scenarios);
    pf_inputs_free(loaded->inputs);
    pf_layout_free(loaded->layout);
    pf_message_free(loaded->recipe);
    if (loaded->origin != NULL)
        loaded->free_origin(loaded->origin);
    g_free(loaded);
}

const PfLayout *pf_loaded_job_layout(const PfLoadedJob *loaded)
{
    return loaded->layout;
}
