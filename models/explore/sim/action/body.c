#include "models/explore/sim/action/body.h"

#include "models/explore/sim/action/crossing.h"
#include "models/explore/sim/record/narration.h"

enum { PHASE_TICKS = PF_TICKS_PER_SECOND / 2, LOOK_TICKS = 5 * PHASE_TICKS, MOST_DANGERS = 4 };

static const double DEGREES_PER_SECOND = 120;
static const float ACCELERATION = 8.0F / (PF_TICKS_PER_SECOND * PF_TICKS_PER_SECOND);
static const float DANGER_IS_NEAR = 8;

/* `standard` only. Haste adds to her turning, her acceleration and the time between her looks. */
static const float LEAST_BERTH = 1, MOST_BERTH = 4; /* Metres at corners; drawn for each player. */
static const float QUICK_TURN = 180, HASTY_TURN = 240, HASTY_ACCELERATION = 2, HASTY_INTERVAL = 4;
static const float SHARP_TURN = 0.3F; /* The cosine beyond which she slows to face her way. */
static const float TURNING_STRIDE = 0.4F;

void pf_body_configure(PfExplorePlay *play)
{
    play->body.top_stride = (float)(play->settings.speed / PF_TICKS_PER_SECOND);
    play->body.turn = pf_turn(DEGREES_PER_SECOND / PF_TICKS_PER_SECOND);
}

static float wary_interval(const PfExplorePlay *play, int dangers)
{
    const float wariness = pf_motive(play, PF_CAUTION) * (float)dangers / MOST_DANGERS;
    return (30 - 25 * wariness) * PF_TICKS_PER_SECOND;
}

void pf_body_begin(PfExplorePlay *play)
{
    PfExploreBody *body = &play->body;
    const double heading = play->world->level->heading;
    body->at = play->world->start;
    body->facing = pf_heading_direction(isnan(heading) ? 360 * pf_chance(play) : heading);
    play->route.walk.berth =
        play->is_standard ? LEAST_BERTH + (MOST_BERTH - LEAST_BERTH) * pf_chance(play) : 0;
    body->quick_turn =
        play->is_standard
            ? pf_turn((QUICK_TURN + HASTY_TURN * pf_haste(play)) / PF_TICKS_PER_SECOND)
            : body->turn;
    body->acceleration = ACCELERATION * (1 + HASTY_ACCELERATION * pf_haste(play));
    body->look_interval = (10 + 20 * pf_motive(play, PF_CURIOSITY)) * PF_TICKS_PER_SECOND;
    body->look_interval *= 1 + HASTY_INTERVAL * pf_haste(play);
    body->least_interval = pf_lesser(body->look_interval, wary_interval(play, MOST_DANGERS));
    body->since_look = body->look_interval * pf_chance(play);
    body->look_ticks = 0;
    body->stride = 0;
    body->crossing_ticks = 0;
    body->floor = (uint16_t)pf_floor_of(play->world->level, body->at);
}

static int count_near_dangers(const PfExplorePlay *play)
{
    int count = 0;
    for (uint32_t i = 0; i < play->memory.n_open_dangers; i++)
        count += pf_is_within(play->memory.entries[play->memory.open_dangers[i]].at, play->body.at,
                              DANGER_IS_NEAR);
    return MIN(count, MOST_DANGERS);
}

static bool is_time_to_look(const PfExplorePlay *play)
{
    const PfExploreBody *body = &play->body;
    /* Nobody stops for the view while chased, or while standing in a hazard. */
    if (body->since_look < body->least_interval || play->enemies.n_chasing > 0 ||
        play->health.last_in_hazard == play->tick)
        return false;
    return body->since_look >= body->look_interval ||
           body->since_look >= wary_interval(play, count_near_dangers(play));
}

/** Right, hold, across to the left, hold, and back. */
static void look_around(PfExplorePlay *play)
{
    PfExploreBody *body = &play->body;
    const int phase = body->look_ticks++ / PHASE_TICKS;
    if (phase == 0 || phase == 4)
        body->facing = pf_turned(body->facing, body->turn);
    else if (phase == 2)
        body->facing = pf_turned(body->facing, pf_counter(pf_turned(body->turn, body->turn)));
    else if (play->is_standard && body->look_ticks % PHASE_TICKS == 1)
        pf_senses_scan(play);
    if (body->look_ticks == LOOK_TICKS || play->enemies.n_chasing > 0) {
        body->look_ticks = 0;
        body->facing = body->facing_at_rest;
    }
}

/** She speeds up from a halt, and brakes for the end of her route. */
static void walk_on(PfExplorePlay *play)
{
    PfExploreBody *body = &play->body;
    PfWalk *walk = &play->route.walk;
    const float before = body->stride;
    body->stride = pf_lesser(before + body->acceleration, body->top_stride);
    if (play->is_standard && pf_dot(body->facing, walk->direction) < SHARP_TURN &&
        play->enemies.n_chasing == 0)
        body->stride = pf_lesser(body->stride, TURNING_STRIDE * body->top_stride);
    float distance = (before + body->stride) / 2;
    if (walk->next + 1 == walk->n_corners && play->route.n_waypoints == 0 && play->route.way < 0 &&
        body->stride * body->stride > 2 * ACCELERATION * walk->left)
        distance = body->stride = sqrtf(2 * ACCELERATION * walk->left);
    body->at = pf_walk_advance(walk, play->ground, body->at, distance);
    body->facing = pf_turned_towards(body->facing, walk->direction, body->quick_turn);
}

void pf_body_move(PfExplorePlay *play)
{
    PfExploreBody *body = &play->body;
    if (G_UNLIKELY(body->crossing_ticks > 0)) {
        pf_crossing_go_on(play);
    } else if (body->look_ticks > 0) {
        look_around(play);
    } else if (is_time_to_look(play)) {
        body->since_look = body->stride = 0;
        body->facing_at_rest = body->facing;
        pf_note(play, "look", PF_NO_ENTITY, pf_seconds(LOOK_TICKS));
        look_around(play);
    } else {
        body->since_look++;
        if (pf_walk_is_over(&play->route.walk))
            body->stride = 0;
        else
            walk_on(play);
    }
}
