/*
 * What a replay of the arena reports. Each PfEvent that a trace receives is the start of a
 * PfArenaEvent. The actor is "player N"; x and y are metres from the level's top left corner.
 *
 *   kind     when                                target         amount          place
 *   spawn    a life begins                       the spawn      -               -
 *   move     each tick of 0.1 s while alive      the state      threat          -
 *   state    the state changes                   the new one    threat          -
 *   shot     a pellet or a projectile lands      the weapon     1 for a hit     where it began
 *   damage   the actor hurts someone             the victim     before armour   the victim
 *   death    the actor dies                      the killer     -               the shot's start
 *   take     of a pick-up                        the pick-up    time until back the pick-up
 *   end      last of all, for each player        the outcome    their frags     -
 *
 * For a shot, x and y are where it lands. Moves and shots have no sentence.
 */
#pragma once

#include "common/model/run.h"
#include "models/arena/sim/mind/mind.h"

typedef struct {
    PfEvent event;
    int player, team;                    /* From 0, and from 1. */
    const char *weapon;                  /* The one in hand. */
    double heading, health, armour;      /* Degrees, and shares of the full amounts. */
    const char *serving[PF_N_FACULTIES]; /* The state that each serves, if not the main one. */
    const PfArenaBotMind *mind;
    double place_x, place_y;
} PfArenaEvent;

extern const PfEventField pf_arena_event_fields[];

static inline const PfArenaEvent *pf_arena_event(const PfEvent *event)
{
    return (const PfArenaEvent *)event;
}
