/* What each character of a text grid stands for. */
#pragma once

#include "models/level/sim/settings.h"

typedef struct {
    uint8_t flags;
    char *type; /* Of the object that stands there, or NULL. */
} PfGridLegendEntry;

/** Maps code points to PfGridLegendEntry. */
typedef GHashTable PfGridLegend;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfGridLegend, g_hash_table_unref)

/** The built-in legend that the ASCII characters marked in @used make plain. */
const char *pf_grid_legend_recognise(const bool used[128]);

/** Reads the legend of the @settings, or else the built-in one called @fallback. */
PfGridLegend *pf_grid_legend_read(const PfLevelSettings *settings, const char *fallback,
                                  PfInputs *inputs, GError **error);

static inline const PfGridLegendEntry *pf_grid_legend_find(const PfGridLegend *legend,
                                                           gunichar character)
{
    return g_hash_table_lookup((GHashTable *)legend, GUINT_TO_POINTER(character));
}
