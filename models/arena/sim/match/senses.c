/* Everything that a mind learns of the match passes through here. */
#include "models/arena/sim/match/phases.h"

#include "models/level/sim/space/lanes.h"

/** Metres within which a thing is noticed whichever way one faces. */
#define ARMS_LENGTH 1.5F

G_STATIC_ASSERT((int)PF_ARENA_MAX_PLAYERS <= (int)PF_MAX_LINE_ENDS);

static PfView view_of(const PfArenaMatch *match, const PfArenaSeat *seat)
{
    return (PfView){seat->body.at, seat->body.facing, match->settings->body.sight,
                    seat->profile->brain == PF_BRAIN_CLASSIC ? -1 : match->view_cosine};
}

static bool is_dark(const PfArenaMatch *match, size_t tile)
{
    return match->arena->level->tiles[tile] & PF_TILE_DARK;
}

static void note_positions(PfArenaMatch *match)
{
    PfArenaPositions *positions = &match->positions;
    positions->in_dark = 0;
    for (int i = 0; i < match->n_seats; i++) {
        const PfArenaSeat *seat = &match->seats[i];
        positions->seen[i] = 0;
        positions->x[i] = seat->body.at.x;
        positions->y[i] = seat->body.at.y;
        positions->noise[i] = seat->noise;
        positions->points[i] = pf_placed_point(match->arena->terrain.opaque, seat->body.at);
        positions->in_dark |= (uint32_t)is_dark(match, positions->points[i].index) << i;
    }
}

/** Leaves walls aside. */
static void look_and_listen(PfArenaMatch *match, int own)
{
    PfArenaPositions *positions = &match->positions;
    const PfView view = view_of(match, &match->seats[own]);
    uint32_t in_view = 0, in_earshot = 0;
    for (int i = 0; i < match->n_seats; i += PF_LANES) {
        const PfFloats x = pf_floats_at(&positions->x[i]) - view.eye.x;
        const PfFloats y = pf_floats_at(&positions->y[i]) - view.eye.y;
        const PfFloats squared = x * x + y * y, noise = pf_floats_at(&positions->noise[i]);
        const PfInts is_close = squared < ARMS_LENGTH * ARMS_LENGTH;
        in_view |= pf_lanes_to_bits(pf_view_contains_lanes(&view, x, y) | is_close) << i;
        in_earshot |= pf_lanes_to_bits(squared < noise * noise) << i;
    }
    for (uint32_t left = in_view & positions->in_dark; left != 0; left &= left - 1) {
        const int i = __builtin_ctz(left);
        if (!pf_is_within(view.eye, positions->points[i].at, match->settings->body.dark_sight))
            in_view &= ~(1U << i);
    }
    const uint32_t enemies = pf_seat_living_enemies(match, &match->seats[own]);
    positions->seen[own] = in_view & enemies;
    positions->in_earshot[own] = in_earshot & enemies;
}

void pf_match_survey(PfArenaMatch *match)
{
    note_positions(match);
    for (int own = 0; own < match->n_seats; own++)
        if (!(match->dead >> own & 1))
            look_and_listen(match, own);
    pf_wall_boxes_keep_clear(match->graph->walls, match->positions.points, match->n_seats,
                             match->positions.seen);
}

static inline PfVector misplace(PfArenaSeat *listener, PfVector source)
{
    const float error =
        listener->profile->abilities.hearing_error * pf_distance(listener->body.at, source);
    source.x += error * pf_arena_draw_signed(&listener->random);
    source.y += error * pf_arena_draw_signed(&listener->random);
    return source;
}

/** Places those of @unseen who give themselves away by their noise, or else by a blow. */
static void sense_unseen(const PfArenaMatch *match, PfArenaSeat *seat, uint32_t unseen,
                         PfArenaPercept *percept)
{
    const uint32_t in_earshot = match->positions.in_earshot[pf_seat_index(match, seat)];
    const PfLevel *level = match->arena->level;
    for (uint32_t left = unseen & (in_earshot | seat->hit_by); left != 0; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const PfVector at = match->positions.points[i].at;
        const bool is_heard =
            in_earshot >> i & 1 && pf_floor_of(level, seat->body.at) == pf_floor_of(level, at);
        if (!is_heard && !(seat->hit_by >> i & 1))
            continue;
        percept->contacts[i] =
            (PfArenaContact){.at = misplace(seat, is_heard ? at : seat->blows[i].from)};
        percept->sensed |= 1U << i;
    }
}

static void sense_enemies(const PfArenaMatch *match, PfArenaSeat *seat, PfArenaPercept *percept)
{
    const uint32_t enemies = pf_seat_living_enemies(match, seat);
    percept->seen = match->positions.seen[pf_seat_index(match, seat)];
    percept->sensed = seat->profile->brain == PF_BRAIN_CLASSIC ? enemies : percept->seen;
    for (uint32_t left = percept->sensed; left != 0; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const PfArenaFighter *body = &match->seats[i].body;
        percept->contacts[i] = (PfArenaContact){body->at, body->velocity};
    }
    sense_unseen(match, seat, enemies & ~percept->sensed, percept);
}

static bool shows(const PfArenaMatch *match, const PfView *view, PfVector point)
{
    if (!pf_view_contains(view, point) && !pf_is_within(view->eye, point, ARMS_LENGTH))
        return false;
    if (is_dark(match, pf_waypoint_graph_tile(match->graph, point)) &&
        !pf_is_within(view->eye, point, match->settings->body.dark_sight))
        return false;
    return pf_wall_boxes_clear(match->graph->walls, view->eye, point);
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
    const PfView view = view_of(match, seat);
    percept->tick = match->tick;
    percept->dead = match->dead;
    percept->restocks = knows_all ? match->restocks : NULL;
    percept->n_glimpses = 0;
    sense_enemies(match, seat, percept);
    if (!knows_all)
        sense_pickups(match, seat, &view, percept);
    seat->hit_by = 0;
    seat->taken = -1;
}
