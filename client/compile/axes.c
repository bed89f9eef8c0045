#include "client/compile/job_builder.h"

#include "client/job_file.h"
#include "common/base/suggest.h"
#include "common/job/layout.h"

static bool read_numbers(PfWrittenAxis *axis, const PfNode *node, const char *path, GError **error)
{
    GArray *numbers = pf_node_numbers(node, error);
    if (numbers == NULL)
        return false;
    PfCaseColumn *column = pf_cases_parameter(axis->cases, path);
    g_array_unref(column->numbers);
    column->numbers = numbers;
    axis->cases->length = numbers->len;
    return true;
}

static bool read_values(PfWrittenAxis *axis, GError **error)
{
    const PfNode *node = axis->node;
    PfCaseColumn *column = pf_cases_parameter(axis->cases, node->key);
    for (size_t i = 0; g_strcmp0(node->text, "") != 0 && i < pf_node_count(node); i++) {
        const PfNode *item = pf_node_item(node, i);
        g_autofree char *text = pf_node_joined(item, error);
        if (text == NULL)
            return false;
        pf_cases_add(axis->cases, NULL, item->place.line);
        pf_cases_set_text(axis->cases, column, text);
    }
    return true;
}

static bool read_scale(PfWrittenAxis *axis, GError **error)
{
    const PfNode *pattern = pf_node_get(axis->node, "scale");
    if (!pf_node_check_keys(axis->node, (const char *[]){"scale", "by", NULL}, error) ||
        !pf_node_require(axis->node, "by", error) ||
        !pf_node_expect(pattern, PF_NODE_SCALAR, error))
        return false;
    g_autofree char *lower = g_ascii_strdown(pattern->text, -1);
    return read_numbers(axis, pf_node_get(axis->node, "by"), lower, error);
}

static bool has_prefix(const char *name, const char *prefix)
{
    return g_ascii_strncasecmp(name, prefix, strlen(prefix)) == 0;
}

static PfCaseColumn *column_named(PfCases *cases, const char *name)
{
    return has_prefix(name, "note.") || has_prefix(name, "observed.")
               ? pf_cases_note(cases, name)
               : pf_cases_parameter(cases, name);
}

static bool read_cases(PfWrittenAxis *axis, GError **error)
{
    const PfNode *cases = pf_node_get(axis->node, "cases");
    if (!pf_node_check_keys(axis->node, (const char *[]){"cases", NULL}, error) ||
        !pf_node_expect(cases, PF_NODE_MAP, error))
        return false;
    for (size_t i = 0; i < cases->n_children; i++) {
        const PfNode *written = cases->children[i];
        g_autoptr(PfNode) flat = pf_node_new(PF_NODE_MAP, written->place, NULL, NULL);
        if (!pf_flatten(written, flat, error))
            return false;
        pf_cases_add(axis->cases, written->key, written->place.line);
        for (size_t k = 0; k < flat->n_children; k++) {
            const guint known = axis->cases->columns->len;
            PfCaseColumn *column = column_named(axis->cases, flat->children[k]->key);
            if (axis->cases->columns->len > known)
                column->place = flat->children[k]->place;
            pf_cases_set_text(axis->cases, column, flat->children[k]->text);
        }
    }
    return true;
}

static bool take_sheet(PfWrittenAxis *axis, GError **error)
{
    const PfSheet *sheet = axis->sheet;
    pf_cases_free(axis->cases);
    axis->cases = pf_cases_new(pf_sheet_header_place(sheet));
    axis->sheet_columns = g_array_new(FALSE, FALSE, sizeof(size_t));
    size_t names = SIZE_MAX;
    for (size_t column = 0; column < pf_sheet_columns(sheet); column++) {
        if (g_ascii_strcasecmp(pf_sheet_name(sheet, column), "name") == 0) {
            names = column;
            continue;
        }
        column_named(axis->cases, pf_sheet_name(sheet, column));
        g_array_append_val(axis->sheet_columns, column);
    }
    for (size_t row = 0; row < pf_sheet_rows(sheet); row++) {
        const char *label = names == SIZE_MAX ? NULL : pf_sheet_text(sheet, row, names);
        PfNumberText number;
        if (label != NULL && label[0] == '\0') {
            number = pf_number_text((double)row + 1);
            label = number.text;
        }
        pf_cases_add(axis->cases, label, pf_sheet_place(sheet, row).line);
    }
    return names == SIZE_MAX || pf_sheet_check_no_totals(sheet, names, error);
}

