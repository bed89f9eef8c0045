#include "models/arena/sim/rules/fields.h"

#include "models/arena/sim/rules/settings.h"

#include <math.h>

const char *const pf_bot_state_names[PF_BOT_N_STATES] = {
    "look_for_enemy", "check_places", "fire_blind", "find_ammo", "find_weapon", "find_health",
    "find_armour",    "engage",       "flee",       "roam",      "dead"};

static const char *const SPAWNINGS[] = {"safe", "random", "farthest", NULL};
static const char *const WEAPON_KINDS[] = {"instant", "projectile", "splash", NULL};
static const char *const BRAINS[] = {"human", "classic", NULL};

/* A parameter has the name of its member. Defaults come from the rules file where it has them. */
#define FIELD(type, member, ...) PF_FIELD(type, member, #member, __VA_ARGS__)
#define MATCH(...) FIELD(PfArenaSettings, __VA_ARGS__)
#define WEAPON(...) FIELD(PfArenaWeapon, __VA_ARGS__)
#define STATE(member, ...) FIELD(PfArenaBotStateRule, member, NUMBER, __VA_ARGS__)
#define ABILITY(member, ...) FIELD(PfArenaBotAbilities, member, NUMBER, __VA_ARGS__)
#define PROFILE(...) FIELD(PfArenaBotProfile, __VA_ARGS__)

const PfParameterField pf_arena_match_fields[] = {
    MATCH(teams, INTEGER, "Teams that players are dealt into in turn; 0 is free-for-all", NULL, 0,
          PF_ARENA_MAX_PLAYERS),
    MATCH(frag_limit, INTEGER, "Frags with which a player or a team wins", NULL, 1, 100000),
    MATCH(time_limit, NUMBER, "When a match ends as a timeout", "s", 0.1, 36000),
    MATCH(respawn_time, NUMBER, "Time spent dead", "s", 0.1, 3600),
    MATCH(spawning, CHOICE, "Any spawn out of enemies' sight, any at all, or the farthest",
          .choices = SPAWNINGS),
    MATCH(early_death, NUMBER, "A death this soon after spawning is early", "s", 0, 3600),

    MATCH(body.health, NUMBER, "Full health", NULL, 1, 1e6),
    MATCH(body.max_armour, NUMBER, "The most armour that can be worn", NULL, 1, 1e6),
    MATCH(body.absorption, NUMBER, "Share of damage that armour takes while it lasts", NULL, 0, 1),
    MATCH(body.speed, NUMBER, "Running speed", "m/s", 0.1, 100),
    MATCH(body.radius, NUMBER, "Half the width of a player as a target", "m", 0.01, 10),
    MATCH(body.sight, NUMBER, "How far players see", "m", 0, 10000),
    MATCH(body.dark_sight, NUMBER, "How far a player in a dark cell shows", "m", 0, 10000),
    MATCH(body.view_angle, NUMBER, "The whole angle of view", "degrees", 10, 360),
    MATCH(body.footsteps, NUMBER, "How far running is heard", "m", 0, 10000),
    MATCH(body.switch_time, NUMBER, "Time to change weapons", "s", 0, 60),

    MATCH(threat.shock, NUMBER, "Threat added by losing a whole bar of health", NULL, 0, 100),
    MATCH(threat.relief, NUMBER, "Threat removed by a whole bar of health or armour", NULL, 0, 100),
    MATCH(threat.wounds, NUMBER, "Resting threat of a bot with no health left", NULL, 0, 1),
    MATCH(threat.enemy, NUMBER, "Resting threat added by an enemy in sight", NULL, 0, 1),
    MATCH(threat.armour, NUMBER, "Resting threat removed by full armour", NULL, 0, 1),
    MATCH(threat.settling, NUMBER, "Time constant of threat's return to rest", "s", 0.1, 3600),

    MATCH(choices.calm_interval, NUMBER, "Time between choices at threat 0", "s", 0.1, 3600),
    MATCH(choices.alarmed_interval, NUMBER, "Time between choices at threat 1", "s", 0.1, 3600),
    MATCH(choices.persistence, NUMBER, "Factor on the odds of an unfinished state, at threat 0",
          NULL, 1, 1000),
    MATCH(choices.poor, NUMBER, "A choice is poor below this share of the best priority", NULL, 0,
          1),
    MATCH(choices.detours, NUMBER, "Chance of taking a route that is not the shortest", NULL, 0, 1),
    {0},
};

