#include "client/introspect.h"

#include "client/compile/compile.h"
#include "client/starter.h"

static PfCompiled *compile_text(GBytes *text, const PfOverrides *overrides, PfInputs *inputs,
                                const PfModel *const *models, GError **error)
{
    g_autoptr(PfNode) document = pf_job_file_parse(text, "describe", overrides, error);
    return document == NULL ? NULL : pf_compile(document, inputs, models, error);
}

static PfCompiled *compile_model(const PfModel *model, const PfOverrides *overrides, GError **error)
{
    const PfModel *const models[] = {model, NULL};
    char *line = g_strconcat("model: ", model->name, NULL);
    g_autoptr(GBytes) bare = g_bytes_new_take(line, strlen(line));
    g_autoptr(PfInputs) from_disk = pf_inputs_new_recording();
    const bool can_fall_back = model->starter != NULL && overrides->sets == NULL;
    PfCompiled *compiled =
        compile_text(bare, overrides, from_disk, models, can_fall_back ? NULL : error);
    if (compiled != NULL || !can_fall_back)
        return compiled;

    g_autoptr(PfInputs) starter = pf_starter_inputs(model);
    return compile_text(pf_inputs_find(starter, PF_NOWHERE, "job.yaml")->bytes, overrides, starter,
                        models, error);
}

PfCellRunner *pf_introspect(const char *subject, const PfOverrides *overrides,
                            const PfModel *const *models, const PfThreadState **state,
                            GError **error)
{
    const bool is_path = strpbrk(subject, "./") != NULL || g_str_equal(subject, "-");
    const PfModel *model = pf_model_find(models, subject, PF_NOWHERE, is_path ? NULL : error);
    if (model == NULL && !is_path)
        return NULL;
    g_autoptr(PfCompiled) compiled = model != NULL
                                         ? compile_model(model, overrides, error)
                                         : pf_compile_file(subject, overrides, models, error);
    g_autoptr(PfLoadedJob) loaded =
        compiled == NULL ? NULL : pf_loaded_job_of(compiled->model, compiled->job, error);
    if (loaded == NULL)
        return NULL;
    g_autoptr(PfCellRunner) runner = pf_cell_runner_new(loaded);
    *state = pf_cell_runner_seek_cell(runner, compiled->job, 0, error);
    return *state == NULL ? NULL : g_steal_pointer(&runner);
}
