/* A scenario, with the tables that connect it to one job's axes and measures. */
#pragma once

#include "common/job/layout.h"
#include "common/model/scenario.h"

enum { PF_NOT_IN_SCENARIO = UINT32_MAX };

/** Where the values of one of the job's columns go, if it sets them. */
typedef struct {
    int parameter;   /* -1 if the scenario lacks it. */
    double *choices; /* What each of the column's texts stands for; NaN for none. */
} PfScenarioColumn;

/** One parameter that a column adds to, or that a column or a scale multiplies. */
typedef struct {
    uint32_t axis, column, parameter;
    PfOperation operation;
    int inherited;     /* What it starts from if it is not set, or -1. */
    bool is_inherited; /* The same scale multiplies that one too. */
} PfScenarioChange;

typedef struct {
    uint32_t place;      /* Among the scenario's grids, or PF_NOT_IN_SCENARIO. */
    uint32_t size;       /* In the scenario. */
    uint32_t *positions; /* For each of its entries, the one in the result. */
    uint8_t *mask;       /* As in a record. */
} PfScenarioGrid;

typedef struct {
    PfScenario *scenario;

    PfScenarioColumn *columns; /* Axis by axis. */
    size_t n_columns;
    PfScenarioChange *changes; /* In the order of applying: sums before products. */
    size_t n_changes;
    uint32_t *swept; /* The parameters that any axis may change. */
    size_t n_swept;

    uint32_t
        *sources;     /* For each of the job's values, the scenario's own, or PF_NOT_IN_SCENARIO. */
    bool is_in_order; /* Each of those is its own index, so a run's values need no gathering. */
    bool *wanted;     /* For each of the scenario's values: whether it is a source. */
    PfScenarioGrid *grids;
    size_t n_grids;
} PfJobScenario;

/** Takes @scenario. Fails if it has labels or sizes that @layout has no room for. */
PfJobScenario *pf_job_scenario_new(PfScenario *scenario, const PfLayout *layout, GError **error);

void pf_job_scenario_free(PfJobScenario *cached);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfJobScenario, pf_job_scenario_free)
