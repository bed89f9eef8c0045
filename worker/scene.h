/* A scenario, with the tables that connect it to one job's axes and measures. */
#pragma once

#include "common/job/layout.h"
#include "common/model/scenario.h"

enum { PF_SCENE_NONE = UINT32_MAX };

/** Where the values of one of the job's columns go, if it sets them. */
typedef struct {
    int parameter;   /* -1 if the scenario lacks it. */
    double *choices; /* What each of the column's texts stands for; NaN for none. */
} PfSceneColumn;

/** One parameter that a column adds to, or that a column or a scale multiplies. */
typedef struct {
    uint32_t axis, column, parameter;
    PfOperation operation;
    int inherited;     /* What it starts from if it is not set, or -1. */
    bool is_inherited; /* The same scale multiplies that one too. */
} PfSceneChange;

typedef struct {
    uint32_t place;      /* Among the scenario's grids, or PF_SCENE_NONE. */
    uint32_t size;       /* In the scenario. */
    uint32_t *positions; /* For each of its entries, the one in the result. */
    uint8_t *mask;       /* As in a record. */
} PfSceneGrid;

typedef struct {
    PfScenario *scenario;

    PfSceneColumn *columns; /* Axis by axis. */
    size_t n_columns;
    PfSceneChange *changes; /* In the order of applying: sums before products. */
    size_t n_changes;
    uint32_t *swept; /* The parameters that any axis may change. */
    size_t n_swept;

    uint32_t *sources; /* For each of the job's values, the scenario's own, or PF_SCENE_NONE. */
    PfSceneGrid *grids;
    size_t n_grids;
} PfScene;

/** Takes @scenario. Fails if it has labels or sizes that @layout has no room for. */
PfScene *pf_scene_new(PfScenario *scenario, const PfLayout *layout, GError **error);

void pf_scene_free(PfScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfScene, pf_scene_free)
