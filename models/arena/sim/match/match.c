#include "models/arena/sim/match/phases.h"

#include "models/arena/sim/record/recorder.h"

#include <string.h>

static PfRandom split_stream(PfRandom *random)
{
    const uint64_t low = pf_random_bits(random);
    return (PfRandom){{low, pf_random_bits(random) | 1}};
}

static void draw_seats(PfArenaMatch *match)
{
    for (int i = 0; i < match->n_seats; i++) {
        const uint32_t other = pf_random_below(&match->run->random, (uint32_t)i + 1);
        match->seats[i].player = match->seats[other].player;
        match->seats[other].player = i;
    }
}

static void find_enemies(PfArenaMatch *match, PfArenaSeat *seat)
{
    for (int i = 0; i < match->n_seats; i++)
        if (match->settings->players[match->seats[i].player].team != seat->profile->team)
            seat->enemies |= 1U << i;
}

void pf_match_begin(PfArenaMatch *match, PfRun *run)
{
    const PfArenaSettings *settings = match->settings;
    match->run = run;
    match->tick = match->top_score = match->n_missiles = 0;
    match->n_seats = settings->n_players;
    match->dead = (1U << match->n_seats) - 1;
    match->view_cosine = pf_turn(settings->body.view_angle / 2).x;
    memset(match->scores, 0, sizeof match->scores);
    memset(match->restocks, 0, sizeof match->restocks);
    memset(match->seats, 0, (size_t)match->n_seats * sizeof match->seats[0]);
    draw_seats(match);
    for (PfArenaSeat *seat = match->seats; seat < match->seats + match->n_seats; seat++) {
        seat->profile = &settings->players[seat->player];
        find_enemies(match, seat);
        seat->random = split_stream(&run->random);
        pf_bot_begin(&seat->mind, settings, seat->profile, match->graph, match->search, &seat->body,
                     split_stream(&run->random));
    }
    pf_arena_record_begin(match);
}

static void decide(PfArenaMatch *match, PfArenaSeat *seat)
{
    PfArenaPercept percept;
    pf_match_perceive(match, seat, &percept);
    const PfArenaBotState before = seat->mind.state;
    seat->intent = pf_bot_think(&seat->mind, &percept);
    if (seat->mind.state != before)
        pf_arena_record_change(match, seat, before);
}

static void move(const PfArenaMatch *match, PfArenaSeat *seat)
{
    PfArenaFighter *body = &seat->body;
    body->velocity = pf_scaled(pf_between(body->at, seat->intent.to),
                               seat->intent.takes_link ? 0 : PF_ARENA_TICKS_PER_SECOND);
    body->at = seat->intent.to;
    if (pf_dot(body->velocity, body->velocity) > 0)
        seat->noise = pf_greater(seat->noise, match->settings->body.footsteps);
}

#define FOR_EACH_LIVING(seat, match)                                                        \
    for (PfArenaSeat * (seat) = (match)->seats; (seat) < (match)->seats + (match)->n_seats; \
         (seat)++)                                                                          \
        if (pf_seat_is_alive(seat))

bool pf_match_step(PfArenaMatch *match)
{
    for (int i = 0; match->dead != 0 && i < match->n_seats; i++)
        if (match->dead >> i & 1 && match->tick >= match->seats[i].returns)
            pf_match_spawn(match, &match->seats[i]);
    pf_match_survey(match);
    FOR_EACH_LIVING(seat, match)
    decide(match, seat);
    pf_arena_record_tick(match);
    FOR_EACH_LIVING(seat, match)
    pf_match_use_weapon(match, seat);
    pf_match_fly_missiles(match);
    FOR_EACH_LIVING(seat, match)
    move(match, seat);
    FOR_EACH_LIVING(seat, match)
    pf_match_settle_blows(match, seat);
    FOR_EACH_LIVING(seat, match)
    pf_match_collect(match, seat);
    match->tick++;
    return match->top_score < match->settings->frag_limit &&
           match->tick < pf_arena_ticks(match->settings->time_limit);
}
