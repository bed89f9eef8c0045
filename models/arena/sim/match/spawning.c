/* Where players come to life. */
#include "models/arena/sim/match/phases.h"

#include "models/arena/sim/record/recorder.h"

#define ELBOW_ROOM 1.0F   /* Metres within which a spawn counts as occupied. */
#define SAFE_SECONDS 1.5F /* Of running, within which an enemy makes a spawn unsafe. */

static bool is_exposed(const PfArenaMatch *match, const PfArenaSeat *seat, PfVector spawn)
{
    for (uint32_t left = pf_seat_living_enemies(match, seat); left != 0; left &= left - 1)
        if (pf_wall_boxes_clear(match->graph->walls, spawn,
                                match->seats[__builtin_ctz(left)].body.at))
            return true;
    return false;
}

/** The highest wins. A number drawn from 0 to 1 is added, to choose among equals. */
static float merit(const PfArenaMatch *match, const PfArenaSeat *seat, PfVector spawn)
{
    const PfArenaSettings *settings = match->settings;
    float nearest = 1e4F;
    for (const PfArenaSeat *other = match->seats; other < match->seats + match->n_seats; other++) {
        if (pf_seat_is_alive(other) && pf_is_within(spawn, other->body.at, ELBOW_ROOM))
            return -1;
        if (pf_seat_opposes(seat, other))
            nearest = pf_lesser(nearest, pf_distance(spawn, other->body.at));
    }
    if (settings->spawning == PF_SPAWNING_RANDOM)
        return 1;
    if (settings->spawning == PF_SPAWNING_FARTHEST)
        return floorf(nearest);
    return nearest > SAFE_SECONDS * settings->body.speed && !is_exposed(match, seat, spawn) ? 1 : 0;
}

static int choose_spawn(const PfArenaMatch *match, PfArenaSeat *seat)
{
    float best = -INFINITY;
    int chosen = 0;
    for (int i = 0; i < match->arena->n_spawns; i++) {
        const PfArenaSpawnPoint *spawn = &match->arena->spawns[i];
        if (!pf_spawn_serves(spawn, match->settings, seat->profile->team))
            continue;
        const float score = merit(match, seat, spawn->at) + pf_arena_draw(&seat->random);
        if (score > best) {
            best = score;
            chosen = i;
        }
    }
    return chosen;
}

void pf_match_spawn(PfArenaMatch *match, PfArenaSeat *seat)
{
    const PfArenaSettings *settings = match->settings;
    seat->spawn = choose_spawn(match, seat);
    seat->born = match->tick;
    seat->noise = 0;
    seat->hit_by = 0;
    seat->taken = -1;
    seat->body = (PfArenaFighter){.at = match->arena->spawns[seat->spawn].at,
                                  .facing = pf_turn(360 * pf_random_unit(&seat->random)),
                                  .health = settings->body.health,
                                  .weapon = settings->start_weapon};
    pf_fighter_arm(&seat->body, settings, settings->start_weapon, 1);
    match->dead &= ~(1U << pf_seat_index(match, seat));
    pf_arena_record_spawn(match, seat);
}
