/* Shots, projectiles, bursts and the harm that they do. Team mates are never hit. */
#include "models/arena/sim/match/phases.h"

#include "models/arena/sim/record/recorder.h"
#include "models/level/sim/space/lanes.h"

/** Returns the first enemy of @shooter on a stretch of a line, and cuts @length short there. */
static PfArenaSeat *first_in_line(PfArenaMatch *match, const PfArenaSeat *shooter, PfVector from,
                                  PfVector direction, float *length)
{
    const float radius = match->settings->body.radius;
    uint32_t on_line = 0;
    for (int i = 0; i < match->n_seats; i += PF_LANES) {
        const PfFloats aside = (pf_floats_at(&match->positions.x[i]) - from.x) * direction.y -
                               (pf_floats_at(&match->positions.y[i]) - from.y) * direction.x;
        on_line |= pf_lanes_to_bits(pf_floats_abs(aside) <= radius) << i;
    }
    PfArenaSeat *first = NULL;
    for (uint32_t left = on_line & pf_seat_living_enemies(match, shooter); left != 0;
         left &= left - 1) {
        PfArenaSeat *seat = &match->seats[__builtin_ctz(left)];
        const float ahead = pf_dot(pf_between(from, seat->body.at), direction);
        if (ahead >= -radius && ahead <= *length) {
            *length = pf_greater(ahead, 0);
            first = seat;
        }
    }
    return first;
}

static void strike(PfArenaMatch *match, const PfArenaMissile *missile, PfArenaSeat *victim,
                   float damage)
{
    PfArenaBlow *blow = &victim->blows[missile->seat];
    const float earlier = victim->hit_by >> missile->seat & 1 ? blow->damage : 0;
    *blow = (PfArenaBlow){earlier + damage, missile->weapon, missile->from};
    victim->hit_by |= 1U << missile->seat;
    pf_arena_record_damage(match, &match->seats[missile->seat], victim, missile->weapon, damage);
}

/** Returns whether it hurt an enemy. It hurts the shooter too. */
static bool burst(PfArenaMatch *match, const PfArenaMissile *missile, const PfArenaSeat *struck)
{
    const PfArenaWeapon *weapon = &match->settings->weapons[missile->weapon];
    const PfArenaSeat *shooter = &match->seats[missile->seat];
    const float short_of_wall =
        pf_greater(missile->flown - match->arena->terrain.opaque->tile_size / 16, 0);
    const PfVector centre = pf_along(missile->from, missile->direction, short_of_wall);
    bool has_hit = false;
    for (PfArenaSeat *seat = match->seats; seat < match->seats + match->n_seats; seat++) {
        if (seat == shooter ? !pf_seat_is_alive(seat) : !pf_seat_opposes(shooter, seat))
            continue;
        const float distance = seat == struck ? 0 : pf_distance(centre, seat->body.at);
        if (seat == struck ||
            (distance < weapon->radius &&
             pf_line_is_clear(match->arena->terrain.opaque, seat->body.at, centre))) {
            strike(match, missile, seat, weapon->damage * (1 - distance / weapon->radius));
            has_hit |= seat != shooter;
        }
    }
    return has_hit;
}

/** Flies up to @distance further. Returns false once it has landed. */
static bool fly(PfArenaMatch *match, PfArenaMissile *missile, float distance)
{
    const PfArenaWeapon *weapon = &match->settings->weapons[missile->weapon];
    const PfArenaSeat *shooter = &match->seats[missile->seat];
    const bool is_spent = distance >= missile->reach - missile->flown;
    float length = is_spent ? missile->reach - missile->flown : distance;
    const PfVector at = pf_along(missile->from, missile->direction, missile->flown);
    PfArenaSeat *struck = first_in_line(match, shooter, at, missile->direction, &length);
    missile->flown += length;
    if (struck == NULL && !is_spent)
        return true;
    if (weapon->kind != PF_WEAPON_SPLASH && struck != NULL)
        strike(match, missile, struck, weapon->damage);
    const bool has_hit =
        weapon->kind == PF_WEAPON_SPLASH ? burst(match, missile, struck) : struck != NULL;
    pf_arena_record_landing(match, missile, has_hit);
    return false;
}

