/* A duel for each mechanism, against a chance that is worked out here. */
#include "tests/models/combat/stage.h"

CombatSuite(combat_mechanics);

enum { RUNS = 6000 };

/* Ann acts first, and time runs out after so many rounds. */
#define DUEL(rounds, ann, orc)                            \
    "time: turns\ntime_limit: " #rounds "\n"              \
    "heroes: {ann: {<<: {hp: 10, attack: 1}, " ann "}}\n" \
    "monsters: {orc: {<<: {hp: 1, attack: 0}, " orc "}, imp: {hp: 1, attack: 0}}\n"

static void assert_share(const char *rules, const char *settings, const char *name, double chance)
{
    const double found =
        mean_of(stage_new(rules, text_of("enemies.orc=1 %s", settings)), name, RUNS);
    cr_assert(fabs(found - chance) <= 4 * sqrt(chance * (1 - chance) / RUNS) + 1e-12,
              "%s is %g, not %g, in:\n%s", name, found, chance, rules);
}

static void assert_wins(const char *rules, double chance)
{
    assert_share(rules, "", "win", chance);
}

static double at_least(int count, int dice, int sides)
{
    double chance = 0;
    for (int face = 1; dice > 0 && face <= sides; face++)
        chance += at_least(count - face, dice - 1, sides) / sides;
    return dice > 0 ? chance : count <= 0;
}

#define D20                                                                            \
    "stats: {to_hit: 0, ac: 10, edge: 0}\nformulas:\n"                                 \
    "  roll: if(a.edge, 2d20kh1, d20)\n  hit: roll == 20 or roll + a.to_hit >= b.ac\n" \
    "  critical: roll == 20\n  damage: amount + if(critical, extra_dice, 0)\n"

Test(combat_mechanics, attack_rolls_advantage_and_doubled_dice)
{
    assert_wins(DUEL(1, "to_hit: 5", "ac: 17") D20, 9 / 20.0);
    assert_wins(DUEL(1, "to_hit: 5, edge: 1", "ac: 17") D20, 1 - pow(11 / 20.0, 2));
    assert_wins(DUEL(1, "attack: 1d6+2, edge: 1", "hp: 9, ac: 99") D20,
                39 / 400.0 * at_least(7, 2, 6));
}

Test(combat_mechanics, a_ratio_a_chart_a_constant_and_levels)
{
    const char *rules = DUEL(1, "attack: 1d10, atk: 10 * level, damage_type: fire",
                             "hp: 8, element: grass") "damage_types: [fire, grass]\nstats: {atk: "
                                                      "1, def: 30, element: damage_types}\n"
                                                      "constants: {k: 1}\ntables: {chart: {fire: "
                                                      "{grass: 2}, default: 1}}\n"
                                                      "formulas: {damage: 'k * amount * a.atk / "
                                                      "(a.atk + b.def) * chart(type, b.element)'}";
    assert_wins(rules, 0);
    assert_share(rules, "heroes.ann.level=3", "win", 0.3);
    assert_share(rules, "constants.k=4", "win", 0.7);
}

Test(combat_mechanics, hp_can_be_rolled)
{
    assert_wins(DUEL(1, "attack: 6", "hp: 7 (2d6)"), 1 - at_least(7, 2, 6));
    assert_wins(DUEL(1, "attack: 5-10", "hp: 9"), 2 / 6.0);
}

Test(combat_mechanics, a_save_halves_and_needs_no_attack_roll)
{
    assert_wins(
        DUEL(1, "hit_chance: 0, ai: [burn]",
             "hp: 4") "skills: {burn: {effects: {damage: 2d6, save: d20 >= 15, saved: 50%}}}",
        0.7 * at_least(4, 2, 6) + 0.3 * at_least(8, 2, 6));
}

Test(combat_mechanics, several_attacks_find_new_targets)
{
    assert_share(DUEL(1, "attacks: 3, hit_chance: 50%", "hp: 1"), "enemies.imp=1", "win", 0.5);
    assert_wins(DUEL(1, "on_miss: {extra_actions: 1, chance: 50%}, hit_chance: 50%", "hp: 1"),
                2 / 3.0);
}

