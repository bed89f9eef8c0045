/* What a bot could use just now, and where it believes that it can be had. */
#include "models/arena/sim/mind/stages.h"

#define NEAR_SECONDS 6.0F /* A pick-up this far away is half as attractive. */
#define BORED_SECONDS 20.0F

float pf_bot_weapon_worth(const PfArenaBotMind *mind, int weapon, float distance)
{
    const PfArenaWeapon *gun = &mind->settings->weapons[weapon];
    const bool bursts = gun->kind == PF_WEAPON_SPLASH;
    if (distance > gun->range)
        return 0;
    float stray = distance * pf_slope_of(2 * mind->profile->abilities.aim_error + gun->spread / 2);
    if (gun->kind != PF_WEAPON_INSTANT)
        stray += mind->settings->body.speed * distance / gun->speed / 3;
    const float width = mind->settings->body.radius + (bursts ? gun->radius / 3 : 0);
    const float safety = bursts && distance < gun->radius ? 0.2F : 1;
    return gun->damage * (float)gun->pellets / gun->interval * safety * width /
           pf_greater(stray, width);
}

static float best_worth_in_hand(const PfArenaBotMind *mind)
{
    float best = 0;
    for (int weapon = 0; weapon < mind->settings->n_weapons; weapon++)
        if (pf_fighter_can_fire(mind->self, mind->settings, weapon))
            best = pf_greater(best, mind->usual_worths[weapon]);
    return best;
}

/** How far the emptiest weapon is below one pack. */
static float ammo_shortage(const PfArenaBotMind *mind)
{
    float shortage = 0;
    for (int weapon = 0; weapon < mind->settings->n_weapons; weapon++)
        if (pf_fighter_has_room(mind->self, mind->settings, weapon))
            shortage = pf_greater(shortage, 1 - (float)mind->self->ammo[weapon] /
                                                    (float)mind->settings->weapons[weapon].ammo);
    return shortage;
}

/** For weapons, this is the worth that a new one has to beat. */
static float lack_of(const PfArenaBotMind *mind, PfArenaSupply supply)
{
    switch (supply) {
    case PF_SUPPLY_HEALTH:
        return pf_lesser(1.5F * pf_bot_wounds(mind), 1);
    case PF_SUPPLY_ARMOUR:
        return 1 - mind->self->armour / mind->settings->body.max_armour;
    case PF_SUPPLY_AMMO:
        return ammo_shortage(mind);
    default:
        return best_worth_in_hand(mind);
    }
}

static float gain_from_weapon(const PfArenaBotMind *mind, int weapon, float in_hand)
{
    if (pf_fighter_can_fire(mind->self, mind->settings, weapon))
        return 0;
    const float worth = mind->usual_worths[weapon];
    return worth > in_hand ? 1.1F - in_hand / worth : 0.1F;
}

int pf_bot_best_pickup(const PfArenaBotMind *mind, PfArenaSupply supply, float *need)
{
    const PfArenaWaypointGraph *graph = mind->graph;
    const float *distances = pf_waypoint_graph_distances(mind->graph, mind->self->at);
    const float near = NEAR_SECONDS * mind->settings->body.speed, lack = lack_of(mind, supply);
    int best = -1;
    float most = 0;
    for (int k = graph->first_of_supply[supply]; k < graph->first_of_supply[supply + 1]; k++) {
        const int i = graph->by_supply[k];
        const bool is_there = (mind->restocks[i] <= mind->tick) & (distances[i] < PF_WAYPOINT_FAR);
        const float gain = supply == PF_SUPPLY_WEAPON
                               ? gain_from_weapon(mind, graph->arena->pickups[i].weapon, lack)
                               : lack;
        const float appeal = (float)is_there * gain * near / (near + distances[i]);
        best = appeal > most ? i : best;
        most = pf_greater(appeal, most);
    }
    *need = most;
    return best;
}

static void weigh_supplies(const PfArenaBotMind *mind, float needs[PF_BOT_DEAD])
{
    pf_bot_best_pickup(mind, PF_SUPPLY_HEALTH, &needs[PF_BOT_FIND_HEALTH]);
    pf_bot_best_pickup(mind, PF_SUPPLY_ARMOUR, &needs[PF_BOT_FIND_ARMOUR]);
    pf_bot_best_pickup(mind, PF_SUPPLY_AMMO, &needs[PF_BOT_FIND_AMMO]);
    pf_bot_best_pickup(mind, PF_SUPPLY_WEAPON, &needs[PF_BOT_FIND_WEAPON]);
    needs[PF_BOT_FIND_HEALTH] *= 0.5F + mind->profile->caution;
    needs[PF_BOT_FIND_ARMOUR] *= 0.5F + mind->profile->caution;
}

/** Boredom grows without an enemy; over-confidence comes of armour and little caution. */
static float restlessness(const PfArenaBotMind *mind)
{
    const float boredom = (float)(mind->tick - mind->last_contact) * PF_ARENA_TICK / BORED_SECONDS;
    const float swagger =
        (1 - mind->profile->caution) * mind->self->armour / mind->settings->body.max_armour;
    return pf_lesser(0.2F + boredom + swagger, 1);
}

void pf_bot_weigh_needs(const PfArenaBotMind *mind, float needs[PF_BOT_DEAD])
{
    const float zeal = 0.5F + mind->profile->aggression, fear = 0.5F + mind->profile->caution;
    const float belief = pf_bot_confidence(mind);
    const float seen = mind->sees_foe ? 1 : 0, unseen = 1 - seen;
    const float armed = pf_fighter_can_fire(mind->self, mind->settings, mind->weapon) ? 1 : 0;
    const float fresh = belief * belief * belief;
    weigh_supplies(mind, needs);
    needs[PF_BOT_LOOK_FOR_ENEMY] = unseen * zeal * (0.3F + 0.4F * belief);
    needs[PF_BOT_CHECK_PLACES] = unseen * 0.4F * (1 - belief / 2);
    needs[PF_BOT_FIRE_BLIND] = unseen * armed * 0.5F * fresh;
    needs[PF_BOT_ENGAGE] = armed * zeal * (seen + unseen * 0.3F * fresh);
    needs[PF_BOT_FLEE] = fear * (seen * 0.7F + unseen * 0.6F * belief);
    needs[PF_BOT_ROAM] = unseen * restlessness(mind);
}
