#include "client/compile/job_builder.h"

#include "client/compile/series.h"
#include "common/base/message.h"
#include "common/base/suggest.h"
#include "common/model/change.h"

#include <math.h>

/** One column on its way into the rows. */
typedef struct {
    const PfJobBuilder *builder;
    const PfWrittenAxis *axis;
    size_t source;
    const PfParameter *parameter;
    bool has_changes; /* Its cells may add or multiply, and each operation has a column. */
    PfColumn *column;
    GHashTable *indexes; /* From each of the column's texts to 1 + its index. */
} Filler;

static double index_of(Filler *filler, const char *text)
{
    size_t number = GPOINTER_TO_SIZE(g_hash_table_lookup(filler->indexes, text));
    if (number == 0) {
        PF_APPEND(filler->column, texts, g_strdup(text));
        number = filler->column->n_texts;
        g_hash_table_insert(filler->indexes, filler->column->texts[number - 1],
                            GSIZE_TO_POINTER(number));
    }
    return (double)number - 1;
}

static bool change_at(const Filler *filler, size_t row, PfChange *change)
{
    if (!isnan(pf_case_number(pf_builder_column(filler->axis, filler->source), row)))
        return false;
    const char *text = pf_builder_text(filler->axis, filler->source, row, &(PfNumberText){{0}});
    return text != NULL && pf_change_parse(text, change);
}

/* Beside a "+2", a "-2" or a "0" could as well mean a change as a value. */
static bool check_plain(const Filler *filler, size_t row, double value, GError **error)
{
    return !filler->has_changes || !(value <= 0) ||
           pf_refuse(error, pf_cases_place(filler->axis->cases, row),
                     "other cases change %s instead of setting it; write %s%s to change it here "
                     "too, or =%s to set it",
                     filler->parameter->path, value < 0 ? "-=" : "+",
                     pf_number_text(fabs(value)).text, pf_number_text(value).text);
}

static bool read_cell(Filler *filler, size_t row, double *value, GError **error)
{
    const PfParameter *parameter = filler->parameter;
    const PfPlace place = pf_cases_place(filler->axis->cases, row);
    PfChange change = {PF_OPERATION__SET, NAN};
    const bool is_change = filler->has_changes && change_at(filler, row, &change);
    if (is_change || filler->column->operation != PF_OPERATION__SET) {
        *value = change.operation == filler->column->operation ? change.operand : NAN;
        if (change.operation != PF_OPERATION__SET || isnan(*value))
            return true;
        if (!pf_parameter_is_text(parameter))
            return pf_parameter_check(parameter, *value, place, error);
        *value = index_of(filler, pf_number_text(*value).text);
        return true;
    }
    if (parameter == NULL || parameter->kind == PF_KIND__NUMBER ||
        parameter->kind == PF_KIND__INTEGER)
        return pf_builder_number(filler->axis, filler->source, row, value, error) &&
               (parameter == NULL || isnan(*value) ||
                (check_plain(filler, row, *value, error) &&
                 pf_parameter_check(parameter, *value, place, error)));

    PfNumberText buffer;
    const char *text = pf_builder_text(filler->axis, filler->source, row, &buffer);
    *value = NAN;
    if (text == NULL)
        return true;
    if (pf_parameter_is_text(parameter)) {
        *value = index_of(filler, pf_builder_resolve(filler->builder, text, place));
        return true;
    }
    if (!pf_parameter_parse(parameter, text, place, value, error))
        return false;
    g_autofree char *canonical = pf_parameter_format(parameter, *value);
    *value = index_of(filler, canonical);
    return true;
}

static bool has_value(const PfJobBuilder *builder, const PfParameter *parameter)
{
    bool is_set = !isnan(parameter->number) || parameter->inherits[0] != '\0' ||
                  pf_node_get(pf_node_get(builder->document, "params"), parameter->path) != NULL;
    for (const PfWrittenAxis *axis = builder->axes; axis < builder->axes + builder->n_axes; axis++)
        for (size_t c = 0; axis->form != PF_FORM_SCALE && c < axis->cases->columns->len; c++)
            is_set |= g_ascii_strcasecmp(pf_builder_column(axis, c)->name, parameter->path) == 0;
    return is_set;
}

