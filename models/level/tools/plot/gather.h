/* Fills a map's panels from a result. */
#pragma once

#include "client/playback.h"
#include "models/level/tools/cell_scenario.h"
#include "models/level/tools/picture/map_figure.h"
#include "models/level/tools/plot/slices.h"

/** One slice of a result, with its first cell rebuilt so that its level is known. */
typedef struct {
    const PfSlicing *slicing;
    const PfSlice *slice;
    GArray *cells;
    PfScenario *scenario;
    const PfLevel *level;
    double runs; /* In all its cells. */
} PfMapCells;

/** Refuses a slice whose cells are played on different maps. */
PfMapCells *pf_map_cells_new(const PfSlicing *slicing, const PfSlice *slice,
                             const PfCellScenarios *scenarios, GError **error);
void pf_map_cells_free(PfMapCells *map_cells);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfMapCells, pf_map_cells_free)

/** Fills the grid of @panel or, for a measure of entities, its by_entity. */
bool pf_gather_values(const PfMapCells *map_cells, const PfResultMeasure *measure,
                      PfMapPanel *panel, GError **error);

/** Takes the values of @other from those of @panel, wherever on the map they are. */
bool pf_subtract_panel(PfMapPanel *panel, const PfMapPanel *other, GError **error);

/** Plays again the @runs, such as "0-9" or "3,7", of the slice's one cell. */
bool pf_gather_trails(const PfMapCells *map_cells, PfPlayback *playback, const char *runs,
                      PfMapPanel *panel, GError **error);
