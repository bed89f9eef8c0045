#include "common/model/description.h"

#include <glib.h>

int pf_description_find_measure(const PfDescription *description, const char *name)
{
    for (size_t i = 0; i < description->n_measures; i++)
        if (g_ascii_strcasecmp(description->measures[i]->name, name) == 0)
            return (int)i;
    return -1;
}

int pf_description_find_dimension(const PfDescription *description, const char *name)
{
    for (size_t i = 0; i < description->n_dimensions; i++)
        if (g_ascii_strcasecmp(description->dimensions[i]->name, name) == 0)
            return (int)i;
    return -1;
}

size_t pf_measure_size(const PfDescription *description, const PfMeasure *measure)
{
    size_t size = 1;
    for (size_t i = 0; i < measure->n_dimensions; i++)
        size *= description->dimensions[measure->dimensions[i]]->length;
    return size;
}