static bool check_pattern(const PfJobBuilder *builder, const PfWrittenAxis *axis, GError **error)
{
    const char *pattern = pf_builder_column(axis, 0)->name;
    bool matches_unset = false;
    for (size_t i = 0; i < builder->description->n_parameters; i++) {
        if (!pf_scale_matches(pattern, builder->description->parameters[i]))
            continue;
        if (has_value(builder, builder->description->parameters[i]))
            return true;
        matches_unset = true;
    }
    if (matches_unset)
        return pf_refuse(error, axis->node->place,
                         "'%s' matches only numbers that are not set; set them, or scale the min "
                         "and max of a range with '%s.*'",
                         pattern, pattern);
    return pf_refuse(error, axis->node->place,
                     "'%s' matches no number that can be scaled; 'playfarm describe' lists them",
                     pattern);
}

static bool can_change(const PfJobBuilder *builder, const PfParameter *parameter)
{
    if (!pf_parameter_is_text(parameter))
        return parameter->kind == PF_KIND__NUMBER || parameter->kind == PF_KIND__INTEGER;
    const int index = pf_setup_find(builder->base->setup, parameter->path);
    return index >= 0 && pf_change_target(builder->base->setup, index, PF_OPERATION__ADD) >= 0;
}

/* A bit for each operation among the cells of a column. */
static unsigned find_operations(Filler *filler)
{
    if (filler->axis->form != PF_FORM_CASES || filler->axis->generator != NULL ||
        !can_change(filler->builder, filler->parameter))
        return 1U << PF_OPERATION__SET;
    unsigned operations = 0;
    for (size_t row = 0; row < filler->axis->cases->length; row++) {
        PfChange change = {PF_OPERATION__SET, 0};
        const bool is_change = change_at(filler, row, &change);
        filler->has_changes |= is_change;
        if (is_change ||
            !isnan(pf_case_number(pf_builder_column(filler->axis, filler->source), row)) ||
            pf_builder_text(filler->axis, filler->source, row, &(PfNumberText){{0}}) != NULL)
            operations |= 1U << change.operation;
    }
    return MAX(operations, 1U << PF_OPERATION__SET);
}

/* Adds the columns, and notes in @fillers where each comes from. */
static bool find_columns(const PfJobBuilder *builder, const PfWrittenAxis *axis, PfAxis *header,
                         GArray *fillers, GError **error)
{
    for (size_t c = 0; c < axis->cases->columns->len; c++) {
        const PfCaseColumn *source = pf_builder_column(axis, c);
        if (source->is_note)
            continue;
        Filler filler = {.builder = builder, .axis = axis, .source = c};
        if (header->scales ? !check_pattern(builder, axis, error)
                           : !(filler.parameter = pf_builder_parameter(builder, source->name,
                                                                       source->place, error)))
            return false;
        const unsigned operations = find_operations(&filler);
        for (PfOperation operation = 0; operation <= PF_OPERATION__MULTIPLY; operation++) {
            if (!(operations >> operation & 1))
                continue;
            filler.column = pf_message_new(&pf_column__descriptor);
            filler.column->path = g_strdup(header->scales ? source->name : filler.parameter->path);
            filler.column->operation = operation;
            filler.column->structural =
                !header->scales && filler.parameter->structural && operation == PF_OPERATION__SET;
            PF_APPEND(header, columns, filler.column);
            g_array_append_val(fillers, filler);
        }
    }
    return true;
}

static bool fill_rows(GArray *fillers, size_t length, PfAxisTable *table, GError **error)
{
    table->n_rows = length * fillers->len;
    table->rows = g_new0(double, table->n_rows);
    for (size_t c = 0; c < fillers->len; c++) {
        g_autoptr(GHashTable) indexes = g_hash_table_new(g_str_hash, g_str_equal);
        Filler *filler = &g_array_index(fillers, Filler, c);
        filler->indexes = indexes;
        for (size_t row = 0; row < length; row++)
            if (!read_cell(filler, row, &table->rows[row * fillers->len + c], error))
                return false;
    }
    return true;
}

