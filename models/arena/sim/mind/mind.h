/*
 * A bot's mind. Each tick it is told what its player perceives, and answers with what the player
 * does. It has no other access to the match, so it cannot cheat.
 */
#pragma once

#include "models/arena/sim/world/fighter.h"
#include "models/arena/sim/world/waypoint_graph.h"
#include "models/level/sim/space/walk.h"

typedef struct {
    PfVector at, velocity;
} PfArenaContact;

typedef enum { PF_GLIMPSE_THERE, PF_GLIMPSE_GONE, PF_GLIMPSE_TAKEN } PfArenaGlimpseKind;

typedef struct {
    int pickup;
    PfArenaGlimpseKind kind;
} PfArenaGlimpse;

typedef struct {
    int tick;
    uint32_t sensed, seen; /* A bit for each enemy who is seen, heard or felt; and for the seen. */
    PfArenaContact contacts[PF_ARENA_MAX_PLAYERS]; /* By seat, of the sensed only. */
    int n_glimpses;
    PfArenaGlimpse glimpses[2];
    uint32_t dead;       /* A bit for each player whom the scoreboard shows as dead. */
    const int *restocks; /* For classic brains only: the tick at which each pick-up is back. */
} PfArenaPercept;

typedef struct {
    PfVector to, facing; /* Within one tick's running and turning. */
    bool takes_link;     /* Then @to is its exit. */
    int weapon;
    bool fires;
    float aim_error; /* The standard deviation of the shots' slope. */
} PfArenaIntent;

typedef struct {
    PfVector at, velocity;
    int noticed;   /* The tick from which the bot acts on this belief. */
    int in_sights; /* The tick from which it can shoot at this sighting. */
    int last_seen;
} PfArenaBelief;

typedef enum { PF_MOVING, PF_AIMING, PF_FIRING, PF_N_FACULTIES } PfArenaFaculty;

typedef struct {
    PfVector goal;
    int pickup;       /* The one at the goal, or -1. */
    bool is_detour;   /* The walk ends short of the goal. */
    bool is_finished; /* The state has nothing left to do. */
    int wait;         /* Ticks to stay at the goal. */
    PfWalk walk;
    const PfWay *way; /* The link that the walk ends at, or NULL. */
    int crossing;     /* Ticks that she has spent in it. */
    float side;       /* Of dodging: 1 or -1. */
    int next_dodge;   /* Ticks, like the next. */
    int next_review;
} PfArenaBotPlan;

typedef struct {
    const PfArenaSettings *settings;
    const PfArenaBotProfile *profile;
    const PfArenaWaypointGraph *graph;
    PfGround ground;
    const PfArenaFighter *self;
    PfRandom random;
    PfVector turn; /* The most in one tick. */
    int tick;

    PfArenaBelief beliefs[PF_ARENA_MAX_PLAYERS];
    float confidences[PF_ARENA_MAX_PLAYERS]; /* In each: 1 at a contact, and fading to 0. */
    const PfArenaBelief *foe;                /* The enemy who matters most, or NULL. */
    bool sees_foe;                           /* And has had time to react. */
    bool has_news;                           /* Something calls for a choice now. */
    int restocks[PF_ARENA_MAX_PICKUPS];      /* When it expects each pick-up to be there. */
    int last_contact;

    float threat;
    float known_health, known_armour;

    PfArenaBotState state;
    PfArenaBotState serving[PF_N_FACULTIES];
    float until_choice; /* Falls from about 1 to 0, faster under threat. */
    int n_choices, n_poor_choices;

    PfArenaBotPlan plan;
    bool has_taken_link; /* In this tick. */
    int weapon, next_weapon_review;
    float usual_worths[PF_ARENA_MAX_WEAPONS]; /* Of each weapon, while there is no foe. */
} PfArenaBotMind;

/** Readies @mind for a match. What it is given must outlast the match. */
void pf_bot_begin(PfArenaBotMind *mind, const PfArenaSettings *settings,
                  const PfArenaBotProfile *profile, const PfArenaWaypointGraph *graph,
                  PfPathSearch *search, const PfArenaFighter *self, PfRandom random);

/** Forgets enemies and calms down, but remembers the pick-ups. */
void pf_bot_die(PfArenaBotMind *mind);

/** One turn of the loop, for a living player. */
PfArenaIntent pf_bot_think(PfArenaBotMind *mind, const PfArenaPercept *percept);
