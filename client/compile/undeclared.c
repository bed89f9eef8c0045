/* A model sees one scenario at a time, so it is told of all the job's names through settings. */
#include "client/compile/job_builder.h"

#include "client/job_file.h"
#include "common/base/message.h"
#include "common/base/suggest.h"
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

/* Notes @node, the value of @path, if it is quoted. With a comma it could be a number or a list. */
static bool check_value(const PfNode *node, const char *path, GHashTable *quoted, GError **error)
{
    double number;
    if (node->is_quoted)
        g_hash_table_add(quoted, (char *)g_intern_string(path));
    return node->is_quoted || node->text == NULL || strchr(node->text, ',') == NULL ||
           !pf_number_parse_comma(node->text, &number) ||
           pf_refuse(error, node->place,
                     "the simulator does not declare '%s', so %s could be a number or text; write "
                     "%s, or \"%s\" in quotes",
                     path, node->text, pf_number_text(number).text, node->text);
}

static bool check_values(const PfNode *map, GHashTable *quoted, GError **error)
{
    g_autoptr(PfNode) flat = pf_node_new(PF_NODE_MAP, PF_NOWHERE, NULL, NULL);
    pf_flatten(map, flat, NULL);
    for (size_t i = 0; i < flat->n_children; i++)
        if (!g_str_has_prefix(flat->children[i]->key, "note.") &&
            !g_str_has_prefix(flat->children[i]->key, "observed.") &&
            !check_value(flat->children[i], flat->children[i]->key, quoted, error))
            return false;
    return true;
}

static bool find_quoted(const PfJobBuilder *builder, GHashTable *quoted, GError **error)
{
    for (size_t a = 0; a < builder->n_axes; a++) {
        const PfNode *node = builder->axes[a].node, *cases = pf_node_get(node, "cases");
        for (size_t i = 0; node->kind != PF_NODE_MAP && i < pf_node_count(node); i++)
            if (!check_value(pf_node_item(node, i), node->key, quoted, error))
                return false;
        for (size_t i = 0; i < pf_node_count(cases); i++)
            if (!check_values(cases->children[i], quoted, error))
                return false;
    }
    return check_values(pf_node_get(builder->document, "params"), quoted, error);
}

/* A spreadsheet gives all of a column's numbers the same decimals, or else no zero at the end. */
static bool check_no_versions(const PfSheet *sheet, size_t column, GError **error)
{
    size_t fewest = SIZE_MAX, padded = 0, padded_row = 0;
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++) {
        const char *point = strchr(pf_sheet_text(sheet, row, column), '.');
        const size_t decimals = point != NULL ? strspn(point + 1, "0123456789") : 0;
        if (decimals == 0 || point[decimals + 1] != '\0')
            continue;
        fewest = MIN(fewest, decimals);
        if (point[decimals] == '0' && decimals > padded) {
            padded = decimals;
            padded_row = row;
        }
    }
    return padded <= fewest ||
           pf_refuse(error, pf_sheet_cell_place(sheet, padded_row, column),
                     "the simulator does not declare '%s', so %s could be a number or a version; "
                     "drop its last zero, or have the hello declare it as text",
                     pf_sheet_name(sheet, column), pf_sheet_text(sheet, padded_row, column));
}

static bool check_table(const PfJobBuilder *builder, const PfWrittenAxis *axis, GError **error)
{
    if (axis->sheet == NULL || pf_inputs_are_sealed(builder->inputs))
        return true;
    for (size_t c = 0; c < axis->cases->columns->len; c++)
        if (!pf_builder_column(axis, c)->is_note && pf_builder_holds_numbers(axis, c) &&
            !check_no_versions(axis->sheet, g_array_index(axis->sheet_columns, size_t, c), error))
            return false;
    return true;
}

static bool list_parameters(PfJobBuilder *builder, GError **error)
{
    g_autoptr(GHashTable) quoted = pf_name_table_new();
    if (!find_quoted(builder, quoted, error))
        return false;
    g_autoptr(GString) numbers = g_string_new(NULL), texts = g_string_new(NULL);
    for (const PfWrittenAxis *axis = builder->axes; axis < builder->axes + builder->n_axes;
         axis++) {
        if (!check_table(builder, axis, error))
            return false;
        if (axis->is_sample)
            list_sampled(axis, numbers);
        for (size_t c = 0; axis->form != PF_FORM_SCALE && c < axis->cases->columns->len; c++)
            if (!pf_builder_column(axis, c)->is_note)
                append_name(pf_builder_holds_numbers(axis, c) ? numbers : texts,
                            pf_builder_column(axis, c)->name);
    }
    g_autoptr(GString) verbatim = g_string_new(NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(quoted), (GCompareFunc)strcmp);
    for (const GList *name = names; name != NULL; name = name->next)
        append_name(verbatim, name->data);
    add_setting(builder, PF_SWEPT_NUMBERS, numbers);
    add_setting(builder, PF_SWEPT_TEXTS, texts);
    add_setting(builder, PF_QUOTED_TEXTS, verbatim);
    return true;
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
    if (simulator->declaration->takes_any_parameter && !list_parameters(builder, error))
        return false;
    return !simulator->declaration->takes_any_measure || list_measures(builder, error);
}
