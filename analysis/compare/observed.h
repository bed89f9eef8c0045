/* Simulated against observed: how well a measure matches a batch's `observed.` column. */
#pragma once

#include "analysis/matrix/view.h"

enum { PF_CALIBRATION_BANDS = 10 };

/** Cases of a like simulated value. In a calibrated model, the two means agree. */
typedef struct {
    size_t n_cases;
    double simulated, observed;
    double observed_ci95;
} PfCalibrationBand;

typedef struct {
    const PfResultMeasure *measure;
    const PfResultColumn *column;
    size_t n_cases; /* Those that have both values. */
    double *simulated, *observed;

    double rmse, mean_absolute_error;
    double bias, bias_ci95; /* Simulated minus observed. */
    double spearman;        /* NaN if either side is constant. */
    PfCalibrationBand bands[PF_CALIBRATION_BANDS];
    size_t n_bands;
} PfAgreement;

/** The descriptor that holds the observations of @measure, or NULL. */
const PfResultColumn *pf_observed_column(const PfResult *result, const PfResultMeasure *measure);

/** Compares the selected cases, each averaged over the other axes. @measure has observations. */
PfAgreement *pf_agreement_compute(const PfResultView *view, const PfResultMeasure *measure,
                                  GError **error);

void pf_agreement_free(PfAgreement *agreement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfAgreement, pf_agreement_free)

/** Says which other axes each case was averaged over; "" if none. */
char *pf_agreement_remark(const PfAgreement *agreement, const PfResultView *view);
