/* A model sees one scenario at a time, so it is told of all the job's names through settings. */
#include "client/compile/job_builder.h"

#include "client/job_file.h"
#include "common/base/message.h"
#include "worker/external/scenario.h"

static void append_name(GString *list, const char *name)
{
    g_string_append_printf(list, "%s%s", list->len > 0 ? "\n" : "", name);
}

static void add_setting(PfJobBuilder *builder, const char *path, const GString *list)
{
    if (list->len == 0)
        return;
    PfSetting *setting = pf_message_new(&pf_setting__descriptor);
    setting->path = g_strdup(path);
    setting->text = g_strdup(list->str);
    PF_APPEND(builder->job->recipe, settings, setting);
}

/* What is wrong with the ranges is reported when the sample is drawn. */
static void list_sampled(const PfWrittenAxis *axis, GString *numbers)
{
    g_autoptr(PfNode) ranges = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    pf_flatten(pf_node_get(axis->node, "ranges"), ranges, NULL);
    for (size_t i = 0; i < ranges->n_children; i++)
        append_name(numbers, ranges->children[i]->key);
}

static void list_parameters(PfJobBuilder *builder)
{
    g_autoptr(GString) numbers = g_string_new(NULL), texts = g_string_new(NULL);
    for (const PfWrittenAxis *axis = builder->axes; axis < builder->axes + builder->n_axes;
         axis++) {
        if (axis->is_sample)
            list_sampled(axis, numbers);
        for (size_t c = 0; axis->form != PF_FORM_SCALE && c < axis->cases->columns->len; c++)
            if (!pf_builder_column(axis, c)->is_note)
                append_name(pf_builder_holds_numbers(axis, c) ? numbers : texts,
                            pf_builder_column(axis, c)->name);
    }
    add_setting(builder, PF_SWEPT_NUMBERS, numbers);
    add_setting(builder, PF_SWEPT_TEXTS, texts);
}

static bool list_measures(PfJobBuilder *builder, GError **error)
{
    const PfNode *list = pf_node_get(builder->document, "measures");
    if (list != NULL && list->kind == PF_NODE_MAP)
        return pf_node_expect(list, PF_NODE_LIST, error);
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < pf_node_count(list); i++) {
        if (!pf_node_expect(pf_node_item(list, i), PF_NODE_SCALAR, error))
            return false;
        append_name(names, pf_node_item(list, i)->text);
    }
    add_setting(builder, PF_LISTED_MEASURES, names);
    return names->len > 0 ||
           pf_refuse(error, pf_node_get(builder->document, "model")->place,
                     "the simulator '%s' declares no measures, so a job must list the numbers "
                     "that its runs give, as in 'measures: [score]'",
                     builder->model->name);
}

bool pf_builder_list_undeclared(PfJobBuilder *builder, GError **error)
{
    const PfSimulator *simulator = pf_simulator_of(builder->model);
    if (simulator == NULL)
        return true;
    if (simulator->declaration->takes_any_parameter)
        list_parameters(builder);
    return !simulator->declaration->takes_any_measure || list_measures(builder, error);
}
