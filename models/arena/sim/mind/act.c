/* Moves, aims and fires. Each may serve a state of its own. */
#include "models/arena/sim/mind/stages.h"

enum { WEAPON_REVIEW_TICKS = 5, CLASSIC_DODGE_TICKS = 10 };

#define DODGE_SECONDS 0.7F
#define WORTH_SWITCHING 1.25F
#define LONG_RELOAD 0.6F    /* Seconds, which are better spent behind cover. */
#define ON_TARGET 0.985F    /* The cosine of ten degrees. */
#define WORTH_WATCHING 0.6F /* Confidence in an unseen foe. */

static float stride(const PfArenaBotMind *mind)
{
    return mind->settings->body.speed * PF_ARENA_TICK;
}

static PfVector take_link(PfArenaBotMind *mind)
{
    PfArenaBotPlan *plan = &mind->plan;
    if (++plan->crossing < pf_arena_ticks(plan->way->time))
        return mind->self->at;
    plan->is_detour = mind->has_taken_link = true;
    return ((const PfWay *)g_steal_pointer(&plan->way))->to;
}

static PfVector follow_route(PfArenaBotMind *mind)
{
    PfArenaBotPlan *plan = &mind->plan;
    if (plan->way != NULL && pf_walk_is_over(&plan->walk) &&
        pf_is_within(mind->self->at, plan->way->from, stride(mind)))
        return take_link(mind);
    if (pf_walk_is_over(&plan->walk) && plan->is_detour)
        pf_bot_head_for(mind, plan->goal);
    if (!pf_walk_is_over(&plan->walk))
        return pf_walk_advance(&plan->walk, mind->ground, mind->self->at, stride(mind));
    plan->is_finished = plan->wait-- <= 0;
    return mind->self->at;
}

/** Circles the foe, changing sides at odd moments, and drifts to the weapon's best range. */
static PfVector dodge(PfArenaBotMind *mind, PfVector towards, float distance)
{
    PfArenaBotPlan *plan = &mind->plan;
    if (mind->tick >= plan->next_dodge) {
        const bool is_regular = pf_bot_is_classic(mind);
        plan->side = is_regular || pf_bot_chance(mind, 0.7F) ? -plan->side : plan->side;
        plan->next_dodge = mind->tick + (is_regular ? CLASSIC_DODGE_TICKS
                                                    : pf_bot_ticks_about(mind, DODGE_SECONDS));
    }
    const float wanted = mind->settings->weapons[mind->weapon].best_range *
                         (1.4F - 0.8F * mind->profile->aggression);
    const float closing = pf_clamp((distance - wanted) / 3, -1, 1.5F);
    const PfVector sideways = {-towards.y * plan->side, towards.x * plan->side};
    const PfVector ways[] = {pf_deflected(sideways, -closing * plan->side),
                             pf_scaled(towards, closing < 0 ? -1 : 1)};
    const float clearance = stride(mind) + mind->ground.obstacles->tile_size / 8;
    for (size_t i = 0; i < G_N_ELEMENTS(ways); i++) {
        const PfVector to = pf_along(mind->self->at, ways[i], stride(mind));
        if (pf_cast_ray(mind->ground.obstacles, mind->self->at, ways[i], clearance) >= clearance &&
            pf_arena_level_reaches(mind->graph->arena, to))
            return to;
        plan->side = i == 0 ? -plan->side : plan->side;
    }
    return mind->self->at;
}

static bool ducks(PfArenaBotMind *mind)
{
    if (pf_bot_is_classic(mind) || mind->self->cooldown < LONG_RELOAD)
        return false;
    return pf_bot_chance(mind, mind->profile->caution / 4) &&
           pf_bot_take_cover(mind, mind->self->cooldown * mind->settings->body.speed);
}

static PfVector fight(PfArenaBotMind *mind)
{
    PfArenaBotPlan *plan = &mind->plan;
    if (mind->tick >= plan->next_review && mind->sees_foe && ducks(mind))
        plan->next_review = mind->tick + pf_arena_ticks(mind->self->cooldown);
    if (mind->tick < plan->next_review)
        return pf_walk_advance(&plan->walk, mind->ground, mind->self->at, stride(mind));
    if (!mind->sees_foe)
        return follow_route(mind);

    const float distance = pf_distance(mind->self->at, mind->foe->at);
    plan->is_detour = false;
    if (distance > mind->settings->weapons[mind->weapon].range) {
        if (pf_walk_is_over(&plan->walk))
            pf_bot_head_for(mind, mind->foe->at);
        return follow_route(mind);
    }
    pf_walk_stop(&plan->walk);
    plan->wait = 2; /* A foe who slips from view may be straight back. */
    return dodge(mind, pf_direction(mind->self->at, mind->foe->at, distance), distance);
}