void pf_match_fly_missiles(PfArenaMatch *match)
{
    int kept = 0;
    for (int i = 0; i < match->n_missiles; i++) {
        PfArenaMissile *missile = &match->missiles[i];
        if (fly(match, missile, match->settings->weapons[missile->weapon].speed * PF_ARENA_TICK))
            match->missiles[kept++] = *missile;
    }
    match->n_missiles = kept;
}

/** Bell-shaped, with a standard deviation of 1. */
static float draw_error(PfRandom *random)
{
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += pf_arena_draw_signed(random);
    return sum;
}

/** Only a replay shows where an instant shot ends that can hit nobody. */
static float reach_of(PfArenaMatch *match, const PfArenaSeat *seat, PfVector direction)
{
    const PfArenaWeapon *weapon = &match->settings->weapons[seat->body.weapon];
    float length = weapon->range;
    if (weapon->kind == PF_WEAPON_INSTANT && match->run->trace == NULL &&
        first_in_line(match, seat, seat->body.at, direction, &length) == NULL)
        return 0;
    return pf_cast_ray(match->arena->terrain.opaque, seat->body.at, direction, weapon->range);
}

static void shoot(PfArenaMatch *match, PfArenaSeat *seat)
{
    PfArenaFighter *body = &seat->body;
    const PfArenaWeapon *weapon = &match->settings->weapons[body->weapon];
    const float error = seat->intent.aim_error * draw_error(&seat->random);
    body->cooldown += weapon->interval;
    body->ammo[body->weapon] -= weapon->ammo > 0;
    seat->noise = weapon->loudness;
    pf_arena_record_shot(match, seat);
    for (int pellet = 0; pellet < weapon->pellets; pellet++) {
        const float stray = pf_slope_of(weapon->spread) * pf_arena_draw_signed(&seat->random);
        const PfVector direction = pf_deflected(body->facing, error + stray);
        PfArenaMissile missile = {
            body->at,    direction, 0, reach_of(match, seat, direction), pf_seat_index(match, seat),
            body->weapon};
        if (weapon->kind == PF_WEAPON_INSTANT)
            fly(match, &missile, INFINITY);
        else if ((size_t)match->n_missiles < G_N_ELEMENTS(match->missiles))
            match->missiles[match->n_missiles++] = missile;
    }
}

void pf_match_use_weapon(PfArenaMatch *match, PfArenaSeat *seat)
{
    PfArenaFighter *body = &seat->body;
    body->facing = seat->intent.facing;
    seat->noise = 0;
    if (seat->intent.weapon != body->weapon) {
        body->weapon = seat->intent.weapon;
        body->cooldown = pf_greater(body->cooldown, match->settings->body.switch_time);
    }
    /* Every shot that falls due within the tick is fired, so no interval is rounded. */
    while (seat->intent.fires && body->cooldown < PF_ARENA_TICK * 0.999F &&
           pf_fighter_can_fire(body, match->settings, body->weapon))
        shoot(match, seat);
    body->cooldown = pf_greater(body->cooldown - PF_ARENA_TICK, 0);
}

/** The frag goes to whoever did the most harm in the last tick. */
static void frag(PfArenaMatch *match, PfArenaSeat *victim, int by)
{
    PfArenaSeat *killer = &match->seats[by];
    if (killer != victim) {
        const int score = ++match->scores[killer->profile->team];
        match->top_score = MAX(match->top_score, score);
    }
    victim->body.health = 0;
    victim->returns = match->tick + 1 + pf_arena_ticks(match->settings->respawn_time);
    match->dead |= 1U << pf_seat_index(match, victim);
    pf_arena_record_death(match, victim, killer, &victim->blows[by]);
    pf_bot_die(&victim->mind);
}

void pf_match_settle_blows(PfArenaMatch *match, PfArenaSeat *seat)
{
    if (seat->hit_by == 0)
        return;
    float damage = 0;
    int worst = __builtin_ctz(seat->hit_by);
    for (int by = worst; by < match->n_seats; by++) {
        if (seat->hit_by >> by & 1) {
            damage += seat->blows[by].damage;
            worst = seat->blows[by].damage > seat->blows[worst].damage ? by : worst;
        }
    }
    const float absorbed = pf_lesser(damage * match->settings->body.absorption, seat->body.armour);
    seat->body.armour -= absorbed;
    seat->body.health -= damage - absorbed;
    if (!pf_seat_is_alive(seat))
        frag(match, seat, worst);
}
