#include "models/arena/sim/record/measures.h"

#include "common/base/suggest.h"
#include "common/model/description.h"

#define PER(...) .dimensions = {__VA_ARGS__}
#define SHARE .max = 1

static const PfMeasureSpec VALUED[PF_AM_N_VALUED] = {
    {"time", "Length of a match", .unit = "s", .bounded_by_cell = true},
    {"timeout", "Share of matches that reach the time limit", SHARE},
    {"draw", "Share of matches that end level at the frag limit", SHARE},
    {"crowding", "Share of living time spent in the busiest tenth of the spots", SHARE},
    {"win", "Share of matches won", SHARE, PER("player")},
    {"lead", "Share of matches ended ahead, timeouts included", SHARE, PER("player")},
    {"frags", "Enemies killed", PER("player"), .bounded_by_cell = true},
    {"deaths", "Deaths", PER("player"), .bounded_by_cell = true},
    {"suicides", "Deaths by one's own weapon", PER("player"), .bounded_by_cell = true},
    {"accuracy", "Share of pellets and projectiles that hit", SHARE, .optional = true,
     PER("player")},
    {"damage", "Damage dealt to enemies", PER("player"), .bounded_by_cell = true},
    {"threat", "Mean threat while alive", SHARE, PER("player")},
    {"choice_entropy", "Entropy of the next state, given the last", .unit = "bit", .max = 3.33,
     .optional = true, PER("player")},
    {"poor_choices", "Share of choices that are poor", SHARE, PER("player")},
    {"multitasking", "Share of living time spent serving several states", SHARE, PER("player")},
    {"weapon_time", "Time in hand", .unit = "s", PER("weapon"), .bounded_by_cell = true},
    {"weapon_shots", "Shots fired", PER("weapon"), .bounded_by_cell = true},
    {"weapon_damage", "Damage dealt to enemies", PER("weapon"), .bounded_by_cell = true},
    {"weapon_kills", "Frags", PER("weapon"), .bounded_by_cell = true},
    {"weapon_kill_share", "Share of a match's frags", SHARE, .optional = true, PER("weapon")},
    {"spawn_lives", "Lives begun there", PER("spawn"), .bounded_by_cell = true},
    {"early_deaths", "Deaths soon after spawning there", PER("spawn"), .bounded_by_cell = true},
    {"early_death_share", "Share of its lives that end early", SHARE, .optional = true,
     PER("spawn")},
    {"spawn_edge", "Frags less deaths, per life begun there", .optional = true, PER("spawn"),
     .bounded_by_cell = true},
    {"spawn_win", "Share of wins after starting the match there", SHARE, .optional = true,
     PER("spawn")},
    {"state_time", "Time in each state", .unit = "s", PER("state", "player"),
     .bounded_by_cell = true},
    {"group_time", "Time in each group of states", .unit = "s", PER("state_group", "player"),
     .bounded_by_cell = true},
    {"transitions", "Changes from one state to the next", PER("state", "next_state"),
     .bounded_by_cell = true},
    {"threat_time", "Living time in each third of threat", .unit = "s", PER("threat_level"),
     .bounded_by_cell = true},
    {"state_changes", "Changes of state in each third of threat", PER("threat_level"),
     .bounded_by_cell = true},
    {"change_rate", "Changes of state a second", .unit = "1/s", .optional = true,
     PER("threat_level"), .bounded_by_cell = true},
    {"taken", "Times that it is taken", PER("pickup", "player"), .bounded_by_cell = true},
};

static const PfMeasureSpec GRIDS[PF_AM_N_GRIDS] = {
    {"heat", "Presence", .unit = "s"},
    {"kill_map", .help = "Frags, by where the killer stood"},
    {"death_map", .help = "Where players die"},
    {"threat_map", "Presence weighted by threat", .unit = "s"},
};

static const char *const GROUPS[PF_BOT_N_GROUPS] = {
    "combat", "health_in_combat", "health_out_of_combat", "weapons", "uncertainty", "undesirable"};
static const char *const THREAT_LEVELS[PF_N_THREAT_LEVELS] = {"low", "middle", "high"};

static void declare_labels(PfSetup *setup, const char *name, int count, const char *const *labels)
{
    pf_declare_dimension(setup, &(PfDimensionSpec){name, (uint32_t)count, .labels = labels});
}

