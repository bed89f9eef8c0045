/* The model's measures: what they are called, and where a run writes them. */
#pragma once

#include "models/explore/sim/world/world.h"
#include "models/level/sim/grid.h"

typedef enum { PF_FINISHED, PF_DIED, PF_TIMED_OUT, PF_STUCK, PF_N_ENDINGS } PfExploreEnding;

/** The first four are in the order of PfExploreEnding. */
typedef enum {
    PF_IS_FINISHED,
    PF_IS_DEAD,
    PF_IS_TIMED_OUT,
    PF_IS_STUCK,
    PF_TIME,
    PF_FINISH_TIME,
    PF_DISTANCE,
    PF_STILL,
    PF_VISITS,
    PF_DANGER_VISITS,
    PF_LEG,
    PF_HEALTH,
    PF_LOWEST_HEALTH,
    PF_DAMAGE,
    PF_HAZARD_DAMAGE,
    PF_HEALING,
    PF_HEALING_WASTED,
    PF_COVERAGE,
    PF_AREA,
    PF_SEEN_SHARE,
    PF_BACKTRACKING,
    PF_REENTRIES,
    PF_N_SCALARS,
} PfExploreScalarMeasure;

typedef enum {
    PF_ENTITY_SEEN,
    PF_ENTITY_VISITED,
    PF_ENTITY_FIRST_SEEN,
    PF_ENTITY_FIRST_VISIT,
    PF_ENTITY_DAMAGE,
    PF_ENTITY_HEALING,
    PF_ENTITY_HEALING_WASTED,
    PF_ENTITY_KILLS,
    PF_ENTITY_STUCK,
    PF_N_ENTITY_MEASURES,
} PfExploreEntityMeasure;

/** Why an entity went unvisited. */
typedef enum {
    PF_MISSED_UNREACHABLE,
    PF_MISSED_LOCKED,
    PF_MISSED_UNSEEN,
    PF_MISSED_NOTHING_NEARBY,
    PF_MISSED_DETERRED,
    PF_MISSED_FORGOTTEN,
    PF_MISSED_PASSED_OVER,
    PF_N_CAUSES,
} PfExploreCause;

typedef enum {
    PF_HEAT,
    PF_PASSED_MAP,
    PF_SEEN_MAP,
    PF_DAMAGE_MAP,
    PF_DEATH_MAP,
    PF_N_GRIDS
} PfExploreGrid;

typedef enum { PF_LEFT, PF_GAINED, PF_SPENT, PF_N_RESOURCE_MEASURES } PfExploreResourceMeasure;

typedef struct {
    /* Offsets into a run's values. The measures of one kind follow each other. */
    uint32_t scalars, drawn, resources, entities, missed, sectors, n_values;

    PfSquares grid;
    uint32_t n_slices;
    int32_t slice_ticks;
    bool splits_endings;
    uint32_t (*patch_of_square)[PF_N_LATTICES]; /* On the mental map; 0 where there is no floor. */

    PfSquares blocks; /* By which coverage and back-tracking are counted. */
    uint32_t n_floor_blocks;
} PfExploreLayout;

bool pf_layout_declare(PfExploreLayout *layout, const PfExploreRules *rules, PfSetup *setup,
                       GError **error);
void pf_layout_prepare(PfExploreLayout *layout, const PfExploreWorld *world);
void pf_layout_clear(PfExploreLayout *layout);
