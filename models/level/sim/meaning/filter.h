/* A selector, checked against a map: which layers, paints and shapes it picks. */
#pragma once

#include "models/level/sim/formats/map.h"
#include "models/level/sim/settings.h"

typedef struct PfMapFilter PfMapFilter;

/** Refuses names that the map does not have, since they would quietly pick nothing. */
PfMapFilter *pf_map_filter_new(const PfMapSelector *selector, const PfMap *map, GError **error);

bool pf_map_filter_has_layer(const PfMapFilter *filter, const PfLayer *layer);
bool pf_map_filter_has_paint(const PfMapFilter *filter, const PfPaint *paint);
bool pf_map_filter_has_object(const PfMapFilter *filter, const PfMapObject *object);

/** Whether it takes all that is on its layers. */
bool pf_map_filter_is_by_layer(const PfMapFilter *filter);

/** Whether it means tiles' collision shapes, and not their tiles. */
bool pf_map_filter_wants_collision(const PfMapFilter *filter);

void pf_map_filter_free(PfMapFilter *filter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMapFilter, pf_map_filter_free)
