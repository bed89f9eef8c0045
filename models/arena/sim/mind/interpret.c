/* Turns percepts into beliefs, which fade. */
#include "models/arena/sim/mind/stages.h"

/** An enemy who is out of sight for no longer than this is no surprise on reappearing. */
enum { BLINK_TICKS = 4 };

static void take_contact(PfArenaBotMind *mind, const PfArenaContact *contact)
{
    PfArenaBelief *belief = &mind->beliefs[contact->enemy];
    const bool is_new = belief->confidence <= 0;
    const bool appears =
        contact->is_seen && (is_new || mind->tick - belief->last_seen > BLINK_TICKS);
    if (is_new || appears) {
        belief->in_sights =
            mind->tick + pf_bot_ticks_about(mind, mind->profile->abilities.reaction);
        if (is_new)
            belief->noticed = belief->in_sights;
    }
    if (contact->is_seen)
        belief->last_seen = mind->tick;
    belief->at = contact->at;
    belief->velocity = contact->velocity;
    belief->confidence = 1;
    belief->is_seen = contact->is_seen;
    mind->last_contact = mind->tick;
}

static void take_glimpse(PfArenaBotMind *mind, PfArenaGlimpse glimpse)
{
    int *restock = &mind->restocks[glimpse.pickup];
    const PfArenaPickup *pickup = &mind->graph->arena->pickups[glimpse.pickup];
    const int absence = pf_arena_ticks(pf_pickup_rule(pickup, mind->settings).respawn);
    if (glimpse.kind == PF_GLIMPSE_THERE)
        *restock = 0;
    else if (glimpse.kind == PF_GLIMPSE_TAKEN)
        *restock = mind->tick + absence;
    else if (*restock <= mind->tick)
        *restock = mind->tick + 1 + absence / 2; /* Someone took it, who knows when. */
}

static bool is_in_sights(const PfArenaBotMind *mind, const PfArenaBelief *belief)
{
    return belief->is_seen && mind->tick >= belief->in_sights;
}

/** One in sight comes first, and then the near, the certain and the present foe. */
static void pick_foe(PfArenaBotMind *mind)
{
    const PfArenaBelief *foe = NULL;
    float best = 0;
    for (int i = 0; i < mind->settings->n_players; i++) {
        const PfArenaBelief *belief = &mind->beliefs[i];
        if (belief->confidence <= 0 || mind->tick < belief->noticed)
            continue;
        const float weight = (is_in_sights(mind, belief) ? 1e6F : belief->confidence) *
                             (belief == mind->foe ? 2.0F : 1.0F) /
                             (1 + pf_distance_squared(mind->self->at, belief->at));
        if (weight > best) {
            best = weight;
            foe = belief;
        }
    }
    const bool sees_foe = foe != NULL && is_in_sights(mind, foe);
    mind->has_news = (foe == NULL) != (mind->foe == NULL) ||
                     (sees_foe && !mind->sees_foe && mind->state != PF_BOT_ENGAGE);
    mind->foe = foe;
    mind->sees_foe = sees_foe;
}

void pf_bot_interpret(PfArenaBotMind *mind, const PfArenaPercept *percept)
{
    mind->tick = percept->tick;
    const float fading = PF_ARENA_TICK / mind->profile->abilities.memory;
    for (int i = 0; i < mind->settings->n_players; i++) {
        PfArenaBelief *belief = &mind->beliefs[i];
        belief->confidence = percept->dead >> i & 1 ? 0 : belief->confidence - fading;
        belief->is_seen = false;
    }
    for (int i = 0; i < percept->n_contacts; i++)
        take_contact(mind, &percept->contacts[i]);
    for (int i = 0; i < percept->n_glimpses; i++)
        take_glimpse(mind, percept->glimpses[i]);
    for (int i = 0; percept->restocks != NULL && i < mind->graph->arena->n_pickups; i++)
        mind->restocks[i] = percept->restocks[i];
    pick_foe(mind);

    const int pickup = mind->plan.pickup;
    if (pickup >= 0 && mind->restocks[pickup] > mind->tick)
        mind->plan.is_finished = true;
}
