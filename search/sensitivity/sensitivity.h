/* `playfarm sensitivity`: how much a step of each parameter moves a measure. */
#pragma once

#include "analysis/findings/estimate.h"
#include "search/search.h"

#include <stdio.h>

typedef struct {
    char **patterns;
    char *measure;
    double percent; /* The size of a step. */
} PfSensitivityRequest;

typedef struct {
    const char *path;
    double from, to;   /* NaN where an axis sets the parameter, and each cell has its own. */
    double percent;    /* Of the step as it was taken; NaN from zero. */
    char *steps[2];    /* As a case writes it, and the opposite step or NULL. */
    PfEstimate effect; /* On the measure's average over the job's cells. */
    PfEstimate opposite;
    bool is_clear;       /* It stands out from noise, among all that were tried. */
    bool is_curved;      /* The opposite step is far from having the opposite effect. */
    GPtrArray *partners; /* The paths of those whose step changes this effect. */
} PfSensitivityEffect;

typedef struct {
    PfSearch *search;
    const PfMeasure *measure;
    PfEstimate baseline;
    bool is_approximate;
    uint32_t runs;
    GArray *effects; /* Of PfSensitivityEffect, the largest first. */
} PfSensitivity;

PfSensitivity *pf_sensitivity_measure(PfSearch *search, const PfSensitivityRequest *request,
                                      GError **error);
void pf_sensitivity_free(PfSensitivity *sensitivity);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfSensitivity, pf_sensitivity_free)

static inline PfSensitivityEffect *pf_sensitivity_effect(const PfSensitivity *sensitivity,
                                                         size_t rank)
{
    return &g_array_index(sensitivity->effects, PfSensitivityEffect, rank);
}

void pf_sensitivity_print(FILE *out, const PfSensitivity *sensitivity);
void pf_sensitivity_print_json(FILE *out, const PfSensitivity *sensitivity);
bool pf_sensitivity_plot(const PfSensitivity *sensitivity, const char *path, GError **error);
