/* The numbers of one cell of an arena job. Lengths are metres, times seconds and angles degrees. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    PF_ARENA_MAX_PLAYERS = 16,
    PF_ARENA_MAX_WEAPONS = 16,
    PF_ARENA_MAX_IN_FLIGHT = 64, /* Projectiles from one weapon of one player. */
    PF_ARENA_TICKS_PER_SECOND = 10,
};

#define PF_ARENA_TICK (1.0F / PF_ARENA_TICKS_PER_SECOND)

static inline int pf_arena_ticks(float seconds)
{
    return (int)(seconds * PF_ARENA_TICKS_PER_SECOND + 0.5F);
}

typedef enum {
    PF_BOT_LOOK_FOR_ENEMY,
    PF_BOT_CHECK_PLACES,
    PF_BOT_FIRE_BLIND,
    PF_BOT_FIND_AMMO,
    PF_BOT_FIND_WEAPON,
    PF_BOT_FIND_HEALTH,
    PF_BOT_FIND_ARMOUR,
    PF_BOT_ENGAGE,
    PF_BOT_FLEE,
    PF_BOT_ROAM,
    PF_BOT_DEAD, /* The only one that is not chosen. */
    PF_BOT_N_STATES,
} PfArenaBotState;

extern const char *const pf_bot_state_names[PF_BOT_N_STATES];

typedef enum {
    PF_SUPPLY_HEALTH,
    PF_SUPPLY_ARMOUR,
    PF_SUPPLY_AMMO,
    PF_SUPPLY_WEAPON,
    PF_N_SUPPLIES,
} PfArenaSupply;

enum { PF_WEAPON_INSTANT, PF_WEAPON_PROJECTILE, PF_WEAPON_SPLASH };
enum { PF_BRAIN_HUMAN, PF_BRAIN_CLASSIC };
enum { PF_SPAWNING_SAFE, PF_SPAWNING_RANDOM, PF_SPAWNING_FARTHEST };

/* The help texts in fields.c say what each member below means. */

typedef struct {
    int kind, pellets, ammo, max_ammo;
    float damage, interval, spread, range, best_range, speed, radius, loudness;
} PfArenaWeapon;

typedef struct {
    float amount, respawn;
} PfArenaSupplyRule;

typedef struct {
    float from, to, calm, alarmed, urgency;
} PfArenaBotStateRule;

typedef struct {
    float reaction, turning, aim_error, leading, memory, hearing_error, wrong_turns;
} PfArenaBotAbilities;

typedef struct {
    int brain;
    float skill, caution, aggression;
    int team;                      /* From 1. In a free-for-all, each player has their own. */
    PfArenaBotAbilities abilities; /* What the skill amounts to. */
} PfArenaBotProfile;

typedef struct {
    int frag_limit, spawning, teams;
    float time_limit, respawn_time, early_death;
    struct {
        float health, max_armour, absorption, speed, radius;
        float sight, dark_sight, view_angle, footsteps, switch_time;
    } body;
    struct {
        float shock, relief, wounds, enemy, armour, settling;
    } threat;
    struct {
        float calm_interval, alarmed_interval, persistence, poor, detours;
    } choices;
    PfArenaBotAbilities novice, expert;
    PfArenaBotStateRule states[PF_BOT_DEAD];
    PfArenaSupplyRule supplies[PF_N_SUPPLIES];

    int n_weapons, start_weapon, n_players;
    PfArenaWeapon weapons[PF_ARENA_MAX_WEAPONS];
    PfArenaBotProfile players[PF_ARENA_MAX_PLAYERS];
} PfArenaSettings;

static inline bool pf_bot_state_is_possible(const PfArenaSettings *settings, PfArenaBotState state,
                                            float threat)
{
    return threat >= settings->states[state].from && threat <= settings->states[state].to;
}

/** Ranges that only touch do not overlap. Anything can follow death. */
static inline bool pf_bot_state_can_follow(const PfArenaSettings *settings, PfArenaBotState before,
                                           PfArenaBotState after)
{
    return before == PF_BOT_DEAD || (settings->states[after].from < settings->states[before].to &&
                                     settings->states[before].from < settings->states[after].to);
}
