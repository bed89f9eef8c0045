#include "client/compile/series.h"

#include "common/base/message.h"

#include <math.h>

#define OBSERVED "observed."
#define NOTE "note."

static PfSeries *add(PfAxisTable *table, PfSeries__Source source, const char *name,
                     const char *help)
{
    PfSeries *series = pf_message_new(&pf_series__descriptor);
    series->source = source;
    series->name = g_strdup(name);
    series->help = pf_message_text(help);
    PF_APPEND(table, series, series);
    return series;
}

PfSeries *pf_series_add_numbers(PfAxisTable *table, const char *name, const char *help,
                                size_t length)
{
    PfSeries *series = add(table, PF_SERIES__SOURCE__NUMBERS, name, help);
    series->n_numbers = length;
    series->numbers = g_new0(double, length);
    return series;
}

static char *job_value_text(const PfJobBuilder *builder, const char *path)
{
    const int index = pf_setup_find(builder->base->setup, path);
    if (index < 0)
        return g_strdup("");
    const PfParameter *parameter = builder->base->description->parameters[index];
    const PfNode *given = pf_node_get(pf_node_get(builder->document, "params"), path);
    if (pf_parameter_is_text(parameter))
        return g_strdup(given ? pf_builder_resolve(builder, given->text, given->place)
                              : parameter->text);
    double value = parameter->structural ? parameter->number : builder->base->values[index];
    if (parameter->structural && given != NULL) /* The base scenario has the first case's. */
        pf_parameter_parse(parameter, given->text, PF_NOWHERE, &value, NULL);
    return pf_parameter_format(parameter, value);
}

static void add_column(const PfJobBuilder *builder, const PfAxis *header, uint32_t column,
                       PfAxisTable *table)
{
    const char *path = header->columns[column]->path;
    const PfParameter *parameter = g_hash_table_lookup(builder->parameters, path);
    const PfOperation operation = header->columns[column]->operation;
    const bool adds = operation == PF_OPERATION__ADD, sets = operation == PF_OPERATION__SET;
    g_autofree char *name = g_strconcat(path, sets ? "" : adds ? "_added" : "_factor", NULL);
    PfSeries *series = add(table, PF_SERIES__SOURCE__COLUMN, name, NULL);
    series->column = column;
    series->unit = g_strdup(sets || adds ? parameter->unit : "");
    series->whole = sets && parameter->kind == PF_KIND__INTEGER;
    series->unset = sets ? job_value_text(builder, path) : g_strdup(adds ? "0" : "1");
}

static void add_labels(const PfWrittenAxis *axis, PfAxisTable *table)
{
    const GPtrArray *labels = axis->cases->labels;
    PfSeries *series =
        add(table, labels->len > 0 ? PF_SERIES__SOURCE__LABELS : PF_SERIES__SOURCE__POSITION,
            axis->node->key, NULL);
    series->whole = labels->len == 0;
    for (size_t row = 0; row < labels->len; row++)
        PF_APPEND(series, labels, g_strdup(labels->pdata[row]));
}

static bool fill_numbers(const PfWrittenAxis *axis, size_t column, PfSeries *series, GError **error)
{
    for (size_t row = 0; row < series->n_numbers; row++)
        if (!pf_builder_number(axis, column, row, &series->numbers[row], error))
            return false;
    return true;
}

static bool add_observed(const PfJobBuilder *builder, const PfWrittenAxis *axis, size_t column,
                         PfAxisTable *table, GError **error)
{
    const PfCaseColumn *source = pf_builder_column(axis, column);
    const PfMeasure *measure = pf_builder_measure(
        builder->description, source->name + strlen(OBSERVED), source->place, error);
    if (measure == NULL)
        return false;
    g_autofree char *name = g_strconcat("observed_", measure->name, NULL);
    g_autofree char *help = g_strconcat("observed ", measure->name, NULL);
    PfSeries *series = pf_series_add_numbers(table, name, help, axis->cases->length);
    series->unit = g_strdup(measure->unit);
    return fill_numbers(axis, column, series, error);
}

static void add_note(const PfWrittenAxis *axis, size_t column, PfAxisTable *table)
{
    const char *written = pf_builder_column(axis, column)->name;
    const bool prefixed = g_ascii_strncasecmp(written, NOTE, strlen(NOTE)) == 0;
    const char *title = written + (prefixed ? strlen(NOTE) : 0);
    g_autofree char *name = g_strconcat(prefixed ? "note_" : "", title, NULL);
    if (pf_builder_holds_numbers(axis, column)) {
        fill_numbers(axis, column, pf_series_add_numbers(table, name, title, axis->cases->length),
                     NULL);
        return;
    }
    PfSeries *series = add(table, PF_SERIES__SOURCE__LABELS, name, title);
    for (size_t row = 0; row < axis->cases->length; row++)
        PF_APPEND(series, labels,
                  pf_message_text(pf_builder_text(axis, column, row, &(PfNumberText){{0}})));
}

bool pf_series_add_all(const PfJobBuilder *builder, const PfWrittenAxis *axis, const PfAxis *header,
                       PfAxisTable *table, GError **error)
{
    if (header->scales) {
        g_autofree char *help = g_strconcat("factor on ", header->columns[0]->path, NULL);
        add(table, PF_SERIES__SOURCE__COLUMN, header->name, help);
        return true;
    }
    if (axis->form == PF_FORM_CASES)
        add_labels(axis, table);
    for (uint32_t column = 0; column < header->n_columns; column++)
        add_column(builder, header, column, table);
    for (size_t c = 0; c < axis->cases->columns->len; c++) {
        const PfCaseColumn *source = pf_builder_column(axis, c);
        if (!source->is_note)
            continue;
        if (g_ascii_strncasecmp(source->name, OBSERVED, strlen(OBSERVED)) != 0)
            add_note(axis, c, table);
        else if (!add_observed(builder, axis, c, table, error))
            return false;
    }
    return true;
}
