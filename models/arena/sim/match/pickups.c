/* Taking pick-ups. One that would be of no use is left lying. */
#include "models/arena/sim/match/phases.h"

#include "models/arena/sim/record/recorder.h"

void pf_fighter_arm(PfArenaFighter *fighter, const PfArenaSettings *settings, int weapon,
                    float packs)
{
    const PfArenaWeapon *gun = &settings->weapons[weapon];
    const float shots = (float)fighter->ammo[weapon] + ceilf(packs * (float)gun->ammo);
    fighter->weapons |= 1U << weapon;
    fighter->ammo[weapon] = (int)pf_lesser(shots, (float)gun->max_ammo);
}

static bool top_up(float *value, float amount, float most)
{
    const bool has_room = *value < most;
    *value = pf_lesser(*value + amount, most);
    return has_room;
}

/** Returns false, having changed nothing, if it is of no use. */
static bool give(PfArenaFighter *body, const PfArenaSettings *settings, const PfArenaPickup *pickup)
{
    const float amount = pf_pickup_rule(pickup, settings).amount;
    if (pickup->supply == PF_SUPPLY_HEALTH)
        return top_up(&body->health, amount, settings->body.health);
    if (pickup->supply == PF_SUPPLY_ARMOUR)
        return top_up(&body->armour, amount, settings->body.max_armour);
    bool is_of_use = false;
    for (int weapon = 0; weapon < settings->n_weapons; weapon++) {
        const bool is_offered = pickup->supply == PF_SUPPLY_WEAPON && weapon == pickup->weapon;
        if ((is_offered && !pf_fighter_carries(body, weapon)) ||
            ((is_offered || pickup->supply == PF_SUPPLY_AMMO) &&
             pf_fighter_has_room(body, settings, weapon))) {
            pf_fighter_arm(body, settings, weapon, amount);
            is_of_use = true;
        }
    }
    return is_of_use;
}

void pf_match_collect(PfArenaMatch *match, PfArenaSeat *seat)
{
    if (!match->graph->is_near_pickup[pf_waypoint_graph_tile(match->graph, seat->body.at)])
        return;
    for (int i = 0; i < match->arena->n_pickups; i++) {
        const PfArenaPickup *pickup = &match->arena->pickups[i];
        if (match->restocks[i] > match->tick ||
            !pf_is_within(seat->body.at, pickup->at, PF_PICKUP_REACH) ||
            !pf_line_is_clear(match->arena->terrain.solid, seat->body.at, pickup->at) ||
            !give(&seat->body, match->settings, pickup))
            continue;
        match->restocks[i] =
            match->tick + pf_arena_ticks(pf_pickup_rule(pickup, match->settings).respawn);
        seat->taken = i;
        pf_arena_record_pickup(match, seat, i);
        return;
    }
}
