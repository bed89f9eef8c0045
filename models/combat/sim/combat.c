#include "models/combat/sim/combat.h"

#include "models/combat/sim/battle.h"
#include "models/combat/sim/generators/generators.h"

/* Measures take their places in a run's values in the order of declaration. */
enum { DIFFICULTY, WIN, WIPE, TIMEOUT, DURATION, HP_LOST, ENEMY_HP_LEFT, BY_HERO };
enum { PARTY_STRENGTH, ENEMY_RATING };

typedef struct {
    const PfCombatGame *game;
    PfCombatBattle *battle;
    uint32_t n_heroes;
    PfCombatOutcome outcome;
} Scratch;

static void declare_measures(PfSetup *setup, const PfCombatGame *game)
{
    const char *names[PF_COMBAT_MAX_HEROES];
    for (uint32_t i = 0; i < game->n_heroes; i++)
        names[i] = game->heroes[i].name;
    pf_declare_dimension(
        setup, &(PfDimensionSpec){.name = "hero", .length = game->n_heroes, .labels = names});

    const bool optional = !game->fixed_party;
    const PfMeasureSpec measures[] = {
        {"difficulty", "Difficulty (lasting harm, 1 for each hero's life)", .max = game->n_heroes},
        {"win", "Chance of a win", .max = 1},
        {"wipe", "Chance of a wipe", .max = 1},
        {"timeout", "Chance of reaching the time limit", .max = 1},
        {"duration", "Duration", game->tables.takes_turns ? "rounds" : "s",
         .bounded_by_cell = true},
        {"hp_lost", "HP missing at the end (1 for each hero's whole bar)", .max = game->n_heroes},
        {"enemy_hp_left", "Share of the enemies' HP left", .max = 1},
        {"deaths", "Chance of death", .max = 1, .optional = optional, .dimensions = {"hero"}},
        {"damage_dealt", "Damage dealt", "HP", .bounded_by_cell = true, .optional = optional,
         .dimensions = {"hero"}},
        {"damage_taken", "Damage taken", "HP", .bounded_by_cell = true, .optional = optional,
         .dimensions = {"hero"}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(measures); i++)
        pf_declare_measure(setup, &measures[i]);
}

static void *describe(G_GNUC_UNUSED const PfModel *model, PfSetup *setup, GError **error)
{
    static const PfParameterSpec rules = {
        .path = "rules",
        .kind = PF_KIND__PATH,
        .help = "The game: a rules file, thesis-quest or thesis-quest-final",
        .text = "thesis-quest",
    };
    PfCombatGame *game =
        pf_game_load(setup, pf_setup_read_text(setup, &rules), "time_limit", error);
    if (game == NULL)
        return NULL;
    declare_measures(setup, game);
    pf_declare_descriptor(setup, "party_strength", "Party strength", "heroes.*");
    pf_declare_descriptor(setup, "enemy_rating", "Enemy rating", "enemies.*");
    return game;
}

static void free_scenario(void *scenario)
{
    pf_game_free(scenario);
}

static void *new_scratch(const void *scenario)
{
    const PfCombatGame *game = scenario;
    Scratch *scratch = g_new0(Scratch, 1);
    scratch->game = game;
    scratch->battle = pf_battle_new(game);
    scratch->n_heroes = game->n_heroes;
    return scratch;
}

static void free_scratch(void *data)
{
    Scratch *scratch = data;
    pf_battle_free(scratch->battle);
    g_free(scratch);
}

static bool bind(void *data, const PfBinding *binding, GError **error)
{
    Scratch *scratch = data;
    return pf_battle_bind(scratch->battle, binding, error);
}

static bool run(void *data, PfRun *fight, GError **error)
{
    Scratch *scratch = data;
    const PfCombatOutcome *outcome = &scratch->outcome;
    if (!pf_battle_fight(scratch->battle, &fight->random, fight->trace, &scratch->outcome, error))
        return false;

    double *values = fight->values;
    values[DIFFICULTY] = outcome->difficulty;
    values[WIN] = outcome->won;
    values[WIPE] = outcome->wiped;
    values[TIMEOUT] = outcome->timed_out;
    values[DURATION] = outcome->duration;
    values[HP_LOST] = outcome->hp_lost;
    values[ENEMY_HP_LEFT] = outcome->enemy_hp_left;
    double *deaths = values + BY_HERO, *dealt = deaths + scratch->n_heroes;
    double *taken = dealt + scratch->n_heroes;
    for (uint32_t i = 0; i < scratch->n_heroes; i++) {
        const PfCombatHeroOutcome *hero = &outcome->heroes[i];
        if (!hero->fought) {
            deaths[i] = dealt[i] = taken[i] = PF_ABSENT;
            continue;
        }
        deaths[i] = hero->max_hp == 0;
        dealt[i] = (double)hero->damage_dealt;
        taken[i] = (double)hero->damage_taken;
    }
    return true;
}

static void bounds(const void *data, PfBounds *bounds)
{
    const Scratch *scratch = data;
    PfCombatBattleSize size;
    pf_battle_size(scratch->battle, &size);
    bounds[DURATION] = (PfBounds){0, (float)size.duration};
    PfBounds *dealt = bounds + BY_HERO + scratch->n_heroes, *taken = dealt + scratch->n_heroes;
    for (uint32_t i = 0; i < scratch->n_heroes; i++) {
        dealt[i] = (PfBounds){0, (float)size.monster_hp};
        taken[i] = (PfBounds){0, (float)size.hero_hp[i]};
    }
}

static void object(void *data, GPtrArray *objections)
{
    const Scratch *scratch = data;
    PfCombatBattleSize size;
    pf_battle_size(scratch->battle, &size);
    if (size.n_monsters == 0)
        g_ptr_array_add(objections,
                        g_strdup_printf("the party meets no enemy in any cell; add some, as in "
                                        "'enemies.%s: 2' under 'params', or an 'enemies' axis",
                                        scratch->game->types[0].name));
    pf_battle_find_unaffordable(scratch->battle, objections);
}

static double descriptor(const void *data, uint32_t index)
{
    const Scratch *scratch = data;
    return index == PARTY_STRENGTH ? pf_battle_party_strength(scratch->battle)
                                   : pf_battle_enemy_rating(scratch->battle);
}

static const PfGenerator generators[] = {
    {"party", "Parties: {upgrades, strategies, choose, levels, wounds, sample}", pf_expand_parties},
    {"enemies", "Groups of monsters that cost a budget: {budgets, sample, types}",
     pf_expand_enemies},
    {0},
};

const PfModel pf_combat_model = {
    .name = "combat",
    .version = "2",
    .summary = "A party of heroes fights a group of monsters, by the rules of your game",
    .starter = "models/combat/sim/assets/starter",
    .generators = generators,
    .roles = {{[PF_MEASURE_FAILURE] = "wipe",
               [PF_MEASURE_HARM] = "difficulty",
               [PF_MEASURE_TIME] = "duration"},
              .failed_run = "a wipe"},
    .describe = describe,
    .free_scenario = free_scenario,
    .new_scratch = new_scratch,
    .free_scratch = free_scratch,
    .bind = bind,
    .run = run,
    .bounds = bounds,
    .descriptor = descriptor,
    .object = object,
};
