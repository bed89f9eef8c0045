#include "client/compile/union.h"

#include "common/base/message.h"
#include "common/model/description.h"

#include <math.h>

/* Returns the texts of @own, then those of @more that are new. */
static char **unite_texts(char **own, size_t *count, char *const *more, size_t n_more)
{
    g_autoptr(GHashTable) known = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < *count; i++)
        g_hash_table_add(known, own[i]);
    own = g_renew(char *, own, *count + n_more);
    for (size_t i = 0; i < n_more; i++)
        if (!g_hash_table_contains(known, more[i]))
            own[(*count)++] = g_strdup(more[i]);
    return own;
}

/* Equal ends mean that there is no limit. */
static void unite_ranges(double *min, double *max, double other_min, double other_max)
{
    const bool limited = *min < *max && other_min < other_max;
    if (*min == other_min && *max == other_max)
        return;
    *min = limited ? fmin(*min, other_min) : 0;
    *max = limited ? fmax(*max, other_max) : 0;
}

static void unite_parameter(PfDescription *all, GHashTable *by_path, const PfParameter *more)
{
    PfParameter *own = g_hash_table_lookup(by_path, more->path);
    if (own == NULL) {
        PF_APPEND(all, parameters, own = pf_message_copy(more));
        g_hash_table_insert(by_path, own->path, own);
        return;
    }
    own->structural |= more->structural;
    if (more->kind == PF_KIND__TEXT)
        own->kind = PF_KIND__TEXT; /* A number in one scenario, and a range in another. */
    unite_ranges(&own->min, &own->max, more->min, more->max);
    if (more->n_choices > 0)
        own->choices = unite_texts(own->choices, &own->n_choices, more->choices, more->n_choices);
}

static uint32_t unite_dimension(PfDescription *all, const PfDimension *more)
{
    const int index = pf_description_find_dimension(all, more->name);
    if (index < 0) {
        PF_APPEND(all, dimensions, pf_message_copy(more));
        return (uint32_t)all->n_dimensions - 1;
    }
    PfDimension *own = all->dimensions[index];
    if (more->n_labels > 0)
        own->labels = unite_texts(own->labels, &own->n_labels, more->labels, more->n_labels);
    own->length = own->n_labels > 0 ? (uint32_t)own->n_labels : MAX(own->length, more->length);
    if (own->start != more->start || own->step != more->step) {
        /* No one scale fits all the scenarios, so positions are counted instead. */
        own->start = 0;
        own->step = 1;
        if (own->unit[0] != '\0')
            own->unit[0] = '\0';
    }
    return (uint32_t)index;
}

static void unite_measure(PfDescription *all, const PfMeasure *more, const uint32_t *dimensions)
{
    const int index = pf_description_find_measure(all, more->name);
    if (index >= 0) {
        PfMeasure *own = all->measures[index];
        own->optional |= more->optional;
        own->bounded_by_cell = (own->bounded_by_cell || more->bounded_by_cell) &&
                               pf_measure_has_range(own) && pf_measure_has_range(more);
        unite_ranges(&own->min, &own->max, more->min, more->max);
        return;
    }
    PfMeasure *own = pf_message_copy(more);
    for (size_t d = 0; d < own->n_dimensions; d++)
        own->dimensions[d] = dimensions[own->dimensions[d]];
    PF_APPEND(all, measures, own);
}

static void unite_descriptor(PfDescription *all, const PfDescriptor *more)
{
    for (size_t i = 0; i < all->n_descriptors; i++)
        if (g_str_equal(all->descriptors[i]->name, more->name))
            return;
    PF_APPEND(all, descriptors, pf_message_copy(more));
}

void pf_description_unite(PfDescription *all, GHashTable *by_path, const PfDescription *more)
{
    g_autofree uint32_t *dimensions = g_new0(uint32_t, more->n_dimensions + 1);
    for (size_t i = 0; i < more->n_parameters; i++)
        unite_parameter(all, by_path, more->parameters[i]);
    for (size_t i = 0; i < more->n_dimensions; i++)
        dimensions[i] = unite_dimension(all, more->dimensions[i]);
    for (size_t i = 0; i < more->n_measures; i++)
        unite_measure(all, more->measures[i], dimensions);
    for (size_t i = 0; i < more->n_descriptors; i++)
        unite_descriptor(all, more->descriptors[i]);
}
