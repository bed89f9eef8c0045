#include "models/combat/sim/encounter/network.h"

#include "common/base/portable_math.h"

#include <math.h>
#include <string.h>

/** Inputs are scaled to this width, about zero; counts, which are mostly zero, start from it. */
static const float SPREAD = 4, COUNT_SPREAD = 2;

/** How far past the matrix an input may lie, as a share of the matrix's range. */
static const float MARGIN = 0.03F;

static float magnitude(float amount)
{
    return (float)pf_log(1 + (amount > 0 ? amount : 0));
}

static uint32_t style_of(const PfEncounterParty *party)
{
    return party->player != NULL && party->player->fights > 0 ? party->player->style : party->style;
}

void pf_party_inputs(const PfEncounterModel *model, const PfEncounterParty *party, float *inputs)
{
    float size = 0, hp = 0, attack = 0, strength = 0;
    float *own = inputs + PF_PARTY_TOTALS;
    for (uint32_t i = 0; i < model->shape.n_heroes; i++, own += PF_HERO_INPUTS) {
        const PfEncounterHero hero = party->heroes[i];
        const bool fights = hero.hp > 0;
        own[0] = fights;
        own[1] = fights ? magnitude(hero.hp) : NAN;
        own[2] = fights ? magnitude(hero.attack) : NAN;
        if (!fights)
            continue;
        size++;
        hp += hero.hp;
        attack += hero.attack;
        strength += hero.hp * hero.attack;
    }
    const float totals[PF_PARTY_TOTALS] = {size, magnitude(hp), magnitude(attack),
                                           magnitude(strength)};
    memcpy(inputs, totals, sizeof totals);
    memcpy(inputs + model->at.settings, party->settings != NULL ? party->settings : model->settings,
           model->shape.n_settings * sizeof(float));
    const uint32_t style = style_of(party) < model->shape.n_styles ? style_of(party) : 0;
    for (uint32_t i = 0; i < model->shape.n_styles; i++)
        inputs[model->at.styles + i] = i == style ? 1.0F : 0.0F;
}

void pf_group_inputs(const PfEncounterModel *model, const uint16_t *group, float *inputs)
{
    float size = 0, rating = 0, hp = 0, attack = 0;
    for (uint32_t type = 0; type < model->shape.n_types; type++) {
        const PfEncounterMonster *monster = &model->monsters[type];
        const float count = group[type];
        inputs[model->at.counts + type] = sqrtf(count);
        size += count;
        rating += count * monster->rating;
        hp += count * monster->hp;
        attack += count * monster->attack;
    }
    const float totals[PF_GROUP_TOTALS] = {magnitude(size), magnitude(rating), magnitude(hp),
                                           magnitude(attack)};
    memcpy(inputs + model->at.group, totals, sizeof totals);
}

bool pf_inputs_are_covered(const PfEncounterModel *model, const float *inputs, uint32_t from,
                           uint32_t to)
{
    for (uint32_t i = from; i < to; i++) {
        const PfEncounterCover cover = model->covers[i];
        const float margin = cover.high > cover.low ? MARGIN * (cover.high - cover.low) : 0;
        if (inputs[i] < cover.low - margin || inputs[i] > cover.high + margin)
            return false;
    }
    return true;
}

static float scaled(PfEncounterCover cover, float input, bool is_count)
{
    if (!(cover.high > cover.low) || !isfinite(input))
        return 0;
    if (is_count)
        return COUNT_SPREAD * input / cover.high;
    return SPREAD * ((input - cover.low) / (cover.high - cover.low) - 0.5F);
}

void pf_network_feed(const PfEncounterModel *model, float *inputs, uint32_t from, uint32_t to,
                     float *sums)
{
    for (uint32_t i = from; i < to; i++) {
        inputs[i] = scaled(model->covers[i], inputs[i], i >= model->at.counts);
        if (inputs[i] != 0)
            pf_add_scaled(sums, model->first[i], inputs[i], PF_FIRST_LAYER);
    }
}

float pf_network_finish(const PfEncounterLayers *layers, const float *first, float *second)
{
    float sums[PF_SECOND_LAYER];
    memcpy(sums, layers->second_bias, sizeof sums);
    for (int i = 0; i < PF_FIRST_LAYER; i++)
        if (first[i] > 0)
            pf_add_scaled(sums, layers->second[i], first[i], PF_SECOND_LAYER);
    float log_odds = layers->last_bias;
    for (int i = 0; i < PF_SECOND_LAYER; i++)
        log_odds += layers->last[i] * (sums[i] > 0 ? sums[i] : 0);
    memcpy(second, sums, sizeof sums);
    return log_odds;
}

double pf_logistic(double log_odds)
{
    return 1 / (1 + pf_exp(-log_odds));
}