Test(combat_mechanics, order_is_rolled_once_or_each_round_and_priority_comes_first)
{
    /* Each needs two blows, so whoever is first in the second round wins. */
#define RACE DUEL(9, "hp: 2, initiative: d4", "hp: 2, attack: 1, initiative: d4")
    assert_wins(RACE, 10 / 16.0);
    const Script rolled =
        play(DUEL(60, "attack: 0, initiative: d4", "initiative: d4") "order: each round",
             "enemies.orc=1");
    size_t changes = 0;
    for (size_t round = 1; round < 60; round++)
        changes += fabs(nth(rolled, "ann hits*", round).time -
                        nth(rolled, "ann hits*", round - 1).time - 1) > 1e-4;
    cr_assert_gt(changes, 10);
    assert_wins(DUEL(1, "hp: 1, ai: [{use: jab, chance: 30%}]",
                     "attack: 1, initiative: 9") "order: declared\nskills: {jab: {priority: 1, "
                                                 "effects: {damage: 1}}}",
                0.3);
}

Test(combat_mechanics, statuses_stack_last_and_end_on_a_roll)
{
    /* One, two and three stacks hurt as the orc's turns start. */
    assert_wins(DUEL(3, "attack: 0, on_hit: {apply: venom, to: target, chance: 50%}",
                     "hp: 5") "statuses: {venom: {stacks: 3, each: {damage: stacks}}}",
                2 / 8.0);
#define HOLD(orc)                                                                        \
    DUEL(3, "hp: 1, attack: 0, on_start: {apply: held, to: enemies}", "attack: 1, " orc) \
    "statuses: {held: {forbids: act, until: d6 >= 5, tags: magic}}"
    assert_share(HOLD("hp: 1"), "", "timeout", 4 / 9.0);
    assert_share(HOLD("immune: magic"), "", "timeout", 0);
}

Test(combat_mechanics, a_status_changes_what_derives_from_a_stat)
{
    assert_wins(
        DUEL(2, "attack: 1d4 + might, ai: [grow]",
             "hp: 9") "stats: {might: 2}\nstatuses: {big: {lasts: 1, changes: {might: x3}}}\n"
                      "skills: {grow: {target: self, effects: {apply: big}}}",
        0.5);
}

Test(combat_mechanics, triggers_counter_redirect_summon_revive_and_cleanse)
{
    assert_wins(DUEL(1, "attack: 0, on_missed: {use: riposte}",
                     "hit_chance: 60%") "skills: {riposte: {effects: {damage: 1}}}",
                0.4);
    assert_share(DUEL(1, "attack: 1, target: {pick: first enemy, is: imp}",
                      "hp: 9, on_ally_targeted: {redirect: self, chance: 25%}"),
                 "enemies.imp=1", "enemy_hp_left", 0.9);
    assert_wins(DUEL(1, "attack: 1", "on_death: {summon: imp, chance: 30%}"), 0.7);
    assert_wins(DUEL(2, "attack: 1", "on_death: {revive: 1, to: self, chance: 50%}"), 0.75);
    assert_share(DUEL(2,
                      "hp: 2, attack: 0, on_start: {apply: bleeding}, "
                      "on_turn_end: {remove: all, chance: 20%}",
                      "hp: 1") "statuses: {bleeding: {each: {damage: 1}}}",
                 "", "wipe", 0.8);
}

Test(combat_mechanics, a_recharge_roll_fills_a_resource)
{
    assert_wins(DUEL(3, "attack: 0, ai: [blast], on_turn: {charge: 1, if: d6 >= 5}",
                     "hp: 2") "resources: {charge: 1}\nskills: {blast: {cost: {charge: 1}, "
                              "effects: {damage: 1}}}",
                1 - 4 / 9.0);
}

Test(combat_mechanics, death_saves_have_their_known_odds)
{
    const char *rules =
        "time: turns\ntime_limit: 9\nresources: {good: {max: 3, start: 0}, bad: {max: 3, start: "
        "0}}\n"
        "statuses:\n  dying:\n    on_turn:\n      if: good < 3\n      then: [{roll: d20}, "
        "{good: 1, if: roll >= 10}, {bad: 1 + (roll == 1), if: roll < 10}, "
        "{kill: self, if: bad >= 3}, {heal: 1, if: roll == 20}]\n"
        "heroes:\n  ann: {hp: 5, attack: 0, down: dying, on_start: {damage: 5}}\n  bob: {hp: 5, "
        "attack: 0}\n"
        "monsters: {orc: {hp: 1, attack: 0}}";
    double dies[3][5] = {0}; /* By successes and failures so far. */
    for (int good = 2; good >= 0; good--)
        for (int bad = 4; bad >= 0; bad--)
            dies[good][bad] = bad >= 3 ? 1
                                       : dies[good][bad + 2] / 20 + dies[good][bad + 1] * 8 / 20 +
                                             (good < 2 ? dies[good + 1][bad] / 2 : 0);
    assert_share(rules, "", "deaths", dies[0][0]);
    assert_share(rules, "", "falls", 1);
}

