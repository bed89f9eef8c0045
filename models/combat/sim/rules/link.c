#include "models/combat/sim/rules/link.h"

#include <math.h>

static inline void store(void *field, PfCombatStorage storage, double value)
{
    int32_t *whole = field;
    if (storage == PF_AS_COUNT || storage == PF_AS_FLAG)
        *whole = (int32_t)value;
    else if (storage == PF_AS_REAL)
        *(double *)field = value;
    else if (storage == PF_AS_POINTS)
        *whole = pf_whole_points(value);
    else if (storage == PF_AS_PERCENT)
        *(double *)field = value / 100;
    else
        *whole = (int32_t)floor(value * (storage == PF_AS_TIME ? PF_SECOND : PF_CELL) + 0.5);
}

void pf_store(void *field, PfCombatStorage storage, double value)
{
    store(field, storage, value);
}

void pf_links_add(PfCombatLinks *links, PfCombatLink link)
{
    link.trigger = link.parameter;
    g_array_append_val(links->all, link);
    link.trigger = link.fallback;
    if (link.fallback != PF_NO_PARAMETER)
        g_array_append_val(links->all, link);
}

static int by_trigger(const void *a, const void *b)
{
    return (int)((const PfCombatLink *)a)->trigger - (int)((const PfCombatLink *)b)->trigger;
}

void pf_links_index(PfCombatLinks *links)
{
    g_array_sort(links->all, by_trigger);
    const PfCombatLink *all = (const PfCombatLink *)links->all->data;
    links->n_triggers = all[links->all->len - 1].trigger + 1;
    links->starts = g_new0(uint32_t, links->n_triggers + 1);
    for (uint32_t i = 0; i < links->all->len; i++)
        links->starts[all[i].trigger + 1]++;
    for (uint32_t i = 0; i < links->n_triggers; i++)
        links->starts[i + 1] += links->starts[i];
}

void pf_links_clear(PfCombatLinks *links)
{
    g_array_unref(links->all);
    g_free(links->starts);
}

PfCombatTouched pf_links_apply(const PfCombatLinks *links, const PfBinding *binding,
                               PfCombatTables *tables)
{
    const PfCombatLink *all = (const PfCombatLink *)links->all->data;
    PfCombatTouched touched = PF_TOUCHED_WAVES;
    for (size_t i = 0; i < binding->n_changed; i++) {
        const uint32_t changed = binding->changed[i];
        if (changed >= links->n_triggers)
            continue;
        const PfCombatLink *end = all + links->starts[changed + 1];
        for (const PfCombatLink *link = all + links->starts[changed]; link < end; link++) {
            const double value = binding->values[link->parameter];
            store((char *)tables + link->offset, link->storage,
                  isnan(value) ? binding->values[link->fallback] : value);
            if (link->offset - offsetof(PfCombatTables, waves) >= sizeof tables->waves)
                touched |= link->offset < offsetof(PfCombatTables, rules) ? PF_TOUCHED_UNITS
                                                                          : PF_TOUCHED_RULES;
        }
    }
    return MIN(touched, PF_TOUCHED_RULES);
}
