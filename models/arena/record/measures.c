#include "models/arena/record/measures.h"

#include "common/base/suggest.h"
#include "common/model/description.h"

#define PER(...) .dimensions = {__VA_ARGS__}
#define SHARE .max = 1

static const PfMeasureSpec VALUED[PF_AM_N_VALUED] = {
    {"time", "Length of a match", .unit = "s"},
    {"timeout", "Share of matches that reach the time limit", SHARE},
    {"draw", "Share of matches that end level at the frag limit", SHARE},
    {"crowding", "Share of living time spent in the busiest tenth of the spots", SHARE},
    {"win", "Share of matches won", SHARE, PER("player")},
    {"lead", "Share of matches ended ahead, timeouts included", SHARE, PER("player")},
    {"frags", "Enemies killed", PER("player")},
    {"deaths", "Deaths", PER("player")},
    {"suicides", "Deaths by one's own weapon", PER("player")},
    {"accuracy", "Share of pellets and projectiles that hit", SHARE, .optional = true,
     PER("player")},
    {"damage", "Damage dealt to enemies", PER("player")},
    {"threat", "Mean threat while alive", SHARE, PER("player")},
    {"choice_entropy", "Entropy of the next state, given the last", .unit = "bit", .max = 3.33,
     .optional = true, PER("player")},
    {"poor_choices", "Share of choices that are poor", SHARE, PER("player")},
    {"multitasking", "Share of living time spent serving several states", SHARE, PER("player")},
    {"weapon_time", "Time in hand", .unit = "s", PER("weapon")},
    {"weapon_shots", "Shots fired", PER("weapon")},
    {"weapon_damage", "Damage dealt to enemies", PER("weapon")},
    {"weapon_kills", "Frags", PER("weapon")},
    {"weapon_kill_share", "Share of a match's frags", SHARE, .optional = true, PER("weapon")},
    {"spawn_lives", "Lives begun there", PER("spawn")},
    {"early_deaths", "Deaths soon after spawning there", PER("spawn")},
    {"early_death_share", "Share of its lives that end early", SHARE, .optional = true,
     PER("spawn")},
    {"spawn_edge", "Frags less deaths, per life begun there", .optional = true, PER("spawn")},
    {"spawn_win", "Share of wins after starting the match there", SHARE, .optional = true,
     PER("spawn")},
    {"state_time", "Time in each state", .unit = "s", PER("state", "player")},
    {"group_time", "Time in each group of states", .unit = "s", PER("state_group", "player")},
    {"transitions", "Changes from one state to the next", PER("state", "next_state")},
    {"threat_time", "Living time in each third of threat", .unit = "s", PER("threat_level")},
    {"state_changes", "Changes of state in each third of threat", PER("threat_level")},
    {"change_rate", "Changes of state a second", .unit = "1/s", .optional = true,
     PER("threat_level")},
    {"taken", "Times that it is taken", PER("pickup", "player")},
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

static void declare_dimensions(const PfArenaRules *rules, const PfVenue *venue, PfSetup *setup)
{
    const char *spawns[PF_ARENA_MAX_SPAWNS], *pickups[PF_ARENA_MAX_PICKUPS];
    for (int i = 0; i < venue->n_spawns; i++)
        spawns[i] = venue->spawns[i].name;
    for (int i = 0; i < venue->n_pickups; i++)
        pickups[i] = venue->pickups[i].name;
    pf_declare_dimension(setup,
                         &(PfDimensionSpec){"player", (uint32_t)rules->n_players, .start = 1});
    declare_labels(setup, "weapon", (int)rules->weapons->len, pf_name_list(rules->weapons));
    declare_labels(setup, "spawn", venue->n_spawns, spawns);
    if (venue->n_pickups > 0)
        declare_labels(setup, "pickup", venue->n_pickups, pickups);
    declare_labels(setup, "state", PF_BOT_N_STATES, pf_bot_state_names);
    declare_labels(setup, "next_state", PF_BOT_N_STATES, pf_bot_state_names);
    declare_labels(setup, "state_group", PF_BOT_N_GROUPS, GROUPS);
    declare_labels(setup, "threat_level", PF_N_THREAT_LEVELS, THREAT_LEVELS);
}

bool pf_arena_measures_declare(PfArenaMeasures *measures, const PfArenaRules *rules,
                               const PfVenue *venue, PfSetup *setup, GError **error)
{
    declare_dimensions(rules, venue, setup);
    const PfDescription *description = pf_setup_description(setup);
    for (PfArenaMeasure i = 0; i < (venue->n_pickups > 0 ? PF_AM_N_VALUED : PF_AM_TAKEN); i++) {
        measures->offsets[i] = pf_declare_measure(setup, &VALUED[i]);
        measures->n_values += pf_measure_size(description, description->measures[i]);
    }
    if (!pf_grid_read(&measures->grid, venue->level, setup, error))
        return false;
    pf_grid_declare_dimensions(&measures->grid, setup);
    for (PfArenaGrid grid = 0; grid < PF_AM_N_GRIDS; grid++)
        pf_grid_declare(setup, GRIDS[grid]);
    return true;
}
