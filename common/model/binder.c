#include "common/model/binder.h"

#include "common/base/suggest.h"

#include <math.h>

void pf_store_double(void *member, double value)
{
    *(double *)member = value;
}

void pf_store_float(void *member, double value)
{
    *(float *)member = (float)value;
}

void pf_store_int(void *member, double value)
{
    *(int *)member = isnan(value) ? 0 : (int)value;
}

void pf_store_bool(void *member, double value)
{
    *(bool *)member = value > 0;
}

bool pf_fields_read(PfSetup *setup, const PfParameterField *fields, const char *prefix,
                    void *target, GError **error)
{
    for (const PfParameterField *field = fields; field->spec.path != NULL; field++) {
        g_autofree char *path = g_strconcat(prefix, field->spec.path, NULL);
        PfParameterSpec spec = field->spec;
        spec.path = path;
        void *member = (char *)target + field->offset;
        double value = NAN;
        if (field->store == NULL)
            *(PfAssignment *)member = pf_setup_read_text(setup, &spec);
        else if (pf_setup_read_number(setup, &spec, &value, error))
            field->store(member, value);
        else
            return false;
    }
    return true;
}

bool pf_fields_set(const PfParameterField *fields, PfAssignment given, void *target, GError **error)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    for (const PfParameterField *field = fields; field->spec.path != NULL; field++)
        g_ptr_array_add(paths, (char *)field->spec.path);
    const char *const *known = pf_name_list(paths);
    const int index = pf_name_index(given.path, known);
    if (index < 0)
        return pf_refuse_unknown(error, given.place, "setting", given.path, known);
    PfParameterSpec spec = fields[index].spec;
    if (!pf_spec_take_default(&spec, given.text, given.place, error))
        return false;
    fields[index].store((char *)target + fields[index].offset, spec.number);
    return true;
}

/* Links are numbered from 1, so that 0 ends a chain of them. */

typedef struct {
    size_t offset;
    PfStore *store;
    uint32_t last_link;
} Member;

typedef struct {
    uint32_t parameter, member;
    uint32_t earlier_to_member, earlier_of_parameter;
} Link;

struct PfBinder {
    GArray *members, *links;
    GArray *last_links;    /* By parameter. */
    GHashTable *by_offset; /* To 1 + the member's index. */
};

PfBinder *pf_binder_new(void)
{
    PfBinder *binder = g_new(PfBinder, 1);
    *binder =
        (PfBinder){g_array_new(false, true, sizeof(Member)), g_array_new(false, true, sizeof(Link)),
                   g_array_new(false, true, sizeof(uint32_t)), g_hash_table_new(NULL, NULL)};
    g_array_set_size(binder->links, 1);
    return binder;
}

void pf_binder_free(PfBinder *binder)
{
    if (binder == NULL)
        return;
    g_array_unref(binder->members);
    g_array_unref(binder->links);
    g_array_unref(binder->last_links);
    g_hash_table_unref(binder->by_offset);
    g_free(binder);
}

void pf_binder_add(PfBinder *binder, uint32_t parameter, size_t offset, PfStore *store)
{
    guint number =
        GPOINTER_TO_UINT(g_hash_table_lookup(binder->by_offset, GSIZE_TO_POINTER(offset)));
    if (number == 0) {
        number = g_array_append_vals(binder->members, &(Member){offset, store, 0}, 1)->len;
        g_hash_table_insert(binder->by_offset, GSIZE_TO_POINTER(offset), GUINT_TO_POINTER(number));
    }
    g_array_set_size(binder->last_links, MAX(binder->last_links->len, parameter + 1));
    Member *member = &g_array_index(binder->members, Member, number - 1);
    uint32_t *last = &g_array_index(binder->last_links, uint32_t, parameter);
    const Link link = {parameter, number - 1, member->last_link, *last};
    member->last_link = *last = binder->links->len;
    g_array_append_val(binder->links, link);
}

void pf_binder_declare(PfBinder *binder, PfSetup *setup, PfParameterField field, const char *prefix,
                       size_t base)
{
    g_autofree char *path = g_strconcat(prefix, field.spec.path, NULL);
    field.spec.path = path;
    pf_binder_add(binder, pf_declare_parameter(setup, &field.spec), base + field.offset,
                  field.store);
}

void pf_binder_declare_all(PfBinder *binder, PfSetup *setup, const PfParameterField *fields,
                           const char *prefix, size_t base)
{
    for (const PfParameterField *field = fields; field->spec.path != NULL; field++)
        pf_binder_declare(binder, setup, *field, prefix, base);
}

static inline void fill(const Link *links, const Member *member, const double *values, void *target)
{
    const Link *link = &links[member->last_link];
    while (link->earlier_to_member != 0 && isnan(values[link->parameter]))
        link = &links[link->earlier_to_member];
    member->store((char *)target + member->offset, values[link->parameter]);
}

void pf_binder_apply(const PfBinder *binder, const double *values, void *target)
{
    for (guint i = 0; i < binder->members->len; i++)
        fill((const Link *)binder->links->data, &g_array_index(binder->members, Member, i), values,
             target);
}

PfBinderSpan pf_binder_update(const PfBinder *binder, const PfBinding *binding, void *target)
{
    const Link *links = (const Link *)binder->links->data;
    PfBinderSpan span = {SIZE_MAX, 0};
    for (size_t i = 0; i < binding->n_changed; i++) {
        if (binding->changed[i] >= binder->last_links->len)
            continue;
        for (uint32_t link = g_array_index(binder->last_links, uint32_t, binding->changed[i]);
             link != 0; link = links[link].earlier_of_parameter) {
            const Member *member = &g_array_index(binder->members, Member, links[link].member);
            fill(links, member, binding->values, target);
            span = (PfBinderSpan){MIN(span.first, member->offset), MAX(span.last, member->offset)};
        }
    }
    return span;
}
