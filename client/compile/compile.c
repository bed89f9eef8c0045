#include "client/compile/compile.h"

#include "client/compile/job_builder.h"
#include "common/base/digest.h"
#include "common/base/message.h"
#include "common/base/suggest.h"
#include "common/input/yaml.h"
#include "worker/external/simulator.h"

const PfModel *pf_model_find(const PfModel *const *models, const char *name, PfPlace place,
                             GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const PfModel *const *model = models; *model != NULL; model++) {
        if (g_ascii_strcasecmp((*model)->name, name) == 0)
            return *model;
        g_ptr_array_add(names, (char *)(*model)->name);
    }
    g_autoptr(GError) unknown = NULL;
    pf_refuse_unknown(&unknown, place, "model", name, pf_name_list(names));
    const bool is_misspelt = g_str_has_suffix(unknown->message, "?");
    pf_refuse(error, PF_NOWHERE, "%s%s", unknown->message,
              is_misspelt ? "" : "; offer a game of your own with --simulator NAME=COMMAND");
    return NULL;
}

static void clear_builder(PfJobBuilder *builder)
{
    pf_cell_runner_free(builder->runner);
    for (size_t a = 0; a < builder->n_axes; a++) {
        pf_cases_free(builder->axes[a].cases);
        pf_sheet_free(builder->axes[a].sheet);
        g_clear_pointer(&builder->axes[a].sheet_columns, g_array_unref);
    }
    g_free(builder->axes);
    pf_scenario_free(builder->base);
    g_clear_pointer(&builder->parameters, g_hash_table_unref);
    pf_message_free(builder->description);
    pf_message_free(builder->job);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfJobBuilder, clear_builder)

static PfJob *new_job(const PfModel *model)
{
    PfJob *job = pf_message_new(&pf_job__descriptor);
    job->format = PF_JOB_FORMAT;
    job->repeatable = !model->unrepeatable;
    job->recipe = pf_message_new(&pf_recipe__descriptor);
    job->recipe->model = g_strdup(model->name);
    job->recipe->model_version = g_strdup(model->version);
    for (size_t role = 0; pf_simulator_of(model) != NULL && role < PF_N_MEASURE_ROLES; role++) {
        for (size_t next = job->n_roles; model->roles.measures[role] && next <= role; next++)
            PF_APPEND(job, roles, g_strdup(model->roles.measures[next] ?: ""));
    }
    return job;
}

static void attach_files(PfJob *job, const PfInputs *inputs)
{
    g_autoptr(GPtrArray) list = pf_inputs_list(inputs);
    for (size_t i = 0; i < list->len; i++) {
        const PfInput *input = list->pdata[i];
        size_t size;
        const void *content = g_bytes_get_data(input->bytes, &size);
        const PfDigest digest = pf_digest(content, size);
        PfFile *file = pf_message_new(&pf_file__descriptor);
        file->name = g_strdup(input->name);
        file->digest = pf_message_bytes(digest.bytes, sizeof digest.bytes);
        PF_APPEND(job->recipe, files, file);
        PF_APPEND(job, contents, pf_message_bytes(content, size));
    }
}

static void resolve_references(const PfJobBuilder *builder, PfNode *node)
{
    for (size_t i = 0; i < node->n_children; i++)
        resolve_references(builder, node->children[i]);
    if (node->text == NULL)
        return;
    g_autofree char *written = node->text;
    node->text = g_strdup(pf_builder_resolve(builder, written, node->place));
}

static bool complete(PfJobBuilder *builder, PfNode *document, GError **error)
{
    if (!pf_builder_read_placement(builder, error) || !pf_builder_read_axes(builder, error) ||
        !pf_builder_list_undeclared(builder, error) || !pf_builder_survey(builder, error) ||
        !pf_builder_tabulate(builder, error) || !pf_builder_choose_outputs(builder, error))
        return false;
    if (!pf_inputs_are_sealed(builder->inputs) && !pf_builder_check_conflicts(builder, error))
        return false;
    attach_files(builder->job, builder->inputs);
    if (!pf_builder_bind_cases(builder, error) || !pf_builder_assign_names(builder, error))
        return false;
    resolve_references(builder, (PfNode *)pf_node_get(document, "params"));
    resolve_references(builder, (PfNode *)pf_node_get(document, "sweep"));
    builder->job->yaml = pf_yaml_format(document);
    return pf_job__get_packed_size(builder->job) <= PF_JOB_MAX_BYTES ||
           pf_refuse(error, document->place, "the job's files and axes pass %d MiB; split the job",
                     PF_JOB_MAX_BYTES >> 20);
}

PfCompiled *pf_compile(PfNode *document, PfInputs *inputs, const PfModel *const *models,
                       GError **error)
{
    const PfNode *name = pf_node_get(document, "model");
    if (name == NULL) {
        pf_refuse(error, document->place,
                  "the job names no model; add a line like 'model: combat'");
        return NULL;
    }
    const PfModel *model = pf_node_expect(name, PF_NODE_SCALAR, error)
                               ? pf_model_find(models, name->text, name->place, error)
                               : NULL;
    if (model == NULL)
        return NULL;
    g_auto(PfJobBuilder) builder = {model, document, inputs, .job = new_job(model)};
    PfLayout *layout =
        complete(&builder, document, error) ? pf_job_layout(builder.job, error) : NULL;
    if (layout == NULL)
        return NULL;
    PfCompiled *compiled = g_new(PfCompiled, 1);
    char *objection = pf_builder_find_objection(&builder, layout->n_cells);
    *compiled = (PfCompiled){model, g_steal_pointer(&builder.job), layout, objection};
    return compiled;
}

PfCompiled *pf_compile_file(const char *path, const PfOverrides *overrides,
                            const PfModel *const *models, GError **error)
{
    g_autoptr(PfNode) document = pf_job_file_read(path, overrides, error);
    g_autoptr(PfInputs) inputs = pf_inputs_new_recording();
    return document == NULL ? NULL : pf_compile(document, inputs, models, error);
}

void pf_compiled_free(PfCompiled *compiled)
{
    if (compiled == NULL)
        return;
    pf_layout_free(compiled->layout);
    pf_message_free(compiled->job);
    g_free(compiled->objection);
    g_free(compiled);
}
