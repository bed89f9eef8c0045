/* A player's body and what it carries. */
#pragma once

#include "common/base/random.h"
#include "models/arena/sim/world/arena_level.h"

typedef struct {
    PfVector at, facing, velocity;
    float health, armour; /* Health is 0 for the dead. */
    int weapon;
    float cooldown;                 /* Seconds until the weapon can fire. */
    uint32_t weapons;               /* A bit for each that is carried. */
    int ammo[PF_ARENA_MAX_WEAPONS]; /* Shots. */
} PfArenaFighter;

static inline bool pf_fighter_carries(const PfArenaFighter *fighter, int weapon)
{
    return fighter->weapons >> weapon & 1;
}

static inline bool pf_fighter_can_fire(const PfArenaFighter *fighter,
                                       const PfArenaSettings *settings, int weapon)
{
    return pf_fighter_carries(fighter, weapon) &&
           (settings->weapons[weapon].ammo == 0 || fighter->ammo[weapon] > 0);
}

static inline bool pf_fighter_has_room(const PfArenaFighter *fighter,
                                       const PfArenaSettings *settings, int weapon)
{
    return pf_fighter_carries(fighter, weapon) && settings->weapons[weapon].ammo > 0 &&
           fighter->ammo[weapon] < settings->weapons[weapon].max_ammo;
}

/** Uniform in [0, 1). */
static inline float pf_arena_draw(PfRandom *random)
{
    return (float)(pf_random_bits(random) >> 40) * 0x1p-24F;
}

/** Uniform in [-1, 1). */
static inline float pf_arena_draw_signed(PfRandom *random)
{
    return 2 * pf_arena_draw(random) - 1;
}

/** Turns @direction clockwise by an angle whose tangent is @slope. */
static inline PfVector pf_deflected(PfVector direction, float slope)
{
    return pf_scaled(pf_turned(direction, (PfVector){1, slope}), 1 / sqrtf(1 + slope * slope));
}

/** The slope of a small angle. */
static inline float pf_slope_of(float degrees)
{
    return degrees * (float)PF_RADIANS_PER_DEGREE;
}
