/*
 * The estimator: a network with two hidden layers, from a fight's inputs to the log-odds of the
 * share of the party that is lost. Every sum runs in a fixed order, so results repeat anywhere.
 */
#pragma once

#include "models/combat/sim/encounter/model.h"

/** The input that counts the party. */
enum { PF_INPUT_PARTY_SIZE = 0 };

/* These write their own part of @inputs, by model->at. What is absent is NaN. */
void pf_party_inputs(const PfEncounterModel *model, const PfEncounterParty *party, float *inputs);
void pf_group_inputs(const PfEncounterModel *model, const uint16_t *group, float *inputs);

/** Whether the matrix held the like of the inputs @from..@to. */
bool pf_inputs_are_covered(const PfEncounterModel *model, const float *inputs, uint32_t from,
                           uint32_t to);

/** Scales the inputs @from..@to in place, and adds what they give to the first layer's @sums. */
void pf_network_feed(const PfEncounterModel *model, float *inputs, uint32_t from, uint32_t to,
                     float *sums);

/** From the first layer's sums to the log-odds. Leaves the second layer's in @second. */
float pf_network_finish(const PfEncounterLayers *layers, const float *first, float *second);

double pf_logistic(double log_odds);

/** The part of an estimate that only the party decides, for asking about many groups. */
typedef struct {
    const PfEncounterModel *model;
    float sums[PF_FIRST_LAYER];
    float size, strength;
    float shift;
} PfEncounterForecast;

void pf_forecast_start(PfEncounterForecast *forecast, const PfEncounterModel *model,
                       const PfEncounterParty *party);

/** Without the player's shift or any pin. @inputs has the group's part, and is spoilt. */
float pf_forecast_log_odds(const PfEncounterForecast *forecast, float *inputs);

/** The last pin that fits, or NULL. */
const PfEncounterPin *pf_forecast_pin(const PfEncounterForecast *forecast, const uint16_t *group);

/** The whole estimate, with @inputs as above. */
float pf_forecast_difficulty(const PfEncounterForecast *forecast, const uint16_t *group,
                             float *inputs);

static inline void pf_add_scaled(float *restrict sums, const float *restrict row, float factor,
                                 int count)
{
#pragma GCC unroll 8
    for (int i = 0; i < count; i += 4) {
        sums[i] += factor * row[i];
        sums[i + 1] += factor * row[i + 1];
        sums[i + 2] += factor * row[i + 2];
        sums[i + 3] += factor * row[i + 3];
    }
}
