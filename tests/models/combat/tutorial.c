/* The tutorial and the examples, through the real program. */
#include "tests/support/manual.h"

SandboxSuite(combat_tutorial);

#define TUTORIAL "docs/own-game.md"

static void follow_tutorial(const char *edit)
{
    shell_ok("ln -s '%s' examples", source_path("examples"));
    shell_ok("set -e\n%s cp examples/combat/own-game/gegner.csv my-game",
             block_of(TUTORIAL, "# From"));
    const char *rules = read_file("my-game/rules.yaml");
    const int kept = (int)(strstr(rules, "\nmonsters:") - rules);
    write_file("my-game/rules.yaml", text_of("%.*s\n%s", kept, rules, block_of(TUTORIAL, edit)));
    shell_ok("set -e\n%s", block_of(TUTORIAL, "Now run the job"));
    cr_assert(g_str_has_prefix(read_file("my-game/matrix.png"), "\x89PNG"));
}

Test(combat_tutorial, a_workbook_and_a_formula_become_a_picture)
{
    follow_tutorial("in an editor");
    assert_contains(shell_ok("playfarm export my-game/result.h5"), "1 wolf + 1 bandit");
    shell_ok("playfarm run my-game/job.yaml --runs 1 -o more.h5 --sweep "
             "monsters.cave_troll.hp=100:250:50");
}

Test(combat_tutorial, so_does_a_european_sheet)
{
    follow_tutorial("A CSV file");
    assert_contains(shell_ok("playfarm export my-game/result.h5"), "1 waldwolf + 1 räuber");
}

Test(combat_tutorial, the_whole_games_run_as_the_manual_shows)
{
    shell_ok("ln -s '%s' examples", source_path("examples"));
    assert_contains(shell_ok("set -e\n%s", block_of("docs/combat-examples.md", "## Fifth edition")),
                    "sacred_flame");
    const char *tiers =
        shell_ok("set -e\n%s", block_of("docs/combat-examples.md", "## Creature duels"));
    assert_contains(tiers, "S     rivetox    0.686        ±0.015");
    assert_contains(read_file(source_path("docs/combat-examples.md")), "rivetox    0.686");
    write_file("rules.yaml", block_of("docs/combat-mechanics.md", "# "));
    write_file("job.yaml", "model: combat\nparams: {rules: rules.yaml, enemies.orc: 2}");
    shell_ok("playfarm run job.yaml -o own.h5");
}

Test(combat_tutorial, the_starter_and_the_game_of_turns_run)
{
    shell_ok("playfarm init combat game && playfarm run game/job.yaml --runs 1 -o starter.h5");
    shell_ok("playfarm run '%s' --runs 1 -o bell.h5",
             source_path("examples/combat/drowned-bell/matrix.yaml"));
}

Test(combat_tutorial, a_replay_in_turns_counts_rounds)
{
    write_file("rules.yaml", "time: turns\nheroes: {a: {hp: 9, attack: 1}}\n"
                             "monsters: {b: {hp: 2, attack: 1}}\n");
    write_file("job.yaml", "model: combat\nparams: {rules: rules.yaml, enemies.b: 1}\n");
    assert_contains(shell_ok("playfarm replay job.yaml"), "1.00 rounds  round 2\n");
}
