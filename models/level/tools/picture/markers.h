/* Entities as symbols: a shape for each role and a shade for each type, with their legend. */
#pragma once

#include "models/level/tools/picture/backdrop.h"

typedef struct {
    GArray *keys;      /* Of PfKey: the start, the types, then the terrain. Callers may add more. */
    GHashTable *types; /* From a type's name to its PfKey. */
    GPtrArray *labels;
} PfMarkers;

/** One legend serves all of @levels. */
PfMarkers *pf_markers_new(const PfLevel *const *levels, size_t count);
void pf_markers_free(PfMarkers *markers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMarkers, pf_markers_free)

/** Draws areas, patrol routes, symbols and the start. */
void pf_draw_entities(const PfLevelView *view, const PfMarkers *markers);

/**
 * Writes a label beside each entity, where there is room, clear of a disc around it. @names and
 * @radii have an item for each entity, or are NULL for its name and its symbol's size.
 */
void pf_draw_entity_names(const PfLevelView *view, const char *const *names, const double *radii);

/** Half the width of a symbol, in points. */
double pf_marker_radius(const PfLevelView *view);
