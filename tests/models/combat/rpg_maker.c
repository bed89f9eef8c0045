#include "tests/models/combat/stage.h"

#include "tests/support/manual.h"

CombatSuite(rpg_maker);

static void copy_project(void)
{
    shell_ok("rm -rf game && cp -r '%s' game", source_path("examples/combat/rpg-maker"));
}

/** Makes @script the formula of the basic attack, with no variance or critical. */
static void set_formula(const char *script)
{
    copy_project();
    GString *skills = g_string_new(read_file("game/data/Skills.json"));
    g_string_replace(skills, "a.atk * 4 - b.def * 2\",\"variance\":20,\"critical\":true",
                     text_of("%s\"", script), 1);
    write_file("game/data/Skills.json", skills->str);
    g_string_free(skills, true);
}

Test(rpg_maker, three_commands_make_a_picture_and_written_rules_agree)
{
    shell_ok("ln -s '%s' examples", source_path("examples"));
    shell_ok("set -e\n%s", block_of("docs/rpg-maker.md", "# "));
    cr_assert(g_str_has_prefix(read_file("study/troops.png"), "\x89PNG"));
    const char *table = shell_ok("playfarm export study/result.h5");
    assert_contains(table, "2 Bog King (!)");
    assert_contains(shell("playfarm check study/job.yaml").err,
                    "troop 2 (Bog King): its event pages");
    const char *found = shell_ok("playfarm findings study/result.h5");
    assert_contains(found, "safe-levels");
    assert_contains(found, "troop-spike");
    shell_ok("playfarm init combat own --from examples/combat/rpg-maker/data --as-rules");
    cr_assert_str_eq(shell_ok("playfarm run own/job.yaml -q -o own.h5 && playfarm export own.h5"),
                     table);
}

Test(rpg_maker, formulas_give_what_javascript_would)
{
    /* Wren has 26 ATK at level 1, and a rat 10 DEF and 150 HP. */
    static const struct {
        const char *script;
        int points;
    } cases[] = {
        {"a.atk * 4 - b.def * 2", 84},
        {"30-10 + a.atk *.5 % 4", 21},
        {"var x = a.level + 1; if (b.hp > 99) { x *= 9 } else x = 1; x", 18},
        {"b.isStateAffected(2) ? 1 : Math.max(Math.floor(b.mhp / 7), 3) + (v[1] || 2)", 23},
        {"a.atk + v[2]", 31},
        {"a.addBuff(2, 3); a.atk", 33},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        set_formula(cases[i].script);
        const char *variable = strstr(cases[i].script, "v[2]") != NULL ? "variables.2=5" : "";
        const Script script = play(
            "game",
            text_of("troop=Rat*2 actors=1 player=attack heroes.wren.hit=1 monsters.rat.eva=0 %s",
                    variable));
        cr_expect_eq(nth(script, "wren hits*", 0).amount, cases[i].points, "%s", cases[i].script);
    }
    for (const char *const *script = (const char *[]){"a.atk + v[1]", "a.atak", "a.atk + b.level",
                                                      "Plugin.hit(a.atk)", NULL};
         *script != NULL; script++) {
        set_formula(*script);
        cr_expect_eq(
            mean_of(stage_new("game", "troop=1 actors=1 player=attack"), "enemy_hp_left", 5), 1,
            "%s", *script);
    }
}

Test(rpg_maker, items_equipment_and_namesakes_are_parameters)
{
    copy_project();
    const char *fight = "troop=2 level=2 player=greedy";
    const double bare = mean_of(stage_new("game", fight), "enemy_hp_left", 200);
    for (const char *const *help = (const char *[]){"monsters.bog_king.atk=20",
                                                    "heroes.osric.equipment.shield=buckler", NULL};
         *help != NULL; help++)
        cr_expect_lt(
            mean_of(stage_new("game", text_of("%s %s", fight, *help)), "enemy_hp_left", 200), bare,
            "%s", *help);
    assert_count(play("game", "troop=2 level=2 player=greedy items.potion=2"), "* uses potion*", 2);
    cr_expect_eq(mean_of(stage_new("game", "troop=4 monsters.rat_4.mhp=1"), "win", 20), 1);
}

Test(rpg_maker, faults_name_the_file_and_the_entry)
{
    set_formula("a.atk * (4");
    assert_contains(refusal("game", ""),
                    "Skills.json: skill 1 (Attack) has a formula that cannot be read");
    copy_project();
    assert_contains(refusal("game", "actors=7"), "no actor 7");
    shell_ok("sed -i 's/\"skillId\":5/\"skillId\":77/' game/data/Enemies.json");
    assert_contains(refusal("game", ""), "Enemies.json: enemy 2 (Spider) refers to skill 77");
    shell_ok("truncate -s 300 game/data/Troops.json");
    assert_contains(refusal("game", ""), "Troops.json:");
}

Test(rpg_maker, text_in_place_of_a_number_is_refused)
{
    copy_project();
    assert_refused("sed -i 's/\\[150,/[\"150\",/' game/data/Enemies.json; playfarm describe combat "
                   "--set rules=game",
                   "Enemies.json: 'params' is the text \"150\"");
}