static bool read_table(PfJobBuilder *builder, PfWrittenAxis *axis, GError **error)
{
    const PfNode *table = pf_node_get(axis->node, "table");
    if (!pf_node_check_keys(axis->node, (const char *[]){"table", NULL}, error) ||
        !pf_node_expect(table, PF_NODE_SCALAR, error))
        return false;
    const PfInput *input = pf_inputs_open(builder->inputs, table->place, table->text, error);
    axis->sheet = input == NULL ? NULL : pf_sheet_parse(input->bytes, input->path, error);
    return axis->sheet != NULL && take_sheet(axis, error);
}

static const PfGenerator *find_generator(const PfModel *model, const char *name)
{
    for (const PfGenerator *known = model->generators; known && known->name != NULL; known++)
        if (g_ascii_strcasecmp(known->name, name) == 0)
            return known;
    return NULL;
}

/* Either a key of the form is misspelt, or the name of a generator. */
static bool refuse_form(const PfModel *model, const PfNode *node, GError **error)
{
    static const char *const keys[] = {"from",  "to",    "step",   "scale",  "by",
                                       "table", "cases", "sample", "ranges", NULL};
    g_autoptr(GString) generators = g_string_new(NULL);
    for (const PfGenerator *known = model->generators; known && known->name != NULL; known++)
        g_string_append_printf(
            generators, "%s'%s'",
            generators->len ? " or " : "; or, for the model's own cases, name it ", known->name);
    g_autoptr(GError) misspelt = NULL;
    if (!pf_node_check_keys(node, keys, &misspelt) && g_str_has_suffix(misspelt->message, "?"))
        return pf_node_check_keys(node, keys, error);
    return pf_refuse(error, node->place,
                     "the axis '%s' must be a list, {from, to, step}, {scale, by}, {table}, "
                     "{cases} or {sample, ranges}%s",
                     node->key, generators->str);
}

static bool read_axis(PfJobBuilder *builder, PfWrittenAxis *axis, GError **error)
{
    const PfNode *node = axis->node;
    if (node->kind != PF_NODE_MAP)
        return read_values(axis, error);
    axis->form = pf_node_get(node, "scale") != NULL ? PF_FORM_SCALE : PF_FORM_CASES;
    if (axis->form == PF_FORM_SCALE)
        return read_scale(axis, error);
    if (pf_node_get(node, "table") != NULL)
        return read_table(builder, axis, error);
    if (pf_node_get(node, "cases") != NULL)
        return read_cases(axis, error);
    axis->is_sample = pf_node_get(node, "ranges") != NULL;
    axis->generator = axis->is_sample ? NULL : find_generator(builder->model, node->key);
    if (axis->is_sample || axis->generator != NULL)
        return true;
    axis->form = PF_FORM_VALUES;
    if (pf_node_get(node, "from") != NULL || pf_node_get(node, "to") != NULL)
        return read_numbers(axis, node, node->key, error);
    return refuse_form(builder->model, node, error);
}

bool pf_builder_read_axes(PfJobBuilder *builder, GError **error)
{
    const PfNode *sweep = pf_node_get(builder->document, "sweep");
    if (sweep->n_children > PF_MAX_AXES)
        return pf_refuse(error, sweep->place, "more than %d axes; join some in a table or a sample",
                         PF_MAX_AXES);
    builder->axes = g_new0(PfWrittenAxis, sweep->n_children + 1);
    while (builder->n_axes < sweep->n_children) {
        const PfNode *node = sweep->children[builder->n_axes];
        PfWrittenAxis *axis = &builder->axes[builder->n_axes++];
        *axis = (PfWrittenAxis){.node = node, .cases = pf_cases_new(node->place)};
        if (!read_axis(builder, axis, error))
            return false;
    }
    return true;
}
