#include "analysis/merge/parts.h"

#include <math.h>

static void descriptor_free(void *data)
{
    PfResultColumn *column = data;
    g_free(column->numbers);
    g_free(column->labels);
    g_free(column);
}

static PfResultColumn *blank_like(const PfResultColumn *pattern, const PfJoint *joint)
{
    PfResultColumn *column = g_memdup2(pattern, sizeof *pattern);
    column->dimension = &joint->column;
    column->length = joint->column.length;
    column->labels = column->is_text ? g_new0(const char *, column->length + 1) : NULL;
    column->numbers = column->is_text ? NULL : g_new(double, column->length + 1);
    for (size_t i = 0; i < column->length; i++) {
        if (column->is_text)
            column->labels[i] = "";
        else
            column->numbers[i] = NAN;
    }
    return column;
}

/** Returns the first position where @own contradicts an earlier part, or PF_UNMATCHED. */
static size_t copy_values(PfResultColumn *joined, const PfResultColumn *own, const size_t *places)
{
    for (size_t i = 0; i < own->length; i++) {
        const size_t place = places[i];
        const bool is_blank =
            own->is_text ? joined->labels[place][0] == '\0' : isnan(joined->numbers[place]);
        const bool is_same = own->is_text ? g_str_equal(joined->labels[place], own->labels[i])
                                          : joined->numbers[place] == own->numbers[i];
        if (!is_blank && !is_same && own->role == PF_COLUMN_PARAMETER)
            return i;
        if (is_blank && own->is_text)
            joined->labels[place] = own->labels[i];
        else if (is_blank)
            joined->numbers[place] = own->numbers[i];
    }
    return PF_UNMATCHED;
}

static bool add_descriptor(GPtrArray *columns, const PfParts *parts, size_t part,
                           const PfResultColumn *own, GError **error)
{
    const PfPlace place = pf_place(parts->results[part]->path, 0);
    const PfJoint *joint = pf_parts_joint(parts, own->dimension);
    if (joint == NULL)
        return true;
    if (!pf_result_load(parts->results[part], own, error))
        return false;
    PfResultColumn *joined = (PfResultColumn *)pf_column_named(
        (const PfResultColumn *const *)columns->pdata, columns->len, own->name);
    if (joined == NULL)
        g_ptr_array_add(columns, joined = blank_like(own, joint));
    if (joined->is_text != own->is_text || joined->dimension != &joint->column)
        return pf_refuse(error, place,
                         "does not belong with the others: its '%s' is of another kind", own->name);
    const size_t clash = copy_values(joined, own, joint->places[part]);
    PfNumberText buffer;
    return clash == PF_UNMATCHED ||
           pf_refuse(error, place, "does not belong with the others: its %s '%s' has another %s",
                     own->dimension->name, pf_result_column_text(own->dimension, clash, &buffer),
                     own->name);
}

GPtrArray *pf_parts_descriptors(const PfParts *parts, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func(descriptor_free);
    for (size_t part = 0; part < parts->count; part++) {
        const GPtrArray *own = parts->results[part]->descriptors;
        for (guint i = 0; i < own->len; i++) {
            if (!add_descriptor(columns, parts, part, own->pdata[i], error))
                return NULL;
        }
    }
    return g_steal_pointer(&columns);
}
