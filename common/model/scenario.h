/* A model that has described itself for one set of structural values. */
#pragma once

#include "common/model/description.h"
#include "common/model/model.h"

typedef struct {
    const PfModel *model;
    PfSetup *setup;
    const PfDescription *description;
    void *data;      /* The model's own. */
    double *values;  /* Each parameter's default, or what the assignments gave it. */
    size_t n_values; /* Doubles that a run writes. */
    size_t n_grids;
    uint32_t *places; /* For each measure, what pf_declare_measure returned. */
} PfScenario;

/** Describes @model. Assignments to paths that it does not declare are passed over. */
PfScenario *pf_scenario_new(const PfModel *model, const PfAssignment *assignments, size_t count,
                            PfInputs *inputs, GError **error);

void pf_scenario_free(PfScenario *scenario);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfScenario, pf_scenario_free)
