#include "client/compile/job_builder.h"

#include "common/base/suggest.h"

#include <math.h>

const char *pf_builder_text(const PfWrittenAxis *axis, size_t column, size_t row,
                            PfNumberText *buffer)
{
    if (axis->sheet != NULL) {
        const char *text =
            pf_sheet_text(axis->sheet, row, g_array_index(axis->sheet_columns, size_t, column));
        return text[0] == '\0' ? NULL : text;
    }
    const double number = pf_case_number(pf_builder_column(axis, column), row);
    if (isnan(number))
        return pf_case_text(pf_builder_column(axis, column), row);
    *buffer = pf_number_text(number);
    return buffer->text;
}

bool pf_builder_number(const PfWrittenAxis *axis, size_t column, size_t row, double *number,
                       GError **error)
{
    const PfCaseColumn *cells = pf_builder_column(axis, column);
    *number = pf_case_number(cells, row);
    if (!isnan(*number))
        return true;
    PfNumberText buffer;
    const char *text = pf_builder_text(axis, column, row, &buffer);
    if (text == NULL)
        return true;
    if (axis->sheet == NULL)
        return pf_text_number(text, cells->name, pf_cases_place(axis->cases, row), number, error);
    return pf_sheet_number(axis->sheet, row, g_array_index(axis->sheet_columns, size_t, column),
                           number, error);
}

bool pf_builder_holds_numbers(const PfWrittenAxis *axis, size_t column)
{
    for (size_t row = 0; row < axis->cases->length; row++) {
        if (!isnan(pf_case_number(pf_builder_column(axis, column), row)))
            continue;
        double number;
        const char *text = pf_builder_text(axis, column, row, &(PfNumberText){{0}});
        if (text != NULL && (!pf_builder_number(axis, column, row, &number, NULL) ||
                             (text[0] == '0' && g_ascii_isdigit(text[1])) || strchr(text, '/') ||
                             fabs(number) >= 1e15))
            return false;
    }
    return true;
}

const PfParameter *pf_builder_parameter(const PfJobBuilder *builder, const char *path,
                                        PfPlace place, GError **error)
{
    const PfParameter *parameter = g_hash_table_lookup(builder->parameters, path);
    if (parameter != NULL)
        return parameter;
    const PfDescription *description = builder->description;
    g_autofree const char **known = g_new0(const char *, description->n_parameters + 1);
    for (size_t i = 0; i < description->n_parameters; i++)
        known[i] = description->parameters[i]->path;
    pf_refuse_unknown(error, place, "parameter", path, known);
    return NULL;
}

PfMeasure *pf_builder_measure(const PfDescription *description, const char *name, PfPlace place,
                              GError **error)
{
    const int index = pf_description_find_measure(description, name);
    if (index >= 0)
        return description->measures[index];
    g_autofree const char **known = g_new0(const char *, description->n_measures + 1);
    for (size_t i = 0; i < description->n_measures; i++)
        known[i] = description->measures[i]->name;
    pf_refuse_unknown(error, place, "measure", name, known);
    return NULL;
}

const char *pf_builder_resolve(const PfJobBuilder *builder, const char *text, PfPlace place)
{
    const PfInput *input = pf_inputs_find(builder->inputs, place, text);
    return input != NULL ? input->name : pf_inputs_find_folder(builder->inputs, place, text) ?: text;
}
