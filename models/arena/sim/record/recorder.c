#include "models/arena/sim/record/recorder.h"

#include "models/arena/sim/record/narration.h"

#include <string.h>

enum { GRID_TICK = (PF_GRID_UNIT + PF_ARENA_TICKS_PER_SECOND / 2) / PF_ARENA_TICKS_PER_SECOND };

static void add_to_grid(const PfArenaMatch *match, PfArenaGrid grid, PfVector at, int64_t amount)
{
    if (match->run->grids[grid] != NULL)
        match->run->grids[grid][pf_square_at(&match->recorder->measures->grid, at)] += amount;
}

static int threat_level(const PfArenaSeat *seat)
{
    return MIN((int)(seat->mind.threat * PF_N_THREAT_LEVELS), PF_N_THREAT_LEVELS - 1);
}

static PfArenaBotGroup group_of(const PfArenaBotMind *mind)
{
    static const PfArenaBotGroup GROUPS[PF_BOT_N_STATES] = {
        [PF_BOT_LOOK_FOR_ENEMY] = PF_BOT_GROUP_UNCERTAINTY,
        [PF_BOT_CHECK_PLACES] = PF_BOT_GROUP_UNCERTAINTY,
        [PF_BOT_FIRE_BLIND] = PF_BOT_GROUP_UNCERTAINTY,
        [PF_BOT_FIND_AMMO] = PF_BOT_GROUP_WEAPONS,
        [PF_BOT_FIND_WEAPON] = PF_BOT_GROUP_WEAPONS,
        [PF_BOT_FIND_HEALTH] = PF_BOT_GROUP_HEALTH,
        [PF_BOT_FIND_ARMOUR] = PF_BOT_GROUP_HEALTH,
        [PF_BOT_ENGAGE] = PF_BOT_GROUP_COMBAT,
        [PF_BOT_FLEE] = PF_BOT_GROUP_COMBAT,
        [PF_BOT_ROAM] = PF_BOT_GROUP_UNDESIRABLE,
        [PF_BOT_DEAD] = PF_BOT_GROUP_UNDESIRABLE,
    };
    const PfArenaBotGroup group = GROUPS[mind->state];
    return group == PF_BOT_GROUP_HEALTH && mind->sees_foe ? PF_BOT_GROUP_HEALTH_IN_COMBAT : group;
}

void pf_arena_record_begin(PfArenaMatch *match)
{
    PfArenaRecorder *recorder = match->recorder;
    memset(match->run->values, 0, recorder->measures->n_values * sizeof(double));
    memset(recorder->players, 0, (size_t)match->n_seats * sizeof recorder->players[0]);
    memset(recorder->presence, 0, sizeof recorder->presence);
    for (PfArenaMeasure i = 0; i < PF_AM_N_VALUED; i++)
        recorder->values[i] = match->run->values + recorder->measures->offsets[i];
}

static void count_living(PfArenaMatch *match, const PfArenaSeat *seat)
{
    double *const *values = match->recorder->values;
    const PfArenaBotMind *mind = &seat->mind;
    values[PF_AM_THREAT][seat->player] += mind->threat;
    values[PF_AM_MULTITASKING][seat->player] +=
        mind->serving[PF_MOVING] != mind->state || mind->serving[PF_AIMING] != mind->state;
    values[PF_AM_WEAPON_TIME][seat->body.weapon]++;
    values[PF_AM_THREAT_TIME][threat_level(seat)]++;
    match->recorder->presence[pf_waypoint_graph_spot(match->graph, seat->body.at)]++;
    add_to_grid(match, PF_AM_HEAT, seat->body.at, GRID_TICK);
    add_to_grid(match, PF_AM_THREAT_MAP, seat->body.at, (int64_t)(mind->threat * GRID_TICK));
    if (match->run->trace != NULL)
        pf_arena_narrate_move(match, seat);
}

