/* The threat meter: it jumps with each change in health, and settles towards a resting level. */
#include "models/arena/sim/mind/stages.h"

static float resting_threat(const PfArenaBotMind *mind)
{
    const PfArenaSettings *settings = mind->settings;
    const float presence = mind->sees_foe ? 1 : pf_bot_confidence(mind) / 2;
    return settings->threat.wounds * pf_bot_wounds(mind) + settings->threat.enemy * presence -
           settings->threat.armour * mind->self->armour / settings->body.max_armour;
}

void pf_bot_evaluate(PfArenaBotMind *mind)
{
    const PfArenaSettings *settings = mind->settings;
    const float nerves = 0.5F + mind->profile->caution;
    const float health = (mind->self->health - mind->known_health) / settings->body.health;
    const float armour = (mind->self->armour - mind->known_armour) / settings->body.max_armour;
    mind->known_health = mind->self->health;
    mind->known_armour = mind->self->armour;

    float threat = mind->threat;
    threat += (nerves * resting_threat(mind) - threat) * PF_ARENA_TICK / settings->threat.settling;
    threat += nerves * settings->threat.shock * pf_greater(-health, 0);
    threat -= settings->threat.relief * (pf_greater(health, 0) + pf_greater(armour, 0));
    /* Cutting off the last trace keeps the arithmetic clear of slow subnormal numbers. */
    mind->threat = threat < 1e-6F ? 0 : pf_lesser(threat, 1);
}
