/* Turns percepts into beliefs, which fade. */
#include "models/arena/sim/mind/stages.h"

#include "models/level/sim/space/lanes.h"

/** An enemy who is out of sight for no longer than this is no surprise on reappearing. */
enum { BLINK_TICKS = 4 };

/** Returns a bit for each enemy in whom some belief is left. */
static uint32_t fade(PfArenaBotMind *mind, uint32_t dead)
{
    const float fading = PF_ARENA_TICK / mind->profile->abilities.memory;
    uint32_t believed = 0;
    for (int i = 0, count = mind->settings->n_players; i < count; i += PF_LANES) {
        const PfFloats left = pf_floats_where(pf_bits_to_lanes(~dead >> i),
                                              pf_floats_at(&mind->confidences[i]) - fading);
        pf_floats_put(&mind->confidences[i], left);
        believed |= pf_lanes_to_bits(left > 0) << i;
    }
    return believed;
}

/** Returns a bit for each enemy who is in sight, and to whom the bot has had time to react. */
static uint32_t take_contacts(PfArenaBotMind *mind, const PfArenaPercept *percept,
                              uint32_t believed)
{
    const int tick = mind->tick;
    uint32_t in_sights = 0;
    for (uint32_t left = percept->sensed; left != 0; left &= left - 1) {
        const int i = __builtin_ctz(left);
        PfArenaBelief *belief = &mind->beliefs[i];
        const bool is_new = !(believed >> i & 1);
        const int last_seen = percept->seen >> i & 1 ? tick : belief->last_seen;
        if (is_new || last_seen - belief->last_seen > BLINK_TICKS) {
            belief->in_sights = tick + pf_bot_ticks_about(mind, mind->profile->abilities.reaction);
            belief->noticed = is_new ? belief->in_sights : belief->noticed;
        }
        belief->last_seen = last_seen;
        belief->at = percept->contacts[i].at;
        belief->velocity = percept->contacts[i].velocity;
        mind->confidences[i] = 1;
        mind->last_contact = tick;
        in_sights |= (uint32_t)(tick >= MAX(belief->in_sights, belief->noticed)) << i;
    }
    return in_sights & percept->seen;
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

static float weight_of(const PfArenaBotMind *mind, ptrdiff_t enemy)
{
    return mind->confidences[enemy] /
           (1 + pf_distance_squared(mind->self->at, mind->beliefs[enemy].at));
}

/** The near and the certain weigh most, and the present foe double. */
static const PfArenaBelief *weightiest(const PfArenaBotMind *mind, uint32_t enemies)
{
    const PfArenaBelief *foe = NULL;
    float best = 0;
    if (mind->foe != NULL && enemies >> (mind->foe - mind->beliefs) & 1 &&
        mind->tick >= mind->foe->noticed) {
        foe = mind->foe;
        best = 2 * weight_of(mind, foe - mind->beliefs);
        enemies -= 1U << (foe - mind->beliefs);
    }
    for (; enemies != 0; enemies &= enemies - 1) {
        const int i = __builtin_ctz(enemies);
        const float weight = weight_of(mind, i);
        if (weight > best && mind->tick >= mind->beliefs[i].noticed) {
            best = weight;
            foe = &mind->beliefs[i];
        }
    }
    return foe;
}

static void pick_foe(PfArenaBotMind *mind, uint32_t believed, uint32_t in_sights)
{
    const PfArenaBelief *foe = weightiest(mind, in_sights != 0 ? in_sights : believed);
    const bool sees_foe = in_sights != 0;
    mind->has_news = (foe == NULL) != (mind->foe == NULL) ||
                     (sees_foe && !mind->sees_foe && mind->state != PF_BOT_ENGAGE);
    mind->foe = foe;
    mind->sees_foe = sees_foe;
}

void pf_bot_interpret(PfArenaBotMind *mind, const PfArenaPercept *percept)
{
    mind->tick = percept->tick;
    const uint32_t believed = fade(mind, percept->dead);
    const uint32_t in_sights = take_contacts(mind, percept, believed);
    for (int i = 0; i < percept->n_glimpses; i++)
        take_glimpse(mind, percept->glimpses[i]);
    for (int i = 0; percept->restocks != NULL && i < mind->graph->arena->n_pickups; i++)
        mind->restocks[i] = percept->restocks[i];
    pick_foe(mind, believed | percept->sensed, in_sights);

    const int pickup = mind->plan.pickup;
    if (pickup >= 0 && mind->restocks[pickup] > mind->tick)
        mind->plan.is_finished = true;
}
