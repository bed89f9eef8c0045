/* Draws the next state by priority, from those that threat allows. */
#include "models/arena/sim/mind/stages.h"

/** Leaves a bot with nothing worth doing some state to be in. */
#define LEAST_ODDS 1e-9F

static float priority_at(const PfArenaBotStateRule *rule, float threat)
{
    const float extreme = threat < 0.5F ? rule->calm : rule->alarmed;
    return rule->urgency * (1 + (extreme - 1) * fabsf(2 * threat - 1));
}

static bool is_time_to_choose(PfArenaBotMind *mind)
{
    const PfArenaSettings *settings = mind->settings;
    const float calm = 1 - mind->threat;
    const float interval = settings->choices.calm_interval * calm * calm +
                           settings->choices.alarmed_interval * (1 - calm * calm);
    mind->until_choice -= PF_ARENA_TICK / interval;
    return mind->until_choice <= 0 || mind->has_news || mind->plan.is_finished ||
           !pf_bot_state_is_possible(settings, mind->state, mind->threat);
}

static PfArenaBotState draw(PfArenaBotMind *mind, const float odds[PF_BOT_DEAD])
{
    float total = 0;
    for (PfArenaBotState state = 0; state < PF_BOT_DEAD; state++)
        total += odds[state];
    float left = total * pf_arena_draw(&mind->random);
    PfArenaBotState drawn = 0;
    for (PfArenaBotState state = 0; state < PF_BOT_DEAD && left >= 0; state++) {
        drawn = odds[state] > 0 ? state : drawn;
        left -= odds[state];
    }
    return drawn;
}

PfArenaBotState pf_bot_choose(PfArenaBotMind *mind)
{
    if (!is_time_to_choose(mind))
        return mind->state;
    const PfArenaSettings *settings = mind->settings;
    float priorities[PF_BOT_DEAD], odds[PF_BOT_DEAD] = {0}, best = 0;
    pf_bot_weigh_needs(mind, priorities);
    for (PfArenaBotState state = 0; state < PF_BOT_DEAD; state++) {
        if (!pf_bot_state_is_possible(settings, state, mind->threat) ||
            !pf_bot_state_can_follow(settings, mind->state, state))
            continue;
        priorities[state] *= priority_at(&settings->states[state], mind->threat);
        odds[state] = priorities[state] * priorities[state] + LEAST_ODDS;
        best = pf_greater(best, priorities[state]);
    }
    if (!mind->plan.is_finished)
        odds[mind->state] *= 1 + (settings->choices.persistence - 1) * (1 - mind->threat);

    const PfArenaBotState state = draw(mind, odds);
    mind->n_choices++;
    mind->n_poor_choices += priorities[state] < settings->choices.poor * best;
    mind->until_choice = 0.5F + pf_arena_draw(&mind->random);
    return state;
}
