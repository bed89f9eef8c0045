/* A cell is played with what its labels say, through the real program. */
#include "tests/analysis/checks.h"
#include "tests/support/coverage.h"

SandboxSuite(combat_labels);

#define JOB "model: combat\nruns: 2\nparams: {rules: rules.yaml, enemies.m: 1}\n"

/** One blow of a hero with @attack. Dice of one side make it exact. */
static void write_game(const char *hero, const char *more)
{
    write_file("rules.yaml", text_of("time: turns\ntime_limit: 1\nheroes: {h: {hp: 30, %s}}\n"
                                     "monsters: {m: {hp: 1000, attack: 0}}\n%s",
                                     hero, more));
}

static void expect_dealt(const char *job, const char *expected)
{
    run_job("r", job);
    check_in_python(text_of("import h5py\ndealt = h5py.File('r.h5')['damage_dealt'][:].ravel()\n"
                            "assert list(dealt) == %s, dealt\n",
                            expected));
}

Test(combat_labels, cases_add_and_multiply_in_any_order_of_axes)
{
    const char *const games[][2] = {{"attack: 10", ""},
                                    {"attack: 6d1+4", ""},
                                    {"", "defaults: {attack: 10}"},
                                    {"", "defaults: {attack: 6d1+4}"}};
    write_file("gear.csv", "name;heroes.h.attack\nnone;\nring;+5\ncurse;-=2\n");
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        write_game(games[i][0], games[i][1]);
        expect_dealt(JOB "sweep:\n  rage: {cases: {calm: {}, mad: {heroes.h.attack: x2}}}\n"
                         "  gear: {table: gear.csv}\n"
                         "  weapon: {cases: {fists: {}, axe: {heroes.h.attack: 30}}}\n",
                     "[10, 30, 15, 35, 8, 28, 20, 60, 30, 70, 16, 56]");
        expect_dealt("model: combat\nparams: {rules: rules.yaml, enemies.m: 1, "
                     "heroes.h.attack: +50%}\n",
                     "[15]");
    }
}

Test(combat_labels, a_sign_that_could_mean_two_things_is_refused)
{
    write_game("attack: 10, initiative: 1", "");
    write_file("job.yaml", JOB "sweep: {boots: {cases: {good: {heroes.h.initiative: +2}, "
                               "bad: {heroes.h.initiative: -2}}}}");
    assert_refused("playfarm run job.yaml", "write -=2 to change it here too, or =-2 to set it");
}

Test(combat_labels, a_scale_reaches_dice_and_inherited_numbers_once)
{
    const char *const games[][2] = {
        {"attack: 6d1+4", ""}, {"", "defaults: {attack: 10}"}, {"", "defaults: {attack: 6d1+4}"}};
    for (size_t i = 0; i < G_N_ELEMENTS(games); i++) {
        write_game(games[i][0], games[i][1]);
        expect_dealt(JOB "sweep:\n  own: {scale: 'heroes.*.attack', by: [0.5, 1]}\n"
                         "  all: {scale: '*.attack', by: [1, 3]}\n",
                     "[5, 15, 10, 30]");
    }
    write_game("attack: 6d1+4", "");
    expect_dealt(JOB "sweep: {k: {scale: 'heroes.h.*a*', by: [2]}}", "[20]");
}

Test(combat_labels, a_job_with_no_enemy_anywhere_is_refused)
{
    write_file("job.yaml", "model: combat\nruns: 2\n");
    assert_refused("playfarm run job.yaml", "job.yaml: the party meets no enemy in any cell");
    assert_refused("playfarm check job.yaml --sweep player=simple,smart", "meets no enemy");
    shell_ok("playfarm run job.yaml --sweep enemies.brute=1,0 && playfarm describe job.yaml");
}

Test(combat_labels, a_skill_that_nobody_can_afford_is_refused)
{
    write_game("attack: 0, mana: 0, mana_regen: 25, ai: [limit]",
               "skills: {limit: {mana: 100, effects: {damage: 100}}}");
    write_file("job.yaml", JOB);
    assert_refused("playfarm run job.yaml", "nobody can ever afford the skill 'limit'");
    shell_ok("playfarm run job.yaml --sweep heroes.h.mana=100,0");
}

Test(combat_labels, intervals_cover_rare_and_skewed_fights)
{
    write_file("rules.yaml",
               "time: turns\ntime_limit: 40\n"
               "heroes: {ann: {hp: 200, attack: 2d6, ai: [{use: mend, if: {hp_below: 50%}}]},\n"
               "         bob: {hp: 20, attack: 1, hit_chance: 2%}}\n"
               "skills: {mend: {target: self, cooldown: 3, effects: {heal: 60}}}\n"
               "monsters:\n"
               "  rat: {hp: 12, attack: 150, hit_chance: 1%}\n"
               "  ogre: {hp: 60, attack: 1d30, crit_chance: 2%, crit_multiplier: 9}\n"
               "  mimic: {hp: 2, attack: 1, initiative: 1d50-48, ai: [hide]}\n");
    write_file("hide.yaml", "extends: rules.yaml\nskills: {hide: {target: self, "
                            "effects: {buff: 99, armour: 50}}}\n");
    expect_intervals_cover("model: combat\nruns: 32\nparams: {rules: hide.yaml}\nsweep:\n"
                           "  foe: {cases: {a: {enemies.rat: 1}, b: {enemies.ogre: 1}, "
                           "c: {enemies.mimic: 1}}}\n",
                           300);
    expect_intervals_cover("model: combat\nruns: 32\nsweep:\n  enemies.sniper: [1, 3, 6]\n", 300);
}
