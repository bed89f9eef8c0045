#include "analysis/merge/joint.h"

#include "analysis/matrix/grouping.h"

static bool all_rise(const PfResultColumn *const *parts, size_t n_parts)
{
    for (size_t part = 0; part < n_parts; part++) {
        if (parts[part]->is_text)
            return false;
        for (size_t i = 1; i < parts[part]->length; i++) {
            if (!(parts[part]->numbers[i] > parts[part]->numbers[i - 1]))
                return false;
        }
    }
    return true;
}

static void gather_values(PfJoint *joint, bool renumbers)
{
    PfResultColumn *column = &joint->column;
    size_t most = 1;
    for (size_t part = 0; part < joint->n_parts; part++)
        most += joint->parts[part]->length;
    column->labels = column->is_text ? g_new0(const char *, most) : NULL;
    column->numbers = column->is_text ? NULL : g_new(double, most);

    g_autoptr(GHashTable) seen = pf_value_table_new(column);
    for (size_t part = 0; part < joint->n_parts; part++) {
        const PfResultColumn *own = joint->parts[part];
        for (size_t i = 0; i < own->length; i++) {
            if (!renumbers && !g_hash_table_add(seen, pf_value_key(own, i)))
                continue;
            if (column->labels != NULL)
                column->labels[column->length] = own->labels[i];
            else if (column->numbers != NULL)
                column->numbers[column->length] =
                    renumbers ? (double)column->length + 1 : own->numbers[i];
            column->length++;
        }
    }
}

static int compare_numbers(const void *first, const void *second)
{
    const double a = *(const double *)first;
    const double b = *(const double *)second;
    return (a > b) - (a < b);
}

static size_t *count_from(size_t first, size_t count)
{
    size_t *places = g_new(size_t, count + 1);
    for (size_t i = 0; i < count; i++)
        places[i] = first + i;
    return places;
}

PfJoint *pf_joint_new(const PfResultColumn *const *parts, size_t n_parts, bool renumbers)
{
    PfJoint *joint = g_new0(PfJoint, 1);
    joint->column = *parts[0];
    joint->column.dimension = &joint->column;
    joint->column.length = 0;
    joint->n_parts = n_parts;
    joint->parts = g_memdup2(parts, n_parts * sizeof *parts);
    gather_values(joint, renumbers);
    const size_t length = joint->column.length;
    if (joint->column.numbers != NULL && all_rise(parts, n_parts))
        qsort(joint->column.numbers, length, sizeof(double), compare_numbers);

    joint->places = g_new(size_t *, n_parts);
    joint->sources = g_new(size_t *, n_parts);
    for (size_t part = 0, first = 0; part < n_parts; first += parts[part++]->length) {
        const size_t *places = joint->places[part] =
            renumbers ? count_from(first, parts[part]->length)
                      : pf_match_labels(parts[part], &joint->column);
        size_t *sources = joint->sources[part] = g_new(size_t, length + 1);
        for (size_t i = 0; i < length; i++)
            sources[i] = PF_UNMATCHED;
        for (size_t i = 0; i < parts[part]->length; i++) {
            if (places[i] != PF_UNMATCHED)
                sources[places[i]] = i;
        }
    }
    return joint;
}

void pf_joint_free(PfJoint *joint)
{
    for (size_t part = 0; part < joint->n_parts; part++) {
        g_free(joint->places[part]);
        g_free(joint->sources[part]);
    }
    g_free(joint->places);
    g_free(joint->sources);
    g_free(joint->parts);
    g_free(joint->column.numbers);
    g_free(joint->column.labels);
    g_free(joint);
}

bool pf_joint_equals_part(const PfJoint *joint, size_t part)
{
    for (size_t i = 0; i < joint->column.length; i++) {
        if (joint->sources[part][i] != i)
            return false;
    }
    return true;
}
