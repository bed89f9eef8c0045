/* Everything that a mind learns of the match passes through here. */
#include "models/arena/sim/match/phases.h"

#include "models/level/sim/space/sight.h"

/** Metres within which a thing is noticed whichever way one faces. */
#define ARMS_LENGTH 1.5F

static bool shows(const PfArenaMatch *match, const PfView *view, PfVector point)
{
    if (!pf_view_contains(view, point) && !pf_is_within(view->eye, point, ARMS_LENGTH))
        return false;
    const PfArenaLevel *arena = match->arena;
    if (arena->level->tiles[pf_waypoint_graph_tile(match->graph, point)] & PF_TILE_DARK &&
        !pf_is_within(view->eye, point, match->settings->body.dark_sight))
        return false;
    return pf_line_is_clear(arena->terrain.opaque, view->eye, point);
}

static PfVector misplace(PfArenaSeat *listener, PfVector source)
{
    const float error =
        listener->profile->abilities.hearing_error * pf_distance(listener->body.at, source);
    source.x += error * pf_arena_draw_signed(&listener->random);
    source.y += error * pf_arena_draw_signed(&listener->random);
    return source;
}

/** Returns false if nothing gives @other away. */
static bool sense_enemy(const PfArenaMatch *match, PfArenaSeat *seat, const PfView *view, int other,
                        PfArenaContact *contact)
{
    const PfArenaSeat *enemy = &match->seats[other];
    *contact = (PfArenaContact){other, shows(match, view, enemy->body.at), enemy->body.at,
                                enemy->body.velocity};
    if (contact->is_seen || seat->profile->brain == PF_BRAIN_CLASSIC)
        return true;
    contact->velocity = (PfVector){0, 0};
    const PfLevel *level = match->arena->level;
    if (pf_is_within(view->eye, enemy->body.at, enemy->noise) &&
        pf_floor_of(level, view->eye) == pf_floor_of(level, enemy->body.at))
        contact->at = misplace(seat, enemy->body.at);
    else if (seat->hit_by >> other & 1)
        contact->at = misplace(seat, seat->blows[other].from);
    else
        return false;
    return true;
}

static void glimpse(const PfArenaMatch *match, const PfView *view, int pickup,
                    PfArenaPercept *percept)
{
    if (pickup >= 0 && shows(match, view, match->arena->pickups[pickup].at))
        percept->glimpses[percept->n_glimpses++] = (PfArenaGlimpse){
            pickup, match->restocks[pickup] <= match->tick ? PF_GLIMPSE_THERE : PF_GLIMPSE_GONE};
}

/** The eye goes by turns to the pick-up that is wanted and to any other. */
static void sense_pickups(const PfArenaMatch *match, PfArenaSeat *seat, const PfView *view,
                          PfArenaPercept *percept)
{
    const int count = match->arena->n_pickups;
    if (seat->taken >= 0)
        percept->glimpses[percept->n_glimpses++] = (PfArenaGlimpse){seat->taken, PF_GLIMPSE_TAKEN};
    if (match->tick % 2 == 0)
        glimpse(match, view, seat->mind.plan.pickup, percept);
    else if (count > 0)
        glimpse(match, view, (int)pf_random_below(&seat->random, (uint32_t)count), percept);
}

void pf_match_perceive(const PfArenaMatch *match, PfArenaSeat *seat, PfArenaPercept *percept)
{
    const bool knows_all = seat->profile->brain == PF_BRAIN_CLASSIC;
    const PfView view = {seat->body.at, seat->body.facing, match->settings->body.sight,
                         knows_all ? -1 : match->view_cosine};
    percept->tick = match->tick;
    percept->dead = match->dead;
    percept->restocks = knows_all ? match->restocks : NULL;
    percept->n_contacts = percept->n_glimpses = 0;
    for (int other = 0; other < match->n_seats; other++)
        if (pf_seat_opposes(seat, &match->seats[other]))
            percept->n_contacts +=
                sense_enemy(match, seat, &view, other, &percept->contacts[percept->n_contacts]);
    if (!knows_all)
        sense_pickups(match, seat, &view, percept);
    seat->hit_by = 0;
    seat->taken = -1;
}
