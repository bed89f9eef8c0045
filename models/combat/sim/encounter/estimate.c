#include "models/combat/sim/encounter/network.h"

#include <string.h>

void pf_forecast_start(PfEncounterForecast *forecast, const PfEncounterModel *model,
                       const PfEncounterParty *party)
{
    float inputs[PF_MAX_INPUTS];
    pf_party_inputs(model, party, inputs);
    *forecast = (PfEncounterForecast){.model = model,
                                      .size = inputs[PF_INPUT_PARTY_SIZE],
                                      .shift = party->player != NULL ? party->player->shift : 0};
    for (uint32_t i = 0; i < model->shape.n_heroes; i++)
        if (party->heroes[i].hp > 0)
            forecast->strength += party->heroes[i].hp * party->heroes[i].attack;
    memcpy(forecast->sums, model->layers->first_bias, sizeof forecast->sums);
    pf_network_feed(model, inputs, 0, model->at.group, forecast->sums);
}

float pf_forecast_log_odds(const PfEncounterForecast *forecast, float *inputs)
{
    const PfEncounterModel *model = forecast->model;
    float first[PF_FIRST_LAYER], second[PF_SECOND_LAYER];
    memcpy(first, forecast->sums, sizeof first);
    pf_network_feed(model, inputs, model->at.group, model->at.end, first);
    return pf_network_finish(model->layers, first, second);
}

const PfEncounterPin *pf_forecast_pin(const PfEncounterForecast *forecast, const uint16_t *group)
{
    const PfEncounterModel *model = forecast->model;
    const size_t width = model->shape.n_types;
    for (size_t i = model->shape.n_pins; i-- > 0;) {
        const PfEncounterPin *pin = &model->pins[i];
        if (forecast->strength >= pin->min_strength && forecast->strength <= pin->max_strength &&
            memcmp(group, model->pinned_groups + i * width, width * sizeof *group) == 0)
            return pin;
    }
    return NULL;
}

float pf_forecast_difficulty(const PfEncounterForecast *forecast, const uint16_t *group,
                             float *inputs)
{
    const PfEncounterPin *pin = pf_forecast_pin(forecast, group);
    if (pin != NULL)
        return pin->difficulty;
    const bool is_empty = inputs[forecast->model->at.group] == 0;
    if (is_empty)
        return 0;
    const float log_odds = pf_forecast_log_odds(forecast, inputs) + forecast->shift;
    return forecast->size * (float)pf_logistic(log_odds);
}

float pf_encounter_estimate(const PfEncounterModel *model, const PfEncounterParty *party,
                            const uint16_t *group)
{
    PfEncounterForecast forecast;
    float inputs[PF_MAX_INPUTS];
    pf_forecast_start(&forecast, model, party);
    pf_group_inputs(model, group, inputs);
    return pf_forecast_difficulty(&forecast, group, inputs);
}

unsigned pf_encounter_outside(const PfEncounterModel *model, const PfEncounterParty *party,
                              const uint16_t *group)
{
    float inputs[PF_MAX_INPUTS];
    pf_party_inputs(model, party, inputs);
    pf_group_inputs(model, group, inputs);
    unsigned flags = 0;
    if (!pf_inputs_are_covered(model, inputs, 0, model->at.settings))
        flags |= PF_ENCOUNTER_OUTSIDE_PARTY;
    if (!pf_inputs_are_covered(model, inputs, model->at.settings, model->at.styles))
        flags |= PF_ENCOUNTER_OUTSIDE_SETTINGS;
    if (!pf_inputs_are_covered(model, inputs, model->at.group, model->at.end))
        flags |= PF_ENCOUNTER_OUTSIDE_GROUP;
    return flags;
}

float pf_encounter_ratio(const PfEncounterModel *model, const uint16_t *group)
{
    float sum = 0, total = 0;
    for (uint32_t type = 0; type < model->shape.n_types; type++) {
        const PfEncounterMonster *monster = &model->monsters[type];
        const float weight = (float)group[type] * (monster->rating > 0 ? monster->rating : 1);
        sum += weight * monster->ratio;
        total += weight;
    }
    return total > 0 ? sum / total : 1;
}