static void declare_dimensions(const PfArenaRules *rules, const PfArenaLevel *arena, PfSetup *setup)
{
    const char *spawns[PF_ARENA_MAX_SPAWNS], *pickups[PF_ARENA_MAX_PICKUPS];
    for (int i = 0; i < arena->n_spawns; i++)
        spawns[i] = arena->spawns[i].name;
    for (int i = 0; i < arena->n_pickups; i++)
        pickups[i] = arena->pickups[i].name;
    pf_declare_dimension(setup,
                         &(PfDimensionSpec){"player", (uint32_t)rules->n_players, .start = 1});
    declare_labels(setup, "weapon", (int)rules->weapons->len, pf_name_list(rules->weapons));
    declare_labels(setup, "spawn", arena->n_spawns, spawns);
    if (arena->n_pickups > 0)
        declare_labels(setup, "pickup", arena->n_pickups, pickups);
    declare_labels(setup, "state", PF_BOT_N_STATES, pf_bot_state_names);
    declare_labels(setup, "next_state", PF_BOT_N_STATES, pf_bot_state_names);
    declare_labels(setup, "state_group", PF_BOT_N_GROUPS, GROUPS);
    declare_labels(setup, "threat_level", PF_N_THREAT_LEVELS, THREAT_LEVELS);
}

bool pf_arena_measures_declare(PfArenaMeasures *measures, const PfArenaRules *rules,
                               const PfArenaLevel *arena, PfSetup *setup, GError **error)
{
    declare_dimensions(rules, arena, setup);
    const PfDescription *description = pf_setup_description(setup);
    for (PfArenaMeasure i = 0; i < (arena->n_pickups > 0 ? PF_AM_N_VALUED : PF_AM_TAKEN); i++) {
        measures->offsets[i] = pf_declare_measure(setup, &VALUED[i]);
        measures->sizes[i] = pf_measure_size(description, description->measures[i]);
        measures->n_values += measures->sizes[i];
    }
    if (!pf_grid_read(&measures->grid, arena->level, setup, error))
        return false;
    pf_grid_declare_dimensions(&measures->grid, setup);
    for (PfArenaGrid grid = 0; grid < PF_AM_N_GRIDS; grid++)
        pf_grid_declare(&measures->grid, setup, GRIDS[grid]);
    return true;
}

static double most_teams(const PfArenaSettings *settings)
{
    return settings->teams > 0 ? MIN(settings->teams, settings->n_players) : settings->n_players;
}

static double fastest_harm(const PfArenaSettings *settings)
{
    double most = 0;
    for (const PfArenaWeapon *gun = settings->weapons;
         gun < settings->weapons + settings->n_weapons; gun++)
        most = fmax(most, (double)gun->damage * gun->pellets / gun->interval);
    return most;
}

/* Damage and changes of state have scales, since their limits are far beyond any match. */
void pf_arena_measures_bound(const PfArenaMeasures *measures, const PfArenaSettings *settings,
                             const PfArenaLevel *arena, PfBounds *bounds)
{
    const double time = settings->time_limit, players = settings->n_players;
    const double lives = 1 + time / settings->respawn_time;
    const double frags = fmin(settings->frag_limit + players - 2, lives * (players - 1));
    const double deaths = fmin(frags * most_teams(settings), lives * players);
    const double harm = fmin(4 * frags * (settings->body.health + settings->body.max_armour),
                             fastest_harm(settings) * time);
    const double most[PF_AM_N_VALUED] = {
        [PF_AM_TIME] = time,
        [PF_AM_FRAGS] = frags,
        [PF_AM_DEATHS] = fmin(deaths, lives),
        [PF_AM_SUICIDES] = fmin(deaths, lives),
        [PF_AM_DAMAGE] = harm,
        [PF_AM_WEAPON_TIME] = time * players,
        [PF_AM_WEAPON_DAMAGE] = harm * most_teams(settings),
        [PF_AM_WEAPON_KILLS] = deaths,
        [PF_AM_SPAWN_LIVES] = deaths + players,
        [PF_AM_EARLY_DEATHS] = deaths,
        [PF_AM_SPAWN_EDGE] = frags,
        [PF_AM_STATE_TIME] = time,
        [PF_AM_GROUP_TIME] = time,
        [PF_AM_TRANSITIONS] = players * (1 + time / 4),
        [PF_AM_THREAT_TIME] = time * players,
        [PF_AM_STATE_CHANGES] = players * (1 + time),
        [PF_AM_CHANGE_RATE] = PF_ARENA_TICKS_PER_SECOND,
    };
    for (PfArenaMeasure measure = 0; measure < PF_AM_N_VALUED; measure++) {
        for (size_t i = 0; VALUED[measure].bounded_by_cell && i < measures->sizes[measure]; i++) {
            double high = most[measure];
            if (measure == PF_AM_WEAPON_SHOTS)
                high = players * (1 + time / settings->weapons[i].interval);
            if (measure == PF_AM_TAKEN)
                high =
                    1 +
                    time / pf_pickup_rule(&arena->pickups[i / (size_t)players], settings).respawn;
            bounds[measures->offsets[measure] + i] =
                (PfBounds){measure == PF_AM_SPAWN_EDGE ? -1 : 0, (float)high};
        }
    }
}