void pf_arena_record_tick(PfArenaMatch *match)
{
    double *const *values = match->recorder->values;
    for (const PfArenaSeat *seat = match->seats; seat < match->seats + match->n_seats; seat++) {
        values[PF_AM_STATE_TIME][(int)seat->mind.state * match->n_seats + seat->player]++;
        values[PF_AM_GROUP_TIME][(int)group_of(&seat->mind) * match->n_seats + seat->player]++;
        if (pf_seat_is_alive(seat))
            count_living(match, seat);
    }
}

void pf_arena_record_spawn(PfArenaMatch *match, const PfArenaSeat *seat)
{
    match->recorder->values[PF_AM_SPAWN_LIVES][seat->spawn]++;
    if (match->tick == 0)
        match->recorder->players[seat->player].first_spawn = seat->spawn;
    if (match->run->trace != NULL)
        pf_arena_narrate_spawn(match, seat);
}

void pf_arena_record_change(PfArenaMatch *match, const PfArenaSeat *seat, PfArenaBotState before)
{
    PfArenaRecorder *recorder = match->recorder;
    recorder->values[PF_AM_TRANSITIONS][before * PF_BOT_N_STATES + seat->mind.state]++;
    if (before != PF_BOT_DEAD) {
        recorder->values[PF_AM_STATE_CHANGES][threat_level(seat)]++;
        recorder->players[seat->player].transitions[before][seat->mind.state]++;
    }
    if (match->run->trace != NULL)
        pf_arena_narrate_change(match, seat, before);
}

void pf_arena_record_shot(PfArenaMatch *match, const PfArenaSeat *seat)
{
    match->recorder->values[PF_AM_WEAPON_SHOTS][seat->body.weapon]++;
}

void pf_arena_record_landing(PfArenaMatch *match, const PfArenaMissile *missile, bool has_hit)
{
    PfArenaPlayerTally *tally = &match->recorder->players[match->seats[missile->seat].player];
    tally->landed++;
    tally->hits += has_hit;
    if (match->run->trace != NULL)
        pf_arena_narrate_landing(match, missile, has_hit);
}

void pf_arena_record_damage(PfArenaMatch *match, const PfArenaSeat *shooter,
                            const PfArenaSeat *victim, int weapon, float damage)
{
    if (shooter != victim) {
        match->recorder->values[PF_AM_DAMAGE][shooter->player] += damage;
        match->recorder->values[PF_AM_WEAPON_DAMAGE][weapon] += damage;
    }
    if (match->run->trace != NULL)
        pf_arena_narrate_damage(match, shooter, victim, weapon, damage);
}

void pf_arena_record_death(PfArenaMatch *match, const PfArenaSeat *victim,
                           const PfArenaSeat *killer, const PfArenaBlow *blow)
{
    double *const *values = match->recorder->values;
    values[PF_AM_DEATHS][victim->player]++;
    values[PF_AM_SPAWN_EDGE][victim->spawn]--;
    values[PF_AM_EARLY_DEATHS][victim->spawn] +=
        match->tick - victim->born < pf_arena_ticks(match->settings->early_death);
    values[PF_AM_TRANSITIONS][victim->mind.state * PF_BOT_N_STATES + PF_BOT_DEAD]++;
    add_to_grid(match, PF_AM_DEATH_MAP, victim->body.at, PF_GRID_UNIT);
    if (killer == victim) {
        values[PF_AM_SUICIDES][victim->player]++;
    } else {
        values[PF_AM_FRAGS][killer->player]++;
        values[PF_AM_WEAPON_KILLS][blow->weapon]++;
        values[PF_AM_SPAWN_EDGE][killer->spawn]++;
        add_to_grid(match, PF_AM_KILL_MAP, blow->from, PF_GRID_UNIT);
    }
    if (match->run->trace != NULL)
        pf_arena_narrate_death(match, victim, killer, blow);
}

void pf_arena_record_pickup(PfArenaMatch *match, const PfArenaSeat *seat, int pickup)
{
    match->recorder->values[PF_AM_TAKEN][pickup * match->n_seats + seat->player]++;
    if (match->run->trace != NULL)
        pf_arena_narrate_pickup(match, seat, pickup);
}
