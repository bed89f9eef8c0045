#include "models/combat/sim/combat.h"

#include "models/combat/sim/breakdown.h"
#include "models/combat/sim/fingerprint.h"
#include "models/combat/sim/generators/generators.h"
#include "models/combat/sim/sides.h"
#include "models/combat/sim/unaffordable.h"

/* Measures take their places in a run's values in the order of declaration. */
enum { DIFFICULTY, WIN, WIPE, TIMEOUT, DURATION, HP_LOST, ENEMY_HP_LEFT, BY_HERO };
enum { DEATHS, DEALT, TAKEN, FALLS };
enum { PARTY_STRENGTH, ENEMY_RATING };

typedef struct {
    const PfCombatGame *game;
    PfCombatBattle *battle;
    PfCombatFingerprinter *fingerprinter;
    const double *values; /* Of the last bind. */
    uint32_t n_heroes;
    uint32_t fights_won, breakdown_at; /* Places among a run's values, if the game has them. */
    PfCombatBreakdown breakdown;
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
        {"duration", "Duration", game->tables->takes_turns ? "rounds" : "s",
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
    if (game->has_downs)
        pf_declare_measure(setup, &(PfMeasureSpec){"falls", "Chance of going down", .max = 1,
                                                   .optional = optional, .dimensions = {"hero"}});
    if (game->tables->n_days > 0)
        pf_declare_measure(setup,
                           &(PfMeasureSpec){"fights_won", "Fights won", .bounded_by_cell = true});
    if (game->has_breakdown)
        pf_breakdown_declare(game, setup);
}

static void *describe(G_GNUC_UNUSED const PfModel *model, PfSetup *setup, GError **error)
{
    static const PfParameterSpec rules = {
        .path = "rules",
        .kind = PF_KIND__PATH,
        .help = "The game: a rules file, an RPG Maker project, thesis-quest or thesis-quest-final",
        .text = "thesis-quest",
    };
    static const PfParameterSpec breakdown = {
        "breakdown", PF_KIND__FLAG,
        .help = "Also measure what each skill, status and monster does"};
    g_autoptr(PfCombatGame) game =
        pf_game_load(setup, pf_setup_read_text(setup, &rules), "time_limit", error);
    double wanted = 0;
    if (game == NULL || !pf_setup_read_number(setup, &breakdown, &wanted, error))
        return NULL;
    game->has_breakdown = wanted != 0;
    game->tables->rich_damage |= game->has_breakdown; /* The plain path counts nothing. */
    pf_game_offer_contests(game, setup);
    declare_measures(setup, game);
    pf_declare_descriptor(setup, "party_strength", "Party strength", "heroes.*");
    pf_declare_descriptor(setup, "enemy_rating", "Enemy rating",
                          game->troops->len > 0 ? "troop" : "enemies.*");
    return g_steal_pointer(&game);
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
    scratch->fingerprinter = pf_fingerprinter_new(game);
    scratch->n_heroes = game->n_heroes;
    const uint32_t end = BY_HERO + (FALLS + (uint32_t)game->has_downs) * game->n_heroes;
    scratch->fights_won = game->tables->n_days > 0 ? end : 0;
    scratch->breakdown_at = game->has_breakdown ? end + (game->tables->n_days > 0) : 0;
    if (game->has_breakdown)
        pf_breakdown_init(&scratch->breakdown, game, scratch->battle);
    return scratch;
}

static void free_scratch(void *data)
{
    Scratch *scratch = data;
    pf_breakdown_clear(&scratch->breakdown);
    pf_fingerprinter_free(scratch->fingerprinter);
    pf_battle_free(scratch->battle);
    g_free(scratch);
}

static bool bind(void *data, const PfBinding *binding, GError **error)
{
    Scratch *scratch = data;
    scratch->values = binding->values;
    pf_fingerprinter_bind(scratch->fingerprinter, binding);
    if (!pf_battle_bind(scratch->battle, binding, error))
        return false;
    if (scratch->breakdown_at > 0)
        pf_breakdown_bind(&scratch->breakdown);
    return true;
}

G_NO_INLINE static void write_rare_values(const Scratch *scratch, double *values)
{
    const PfCombatOutcome *outcome = &scratch->outcome;
    for (uint32_t i = 0; scratch->game->has_downs && i < scratch->n_heroes; i++)
        values[BY_HERO + FALLS * scratch->n_heroes + i] =
            outcome->heroes[i].fought ? outcome->heroes[i].has_fallen : PF_ABSENT;
    if (scratch->fights_won > 0)
        values[scratch->fights_won] = outcome->fights_won;
    if (scratch->breakdown_at > 0)
        pf_breakdown_end(&scratch->breakdown, values + scratch->breakdown_at);
}

static bool run(void *data, PfRun *fight, GError **error)
{
    Scratch *scratch = data;
    const PfCombatOutcome *outcome = &scratch->outcome;
    double *values = fight->values;
    if (G_UNLIKELY(scratch->breakdown_at > 0))
        pf_breakdown_begin(&scratch->breakdown, values + scratch->breakdown_at);
    if (!pf_battle_fight(scratch->battle, &fight->random, fight->trace, &scratch->outcome, error))
        return false;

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
    if (scratch->game->tables->rich_damage)
        write_rare_values(scratch, values);
    return true;
}

static void bounds(const void *data, PfBounds *bounds)
{
    const Scratch *scratch = data;
    PfCombatBattleSize size;
    pf_battle_size(scratch->battle, &size);
    bounds[DURATION] = (PfBounds){0, (float)size.duration};
    for (uint32_t i = 0; i < scratch->n_heroes; i++) {
        bounds[BY_HERO + DEALT * scratch->n_heroes + i] = (PfBounds){0, (float)size.monster_hp};
        bounds[BY_HERO + TAKEN * scratch->n_heroes + i] = (PfBounds){0, (float)size.hero_hp[i]};
    }
    if (scratch->fights_won > 0)
        bounds[scratch->fights_won] = (PfBounds){0, (float)size.n_fights};
    if (scratch->breakdown_at > 0)
        pf_breakdown_bounds(&scratch->breakdown, bounds + scratch->breakdown_at);
}

static void fingerprint(const void *data, PfFingerprint *print)
{
    const Scratch *scratch = data;
    pf_fingerprinter_add(scratch->fingerprinter, scratch->battle, print);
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
    pf_find_unaffordable(scratch->game, scratch->values, objections);
}

static double descriptor(const void *data, uint32_t index)
{
    const Scratch *scratch = data;
    return index == PARTY_STRENGTH ? pf_battle_party_strength(scratch->battle)
                                   : pf_battle_enemy_rating(scratch->battle);
}

static const PfGenerator generators[] = {
    {"party", "Parties: {upgrades, strategies, choose, levels, wounds, sample}", pf_expand_parties},
    {"enemies", "Groups of monsters: {budgets, sample, types}, or {each, counts}",
     pf_expand_enemies},
    {"team", "Teams of any units, in place of the party: {of, choose}, or {groups}",
     pf_expand_teams},
    {"rivals", "Likewise, those whom they meet", pf_expand_rivals},
    {"troop", "The troops of the rules: {each: all}", pf_expand_troops},
    {"loadout", "Each way to equip a hero: {of, slots}", pf_expand_loadouts},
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
    .fingerprint = fingerprint,
    .descriptor = descriptor,
    .object = object,
};
