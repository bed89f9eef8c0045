#include "common/model/cases.h"

#include "common/base/suggest.h"

#include <math.h>

static void free_column(void *data)
{
    PfCaseColumn *column = data;
    g_array_unref(column->numbers);
    g_ptr_array_unref(column->texts);
    g_free(column->name);
    g_free(column);
}

PfCases *pf_cases_new(PfPlace place)
{
    PfCases *cases = g_new(PfCases, 1);
    *cases = (PfCases){.columns = g_ptr_array_new_with_free_func(free_column),
                       .labels = g_ptr_array_new(),
                       .place = place,
                       .lines = g_array_new(FALSE, TRUE, sizeof(uint32_t)),
                       .by_name = {pf_name_table_new(), pf_name_table_new()},
                       .strings = g_string_chunk_new(4096)};
    return cases;
}

void pf_cases_free(PfCases *cases)
{
    if (cases == NULL)
        return;
    g_hash_table_unref(cases->by_name[false]);
    g_hash_table_unref(cases->by_name[true]);
    g_ptr_array_unref(cases->columns);
    g_ptr_array_unref(cases->labels);
    g_array_unref(cases->lines);
    g_string_chunk_free(cases->strings);
    g_free(cases);
}

void pf_cases_add(PfCases *cases, const char *label, uint32_t line)
{
    cases->length++;
    if (label != NULL)
        g_ptr_array_add(cases->labels, g_string_chunk_insert(cases->strings, label));
    if (line > 0) {
        g_array_set_size(cases->lines, (guint)cases->length);
        g_array_index(cases->lines, uint32_t, cases->length - 1) = line;
    }
}

static PfCaseColumn *find_or_add(PfCases *cases, const char *name, bool is_note)
{
    PfCaseColumn *column = g_hash_table_lookup(cases->by_name[is_note], name);
    if (column != NULL)
        return column;
    column = g_new(PfCaseColumn, 1);
    *column = (PfCaseColumn){g_strdup(name), is_note, pf_cases_place(cases, cases->length - 1),
                             g_array_new(FALSE, FALSE, sizeof(double)), g_ptr_array_new()};
    g_ptr_array_add(cases->columns, column);
    g_hash_table_insert(cases->by_name[is_note], column->name, column);
    return column;
}

PfCaseColumn *pf_cases_parameter(PfCases *cases, const char *path)
{
    return find_or_add(cases, path, false);
}

PfCaseColumn *pf_cases_note(PfCases *cases, const char *name)
{
    return find_or_add(cases, name, true);
}

void pf_cases_set_number(PfCases *cases, PfCaseColumn *column, double number)
{
    const double unset = NAN;
    while (column->numbers->len < cases->length)
        g_array_append_val(column->numbers, unset);
    g_array_index(column->numbers, double, cases->length - 1) = number;
}

void pf_cases_set_text(PfCases *cases, PfCaseColumn *column, const char *text)
{
    g_ptr_array_set_size(column->texts, (int)cases->length);
    column->texts->pdata[cases->length - 1] = g_string_chunk_insert_const(cases->strings, text);
}

double pf_case_number(const PfCaseColumn *column, size_t index)
{
    return index < column->numbers->len ? g_array_index(column->numbers, double, index) : NAN;
}

const char *pf_case_text(const PfCaseColumn *column, size_t index)
{
    return index < column->texts->len ? column->texts->pdata[index] : NULL;
}

const char *pf_cases_label(const PfCases *cases, size_t index)
{
    return index < cases->labels->len ? cases->labels->pdata[index] : NULL;
}

PfPlace pf_cases_place(const PfCases *cases, size_t index)
{
    const uint32_t line =
        index < cases->lines->len ? g_array_index(cases->lines, uint32_t, index) : 0;
    return (PfPlace){cases->place.file, line > 0 ? line : cases->place.line};
}
