/* What holds for every fight, and one fight whose odds are known exactly. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_properties);

#define BELL source_path("examples/combat/drowned-bell/rules.yaml")

/** Settings that put a few of some monsters in the fight, and bend a few other numbers. */
static const char *random_settings(const PfDescription *description, PfRandom *random)
{
    g_autoptr(GString) settings = g_string_new(NULL);
    for (size_t i = 0; i < description->n_parameters; i++) {
        const PfParameter *parameter = description->parameters[i];
        const uint32_t draw = pf_random_below(random, 100);
        if (strstr(parameter->path, "enemies.") != NULL)
            g_string_append_printf(settings, " %s=%u", parameter->path,
                                   draw < 30 ? draw % 2 + 1 : 0);
        else if (parameter->kind == PF_KIND__NUMBER && draw < 2 &&
                 !strstr(parameter->path, "one_of") && strcmp(parameter->path, "time_limit") != 0)
            g_string_append_printf(settings, " %s=%g", parameter->path,
                                   draw == 0 ? parameter->min : parameter->max);
    }
    return text_of("%s", settings->str);
}

static void check_game(const char *rules, const char *player)
{
    PfRandom random = pf_random_stream(7, 0, 0);
    const PfDescription *description = stage_new(rules, "")->scenario->description;
    for (int trial = 0; trial < 12; trial++) {
        const char *settings = random_settings(description, &random);
        const char *base = text_of("%s time_limit=20", player);
        Stage *fresh = stage_new(rules, text_of("%s%s", base, settings));
        Stage *used = stage_new(rules, base);
        stage_run(used, 99);
        stage_set(used, settings);
        for (uint64_t run = 0; run < 20; run++) {
            stage_run(used, run + 100);
            stage_run(used, run);
            if (run == 0)
                play_run(fresh, run);
            else
                stage_run(fresh, run);
            cr_assert_arr_eq(fresh->values, used->values, sizeof(double) * used->scenario->n_values,
                             "%s", settings);
            cr_assert_eq(measure(used, "win", 0) + measure(used, "wipe", 0) +
                             measure(used, "timeout", 0),
                         1);
            cr_assert(measure(used, "difficulty", 0) >= 0 &&
                      measure(used, "difficulty", 0) <= measure(used, "hp_lost", 0));
            cr_assert(measure(used, "enemy_hp_left", 0) >= 0 &&
                      measure(used, "enemy_hp_left", 0) <= 1);
        }
    }
}

Test(combat_properties, a_run_depends_on_its_values_and_stream_alone)
{
    check_game("thesis-quest", "player=simple");
    check_game("thesis-quest-final", "player=smart");
    check_game(BELL, "");
}

/** A stage that is new has specialised no formula, and one that has played many fights nearly all.
 */
Test(combat_properties, what_earlier_fights_have_worked_out_changes_no_run)
{
    const char *rules = source_path("examples/combat/d20/rules.yaml");
    const char *fight = "enemies.troll=1 enemies.ghoul=3 heroes.cleric.level=5";
    Stage *used = stage_new(rules, text_of("%s heroes.rogue.level=1", fight));
    mean_of(used, "win", 200);
    stage_set(used, "heroes.rogue.level=7");
    mean_of(used, "win", 200);
    for (uint64_t run = 0; run < 4; run++)
        cr_assert_str_eq(
            play_run(stage_new(rules, text_of("%s heroes.rogue.level=7", fight)), run).text->str,
            play_run(used, run).text->str);
}

/** Each roll makes another entry of the formulas' cache, which so fills up many times. */
Test(combat_properties, formulas_hold_when_their_cache_overflows)
{
    Stage *stage = stage_new("time: turns\nheroes: {ann: {hp: 999, attack: 1, ai: [jab]}}\n"
                             "monsters: {rat: {hp: 100000, attack: 0}}\n"
                             "skills: {jab: {effects: {damage: roll}}}\n"
                             "formulas: {roll: d30000, damage: 'if(amount == roll, 2, 1)'}\n",
                             "enemies.rat=1 time_limit=100");
    assert_near(mean_of(stage, "damage_dealt", 2000), 200, 0);
}

Test(combat_properties, the_largest_fight_ends)
{
    const char *rules = "arena: {width: 64, height: 64}\nheroes: {ann: {hp: 1000000, attack: 9}}\n"
                        "monsters: {rat: {hp: 9, attack: 1}}";
    const Script fight = play(rules, "enemies.rat=511 heroes.ann.hp=3000");
    assert_count(fight, "* enters *", 512);
    assert_near(measure(fight.stage, "timeout", 0), 0, 0);
}

enum { MAX_HP = 40, MAX_DAMAGE = 32 };

typedef struct {
    int hp, dice, sides, bonus, armour;
    double lands, critical;
} Duellist;

/** The chance that @attacker needs more than n attacks to kill @victim, for each n. */
static void find_survival(Duellist attacker, Duellist victim, double *survives, int rounds)
{
    double damage[MAX_DAMAGE] = {1 - attacker.lands};
    const int outcomes = attacker.dice == 2 ? attacker.sides * attacker.sides : attacker.sides;
    for (int roll = 0; roll < outcomes; roll++) {
        const int sum =
            roll % attacker.sides + roll / attacker.sides + attacker.dice + attacker.bonus;
        damage[sum - victim.armour] += attacker.lands * (1 - attacker.critical) / outcomes;
        damage[2 * sum - victim.armour] += attacker.lands * attacker.critical / outcomes;
    }
    double chances[MAX_HP] = {1}; /* By damage taken so far. */
    for (int round = 0; round < rounds; round++) {
        double next[MAX_HP] = {0};
        survives[round] = 0;
        for (int taken = 0; taken < victim.hp; taken++) {
            survives[round] += chances[taken];
            for (int more = 0; more < MAX_DAMAGE && taken + more < victim.hp; more++)
                next[taken + more] += chances[taken] * damage[more];
        }
        memcpy(chances, next, sizeof next);
    }
}

Test(combat_properties, a_duel_agrees_with_its_exact_probability)
{
    enum { ROUNDS = 60, RUNS = 200000 };
    const Duellist ferryman = {38, 1, 10, 2, 2, 0.85 * 0.9, 0.1},
                   crab = {28, 2, 6, 1, 2, 0.8, 0.05};
    double crab_lives[ROUNDS], ferryman_lives[ROUNDS];
    find_survival(ferryman, crab, crab_lives, ROUNDS);
    find_survival(crab, ferryman, ferryman_lives, ROUNDS);

    /* At this speed, whoever wins the initiative (1d20 against 1d20-1) has the first blow. */
    const double ferryman_first = (20 * 21 / 2.0 + 19) / 400;
    double exact = 0;
    for (int n = 1; n < ROUNDS; n++)
        exact += (crab_lives[n - 1] - crab_lives[n]) * (ferryman_first * ferryman_lives[n - 1] +
                                                        (1 - ferryman_first) * ferryman_lives[n]);

    Stage *duel =
        stage_new(BELL, "enemies.mud_crab=1 defaults.speed=20 heroes.eel_catcher.in_party=false "
                        "heroes.lamplighter.in_party=false heroes.bellringer.in_party=false");
    assert_near(mean_of(duel, "win", RUNS), exact, 3 * sqrt(exact * (1 - exact) / RUNS));
}