static void review_weapon(PfArenaBotMind *mind)
{
    const bool is_loaded = pf_fighter_can_fire(mind->self, mind->settings, mind->weapon);
    if (is_loaded && mind->tick < mind->next_weapon_review)
        return;
    mind->next_weapon_review = mind->tick + WEAPON_REVIEW_TICKS;
    const float distance =
        mind->foe != NULL ? pf_distance(mind->self->at, mind->foe->at) : PF_BOT_USUAL_DISTANCE;
    const int held = mind->weapon;
    float best = -1;
    for (int weapon = 0; weapon < mind->settings->n_weapons; weapon++) {
        if (!pf_fighter_can_fire(mind->self, mind->settings, weapon))
            continue;
        const float worth =
            pf_bot_weapon_worth(mind, weapon, distance) * (weapon == held ? WORTH_SWITCHING : 1);
        if (worth > best) {
            best = worth;
            mind->weapon = weapon;
        }
    }
}

static void aim_at_foe(PfArenaBotMind *mind, PfArenaIntent *intent)
{
    const PfArenaWeapon *weapon = &mind->settings->weapons[mind->weapon];
    const PfArenaBotAbilities *abilities = &mind->profile->abilities;
    const PfArenaBelief *foe = mind->foe;
    const PfVector here = mind->self->at;
    const float distance = pf_distance(here, foe->at);
    const float flight = weapon->kind == PF_WEAPON_INSTANT ? 0 : distance / weapon->speed;
    const PfVector mark = pf_along(foe->at, foe->velocity, flight * abilities->leading);
    const PfVector wanted = pf_direction(here, mark, pf_distance(here, mark));
    const float crossing = fabsf(pf_cross(wanted, foe->velocity)) / mind->settings->body.speed;
    intent->facing = pf_turned_towards(mind->self->facing, wanted, mind->turn);
    intent->aim_error = pf_slope_of(abilities->aim_error) * (1 + crossing / 2);
    intent->fires = pf_dot(intent->facing, wanted) > ON_TARGET && distance <= weapon->range;
}

/** Nobody fires a rocket into the wall before their nose. */
static bool is_safe_to_fire_blind(const PfArenaBotMind *mind, PfVector facing)
{
    const PfArenaWeapon *weapon = &mind->settings->weapons[mind->weapon];
    return weapon->kind != PF_WEAPON_SPLASH ||
           pf_cast_ray(mind->graph->arena->terrain.opaque, mind->self->at, facing,
                       weapon->radius) >= weapon->radius;
}

static void look_ahead(const PfArenaBotMind *mind, PfArenaIntent *intent)
{
    const PfVector here = mind->self->at;
    const float moved = intent->takes_link ? 0 : pf_distance(here, intent->to);
    const PfVector ahead = moved > 0 ? pf_direction(here, intent->to, moved)
                                     : pf_deflected(mind->self->facing, 0.3F * mind->plan.side);
    intent->facing = pf_turned_towards(mind->self->facing, ahead, mind->turn);
}

static bool may_serve(const PfArenaBotMind *mind, PfArenaBotState state)
{
    return pf_bot_is_classic(mind) || pf_bot_state_is_possible(mind->settings, state, mind->threat);
}

static void aim_and_fire(PfArenaBotMind *mind, PfArenaIntent *intent)
{
    if (mind->sees_foe && may_serve(mind, PF_BOT_ENGAGE)) {
        aim_at_foe(mind, intent);
        mind->serving[PF_AIMING] = mind->serving[PF_FIRING] = PF_BOT_ENGAGE;
    } else if (mind->foe != NULL && mind->state == PF_BOT_FIRE_BLIND) {
        aim_at_foe(mind, intent);
        intent->fires = intent->fires && is_safe_to_fire_blind(mind, intent->facing);
    } else if (mind->foe != NULL && pf_bot_confidence(mind) > WORTH_WATCHING) {
        aim_at_foe(mind, intent);
        intent->fires = false;
        if (may_serve(mind, PF_BOT_LOOK_FOR_ENEMY))
            mind->serving[PF_AIMING] = PF_BOT_LOOK_FOR_ENEMY;
    } else {
        look_ahead(mind, intent);
    }
}

PfArenaIntent pf_bot_act(PfArenaBotMind *mind)
{
    for (PfArenaFaculty faculty = 0; faculty < PF_N_FACULTIES; faculty++)
        mind->serving[faculty] = mind->state;
    if (mind->state == PF_BOT_FLEE && mind->plan.pickup >= 0)
        mind->serving[PF_MOVING] = PF_BOT_FIND_HEALTH;
    review_weapon(mind);
    PfArenaIntent intent = {.weapon = mind->weapon};
    intent.to = mind->state == PF_BOT_ENGAGE ? fight(mind) : follow_route(mind);
    intent.takes_link = mind->has_taken_link;
    mind->has_taken_link = false;
    aim_and_fire(mind, &intent);
    return intent;
}
