/*
 * What a replay of the explore model reports. Each PfEvent that a trace receives is the start of a
 * PfExploreEvent. Positions are metres from the level's top left corner, x east and y south. The
 * actor is "player", and x and y are where she is; `target` names an entity, or is NULL.
 *
 *   kind       when                                  amount             place
 *   start      first of all                          -                  -
 *   motive     once each; `target` is its name       its value          -
 *   view       at the start, and in or out of dark   sight range        x: the angle of view
 *   move       each tick of 0.1 s, and at the end    heading            -
 *   look       she stops to look around              seconds            -
 *   know       an entity is known from the start     -                  the entity
 *   see        it comes into view, and into memory   sightings so far   the entity
 *   lose       it goes out of view                   -                  the entity
 *   forget     it leaves memory                      -                  the entity
 *   map        a patch of the mental map changes      a PfExploreMapMark        the patch's centre
 *   target     a new target; the sentence says why   its score          the target
 *   waypoint   each waypoint of a new route          its number, from 0 the waypoint
 *   blocked    the target proves unreachable         -                  the target
 *   visit      before the visit's effects            -                  the entity
 *   open       a door opens                          -                  the door
 *   link       she is about to come out of a link    its seconds        its exit
 *   stuck      she can no longer finish              -                  what she last used
 *   gain       of a resource, named in `resource`    how much           the entity
 *   spend      likewise                              how much           the entity
 *   damage     health is lost                        how much           the entity
 *   poison     she walks into poison                 health a second    the hazard
 *   heal       health is restored                    how much           the entity
 *   enemy      a moving enemy takes a step           1 if it chases     the enemy
 *   chase      an enemy starts to chase her          -                  the enemy
 *   ambush     a random encounter starts             -                  the enemy
 *   fight      an encounter has been fought          its difficulty     the enemy
 *   revive     a fallen hero returns                 its condition      the enemy
 *   potion     a hero drinks one                     its condition      the entity
 *   upgrade    a hero takes one                      how many it has    the entity
 *   death      health reaches 0                      -                  what killed her
 *   finish     she reaches the final goal            -                  the goal
 *   end        last of all                           -                  -
 */
#pragma once

#include "common/model/run.h"

/** The side in metres of a patch of the mental map. */
enum { PF_MAP_MARK_SIZE = 2 };

typedef enum { PF_MARK_SEEN = 1, PF_MARK_OBSTACLE, PF_MARK_WALKED } PfExploreMapMark;

typedef struct {
    PfEvent event;
    double heading; /* Degrees clockwise from north, in 0..360. */
    double health;  /* After a `damage` or `heal`; before the effects of a `visit`. */
    int entity;     /* Its index in the level, or -1. */
    double place_x, place_y;
    const char *resource;
} PfExploreEvent;

extern const PfEventField pf_explore_event_fields[];

static inline const PfExploreEvent *pf_explore_event(const PfEvent *event)
{
    return (const PfExploreEvent *)event;
}