Test(combat_mechanics, equipment_adds_multiplies_and_grants)
{
    write_file("items.csv",
               "name,slot,attack,skills\nClub,hand,+2,\nAxe +1,hand,x3,\nWand,hand,,zap\n");
    const char *rules = DUEL(1, "attack: 1d4", "hp: 6") "equipment: {table: items.csv}\n"
                                                        "skills: {zap: {effects: {damage: 1d10}}}";
    assert_wins(rules, 0);
    assert_share(rules, "heroes.ann.equipment.hand=club", "win", 0.25);
    assert_share(rules, "heroes.ann.equipment.hand=axe_1", "win", 0.75);
    assert_share(rules, "heroes.ann.equipment.hand=wand", "win", 0.5);
    cr_assert_eq(generate(stage_new(rules, ""), "loadout", "{of: ann}", &(const char *){0})->length,
                 3);
}

Test(combat_mechanics, a_day_carries_hp_and_resources_over_its_rests)
{
    const char *rules = DUEL(
        9, "hp: 2", "attack: 1, hit_chance: 50%, initiative: 1") "rests: {nap: {heal: 1}}\ndays: "
                                                                 "{long: [orc, orc, enemies], "
                                                                 "easy: [orc, orc, nap, enemies]}";
    assert_share(rules, "day=long", "win", 0.5);
    assert_share(rules, "day=easy", "win", 0.75);
    assert_wins(DUEL(1, "attack: 0, mana: 1, ai: [zap]",
                     "hp: 1") "days: {two: [orc, enemies]}\n"
                              "skills: {zap: {mana: 1, effects: {damage: 1}}}",
                1);
    assert_share(read_file("rules.yaml"), "day=two", "win", 0);
}

Test(combat_mechanics, a_match_favours_neither_side)
{
    Stage *stage = stage_new(DUEL(9, "hp: 1", "hp: 1"), "team.ann=1 rivals.ann=1");
    assert_near(mean_of(stage, "win", RUNS), 0.5, 0.026);
}

Test(combat_mechanics, the_breakdown_adds_up)
{
    Stage *stage =
        stage_new(DUEL(9, "ai: [hex]", "hp: 7, attack: 1") "statuses: {hexed: {lasts: 9}}\n"
                                                           "skills: {hex: {cooldown: 2, effects: "
                                                           "[{damage: 2}, {apply: hexed}]}}",
                  "enemies.orc=1 breakdown=true");
    stage_run(stage, 0);
    cr_assert(measure(stage, "skill_uses", 0) == 2 && measure(stage, "skill_uses", 1) == 3);
    cr_assert(measure(stage, "skill_damage", 0) == 2 && measure(stage, "skill_damage", 1) == 5);
    cr_assert(measure(stage, "skill_damage", 3) == 4);
    assert_near(measure(stage, "status_uptime", 1), 1, 0.01);
}

Test(combat_mechanics, mistakes_name_the_formula_the_run_and_the_loop)
{
    write_file("job.yaml", "model: combat\nparams: {rules: rules.yaml, enemies.orc: 1}\n");
    write_file("rules.yaml", DUEL(9, "attack: 0", "hp: 9") "formulas: {damage: 1 / (d6 - 1)}");
    assert_refused("playfarm run job.yaml -o r.h5",
                   "formulas.damage (rules.yaml:5) divides by zero");
    assert_refused("playfarm run job.yaml -o r.h5", "run ");
    write_file("rules.yaml",
               DUEL(9, "attack: 0, on_struck: {use: attack}", "on_struck: {use: attack}"));
    assert_refused("playfarm run job.yaml -o r.h5",
                   "on_struck of ann -> ann uses attack -> on_struck of orc");
    write_file("rules.yaml", DUEL(9, "attack: 0", "hp: 9") "formulas: {hit: roll > 10}");
    assert_refused("playfarm run job.yaml -o r.h5",
                   "(rules.yaml:5) reads 'roll', but nothing is rolled");
}