static bool refuse_repeat(const PfWrittenAxis *axis, size_t row, const char *text, GError **error)
{
    return pf_refuse(error, pf_cases_place(axis->cases, row), "the axis '%s' has '%s' twice; %s",
                     axis->node->key, text,
                     axis->form == PF_FORM_CASES ? "give each case a name of its own" : "keep one");
}

static bool check_values_differ(const PfWrittenAxis *axis, const PfAxisTable *table, GError **error)
{
    bool rising = true, falling = true;
    for (size_t row = 1; row < table->n_rows; row++) {
        rising &= table->rows[row] > table->rows[row - 1];
        falling &= table->rows[row] < table->rows[row - 1];
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t row = 0; !rising && !falling && row < table->n_rows; row++)
        if (!g_hash_table_add(seen, &table->rows[row]))
            return refuse_repeat(axis, row, pf_builder_text(axis, 0, row, &(PfNumberText){{0}}),
                                 error);
    return true;
}

static bool check_labels_differ(const PfWrittenAxis *axis, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t row = 0; row < axis->cases->labels->len; row++)
        if (!g_hash_table_add(seen, (char *)pf_cases_label(axis->cases, row)))
            return refuse_repeat(axis, row, pf_cases_label(axis->cases, row), error);
    return true;
}

static bool tabulate_axis(PfJobBuilder *builder, const PfWrittenAxis *axis, GError **error)
{
    PfAxis *header = pf_message_new(&pf_axis__descriptor);
    PfAxisTable *table = pf_message_new(&pf_axis_table__descriptor);
    PF_APPEND(builder->job->recipe, axes, header);
    PF_APPEND(builder->job, tables, table);
    header->length = (uint32_t)axis->cases->length;
    header->scales = axis->form == PF_FORM_SCALE;

    g_autoptr(GArray) fillers = g_array_new(FALSE, FALSE, sizeof(Filler));
    if (!find_columns(builder, axis, header, fillers, error) ||
        !fill_rows(fillers, header->length, table, error))
        return false;
    header->name =
        g_strdup(axis->form == PF_FORM_VALUES ? header->columns[0]->path : axis->node->key);
    return (axis->form == PF_FORM_CASES ? check_labels_differ(axis, error)
                                        : check_values_differ(axis, table, error)) &&
           pf_series_add_all(builder, axis, header, table, error);
}

static bool read_settings(PfJobBuilder *builder, GError **error)
{
    const PfNode *params = pf_node_get(builder->document, "params");
    for (size_t i = 0; i < params->n_children; i++) {
        const PfNode *entry = params->children[i];
        const PfParameter *parameter =
            pf_builder_parameter(builder, entry->key, entry->place, error);
        if (parameter == NULL)
            return false;
        PfSetting *setting = pf_message_new(&pf_setting__descriptor);
        setting->path = g_strdup(parameter->path);
        setting->text = g_strdup(pf_parameter_is_text(parameter)
                                     ? pf_builder_resolve(builder, entry->text, entry->place)
                                     : entry->text);
        PF_APPEND(builder->job->recipe, settings, setting);
    }
    return true;
}

static bool read_paired(PfJobBuilder *builder, GError **error)
{
    const PfNode *list = pf_node_get(builder->document, "paired");
    const PfRecipe *recipe = builder->job->recipe;
    g_autofree const char **names = g_new0(const char *, recipe->n_axes + 1);
    for (size_t a = 0; a < recipe->n_axes; a++)
        names[a] = recipe->axes[a]->name;
    if (list != NULL && list->kind == PF_NODE_MAP)
        return pf_node_expect(list, PF_NODE_LIST, error);
    for (size_t i = 0; i < pf_node_count(list); i++) {
        const PfNode *item = pf_node_item(list, i);
        if (!pf_node_expect(item, PF_NODE_SCALAR, error))
            return false;
        const int index = pf_name_index(item->text, names);
        if (index < 0)
            return pf_refuse_unknown(error, item->place, "axis", item->text, names);
        recipe->axes[index]->paired = true;
    }
    return true;
}

bool pf_builder_tabulate(PfJobBuilder *builder, GError **error)
{
    if (!read_settings(builder, error))
        return false;
    for (size_t a = 0; a < builder->n_axes; a++)
        if (!tabulate_axis(builder, &builder->axes[a], error))
            return false;
    return read_paired(builder, error);
}
