/*
 * One deathmatch. Within a tick everyone perceives, then everyone decides, then all shots are
 * fired, and only then does anyone move or die. Seats are drawn by lot, and settle the ties that
 * remain.
 */
#pragma once

#include "common/model/run.h"
#include "models/arena/sim/mind/mind.h"

typedef struct PfArenaRecorder PfArenaRecorder;

/** The damage that one enemy has dealt to a player in this tick. */
typedef struct {
    float damage;
    int weapon;
    PfVector from;
} PfArenaBlow;

typedef struct {
    int player; /* Whose seat it is. */
    const PfArenaBotProfile *profile;
    uint32_t enemies; /* A bit for each seat of another team. */
    PfArenaFighter body;
    PfArenaBotMind mind;
    PfArenaIntent intent;
    PfRandom random; /* For its senses and its shots. */

    int spawn, born; /* Where and at which tick this life began. */
    int returns;     /* The tick of the next spawning. */
    float noise;     /* How far its last tick was heard. */
    int taken;       /* The pick-up of its last tick, or -1. */
    uint32_t hit_by; /* A bit for each seat with a blow. */
    PfArenaBlow blows[PF_ARENA_MAX_PLAYERS];
} PfArenaSeat;

typedef struct {
    PfVector from, direction;
    float flown, reach; /* Metres; it meets a wall, or is spent, at its reach. */
    int seat, weapon;
} PfArenaMissile;

/** Where everyone stands until they move, and who sees whom. All is by seat. */
typedef struct {
    float x[PF_ARENA_MAX_PLAYERS], y[PF_ARENA_MAX_PLAYERS], noise[PF_ARENA_MAX_PLAYERS];
    PfPlacedPoint points[PF_ARENA_MAX_PLAYERS];
    uint32_t in_dark;
    /* For each seat, a bit for each enemy. */
    uint32_t seen[PF_ARENA_MAX_PLAYERS], in_earshot[PF_ARENA_MAX_PLAYERS];
} PfArenaPositions;

typedef struct {
    const PfArenaSettings *settings;
    const PfArenaRules *rules;
    const PfArenaLevel *arena;
    const PfArenaWaypointGraph *graph;
    PfPathSearch *search;
    PfArenaRecorder *recorder;
    PfRun *run;

    int tick, n_seats;
    float view_cosine;
    uint32_t dead; /* A bit for each seat. */
    PfArenaSeat seats[PF_ARENA_MAX_PLAYERS];
    PfArenaPositions positions;
    int scores[PF_ARENA_MAX_PLAYERS + 1]; /* By team. */
    int top_score;
    int restocks[PF_ARENA_MAX_PICKUPS]; /* The tick at which each pick-up is back. */
    int n_missiles;
    PfArenaMissile missiles[PF_ARENA_MAX_PLAYERS * PF_ARENA_MAX_WEAPONS * PF_ARENA_MAX_IN_FLIGHT];
} PfArenaMatch;

/** The members above `run` are set already. */
void pf_match_begin(PfArenaMatch *match, PfRun *run);

/** Plays one tick. Returns false once the match is over. */
bool pf_match_step(PfArenaMatch *match);

static inline int pf_seat_index(const PfArenaMatch *match, const PfArenaSeat *seat)
{
    return (int)(seat - match->seats);
}

static inline bool pf_seat_is_alive(const PfArenaSeat *seat)
{
    return seat->body.health > 0;
}

static inline uint32_t pf_seat_living_enemies(const PfArenaMatch *match, const PfArenaSeat *seat)
{
    return seat->enemies & ~match->dead;
}

static inline bool pf_seat_opposes(const PfArenaSeat *seat, const PfArenaSeat *other)
{
    return seat->profile->team != other->profile->team && pf_seat_is_alive(other);
}
