/*
 * A player is one of the matrix's styles, shifted by some amount in the log-odds of harm. Each
 * fight adds to the evidence for every style and shift. Much of the prior lies on no shift at all,
 * so a run of luck moves little, while a real difference is taken up nearly in full.
 */
#include "common/base/portable_math.h"
#include "models/combat/sim/encounter/network.h"

#include <math.h>

enum { NO_SHIFT = PF_ENCOUNTER_SKILL_STEPS / 2 };

static const double STEP = 0.2;
static const double SHIFT_SPREAD =
    1.5; /* The prior's standard deviation, among those who differ. */
static const double MATCH_CHANCE = 0.5; /* That a player is just like the style. */
static const double MEMORY = 0.98;      /* What is left of the evidence after one more fight. */
static const double SUREST = 6;         /* Log-odds; this caps what one freak fight can prove. */

static double shift_at(int step)
{
    return (step - NO_SHIFT) * STEP;
}

static double prior(int step)
{
    const double distance = shift_at(step) / SHIFT_SPREAD;
    const double density = pf_exp(-distance * distance / 2) / (SHIFT_SPREAD * sqrt(2 * PF_PI));
    return (1 - MATCH_CHANCE) * density * STEP + (step == NO_SHIFT ? MATCH_CHANCE : 0);
}

/** Counts each hero as one trial, and harm as a fractional number of losses. */
static void weigh_fight(float *evidence, double log_odds, double heroes, double harm)
{
    for (int step = 0; step < PF_ENCOUNTER_SKILL_STEPS; step++) {
        const double shifted = fmax(-SUREST, fmin(SUREST, log_odds + shift_at(step)));
        const double likelihood = harm * shifted - heroes * pf_log(1 + pf_exp(shifted));
        evidence[step] = (float)(MEMORY * evidence[step] + likelihood);
    }
}

/** Returns the logarithm of the style's likelihood, and gives the mean of its shift. */
static double weigh_style(const float *evidence, float *shift)
{
    float peak = evidence[0];
    for (int step = 1; step < PF_ENCOUNTER_SKILL_STEPS; step++)
        peak = fmaxf(peak, evidence[step]);
    double mass = 0, moment = 0;
    for (int step = 0; step < PF_ENCOUNTER_SKILL_STEPS; step++) {
        const double weight = prior(step) * pf_exp(evidence[step] - peak);
        mass += weight;
        moment += weight * shift_at(step);
    }
    *shift = (float)(moment / mass);
    return peak + pf_log(mass);
}

/** The style that the caller assumes is as likely beforehand as twice all the others. */
static void choose_style(PfEncounterPlayer *player, uint32_t n_styles, uint32_t assumed)
{
    double best = -INFINITY;
    for (uint32_t style = 0; style < n_styles; style++) {
        float shift;
        const double head_start = style == assumed ? pf_log(2.0 * n_styles - 1) : 0;
        const double score = weigh_style(player->evidence[style], &shift) + head_start;
        if (score > best) {
            best = score;
            player->style = style;
            player->shift = shift;
        }
    }
}

void pf_encounter_learn(const PfEncounterModel *model, PfEncounterPlayer *player,
                        const PfEncounterParty *party, const uint16_t *group, float difficulty)
{
    for (uint32_t style = 0; style < model->shape.n_styles; style++) {
        const PfEncounterParty plain = {party->heroes, NULL, party->settings, style};
        PfEncounterForecast forecast;
        float inputs[PF_MAX_INPUTS];
        pf_forecast_start(&forecast, model, &plain);
        pf_group_inputs(model, group, inputs);
        const bool says_nothing = inputs[model->at.group] == 0 || forecast.size == 0;
        if (says_nothing || isnan(difficulty))
            return;
        weigh_fight(player->evidence[style], pf_forecast_log_odds(&forecast, inputs), forecast.size,
                    fmaxf(0, fminf(forecast.size, difficulty)));
    }
    player->fights++;
    choose_style(player, model->shape.n_styles, party->style);
}
