/* A scenario, with the tables that connect it to one job's axes and measures. */
#pragma once

#include "common/job/layout.h"
#include "common/model/scenario.h"

enum { PF_SCENE_NONE = UINT32_MAX };

/** Where the values of one of the job's columns go. */
typedef struct {
    uint32_t *parameters; /* Several for a scale; none if the scenario lacks the parameter. */
    size_t n_parameters;
    double *choices; /* What each of the column's texts stands for; NaN for none. */
} PfSceneColumn;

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

/** Whether a scale axis with this lower-case @pattern multiplies @parameter. */
bool pf_scale_matches(const char *pattern, const PfParameter *parameter);