const PfParameterField pf_arena_supply_fields[] = {
    FIELD(PfArenaSupplyRule, amount, NUMBER, "Points that it gives, or packs of ammunition", NULL,
          0, 1e6),
    FIELD(PfArenaSupplyRule, respawn, NUMBER, "Time until it is back", "s", 0.1, 1e6),
    {0},
};

const PfParameterField pf_arena_weapon_fields[] = {
    WEAPON(kind, CHOICE, "Hits at once, flies, or flies and bursts", .choices = WEAPON_KINDS),
    WEAPON(damage, NUMBER, "Damage of one pellet, or at the centre of a burst", NULL, 0, 1e6, NAN),
    WEAPON(pellets, INTEGER, "Pellets to a shot", NULL, 1, 64, 1),
    WEAPON(interval, NUMBER, "Time between shots", "s", 0.01, 60, NAN),
    WEAPON(spread, NUMBER, "How far a pellet may stray to either side", "degrees", 0, 45),
    WEAPON(range, NUMBER, "How far it reaches", "m", 0.1, 10000, 40),
    WEAPON(best_range, NUMBER, "The distance that bots keep with it", "m", 0, 10000, 8),
    WEAPON(speed, NUMBER, "Speed of its projectiles", "m/s", 0.1, 10000, 25),
    WEAPON(radius, NUMBER, "Where a burst's damage has fallen to nothing", "m", 0.01, 1000, 3),
    WEAPON(ammo, INTEGER, "Shots in a pack; 0 if it needs none", NULL, 0, 100000, 20),
    WEAPON(max_ammo, INTEGER, "The most shots that can be carried", NULL, 1, 100000, 100),
    WEAPON(loudness, NUMBER, "How far a shot is heard", "m", 0, 10000, 35),
    {0},
};

const PfParameterField pf_arena_state_fields[] = {
    STATE(from, "The least threat at which it is possible", NULL, 0, 1),
    STATE(to, "The most threat at which it is possible", NULL, 0, 1),
    STATE(calm, "Priority at threat 0; it is 1 at threat 0.5", NULL, 0, 1000),
    STATE(alarmed, "Priority at threat 1", NULL, 0, 1000),
    STATE(urgency, "Factor on its priority at any threat", NULL, 0, 1000),
    {0},
};

const PfParameterField pf_arena_ability_fields[] = {
    ABILITY(reaction, "Time from a sight or a sound to acting on it", "s", 0, 10),
    ABILITY(turning, "Turning speed", "degrees/s", 1, 100000),
    ABILITY(aim_error, "Standard deviation of aim at a still target", "degrees", 0, 30),
    ABILITY(leading, "Share of a target's motion allowed for with projectiles", NULL, 0, 1),
    ABILITY(memory, "Time until a belief about an enemy has faded", "s", 0.1, 3600),
    ABILITY(hearing_error, "Error in placing a sound, as a share of its distance", NULL, 0, 1),
    ABILITY(wrong_turns, "Chance that a route starts the wrong way", NULL, 0, 1),
    {0},
};

const PfParameterField pf_arena_profile_fields[] = {
    PROFILE(brain, CHOICE, "Plays like a person, or is a state machine that knows everything",
            .choices = BRAINS),
    PROFILE(skill, NUMBER, "From novice to expert", NULL, 0, 1, 0.5),
    PROFILE(caution, NUMBER, "Readiness to take fright, to heal and to take cover", NULL, 0, 1,
            0.5),
    PROFILE(aggression, NUMBER, "Readiness to hunt, to fight and to close in", NULL, 0, 1, 0.5),
    {0},
};
