/* The bot for comparison: the first rule that holds decides, and threat plays no part. */
#include "models/arena/sim/mind/stages.h"

#define BADLY_WOUNDED 0.6F
#define WORTH_FETCHING 0.3F

static bool should_fetch(const PfArenaBotMind *mind, PfArenaSupply supply)
{
    float need = 0;
    return pf_bot_best_pickup(mind, supply, &need) >= 0 && need > WORTH_FETCHING;
}

static PfArenaBotState first_rule(const PfArenaBotMind *mind)
{
    if (pf_bot_wounds(mind) > BADLY_WOUNDED && should_fetch(mind, PF_SUPPLY_HEALTH))
        return PF_BOT_FIND_HEALTH;
    if (mind->sees_foe && pf_fighter_can_fire(mind->self, mind->settings, mind->weapon))
        return PF_BOT_ENGAGE;
    if (should_fetch(mind, PF_SUPPLY_WEAPON))
        return PF_BOT_FIND_WEAPON;
    return should_fetch(mind, PF_SUPPLY_AMMO) ? PF_BOT_FIND_AMMO : PF_BOT_LOOK_FOR_ENEMY;
}

PfArenaBotState pf_bot_choose_classic(PfArenaBotMind *mind)
{
    mind->until_choice -= 2 * PF_ARENA_TICK;
    if (mind->until_choice > 0 && !mind->has_news && !mind->plan.is_finished)
        return mind->state;
    mind->until_choice = 1;
    mind->n_choices++;
    const PfArenaBotState state = first_rule(mind);
    if (state == PF_BOT_LOOK_FOR_ENEMY && mind->foe != NULL)
        mind->plan.is_finished = true; /* The quarry has moved. */
    return state;
}
