/* Reading rules: parameters, sheets, formulas, and what is refused. */
#include "models/combat/sim/combat.h"
#include "tests/models/combat/stage.h"

CombatSuite(combat_rules);

#define UNITS "heroes: {ann: {hp: 10, attack: 2}}\nmonsters: {rat: {hp: 5, attack: 1}}\n"
#define ANN(more) \
    "monsters: {rat: {hp: 5, attack: 1}}\nheroes:\n  ann: {hp: 10, attack: 2, " more "}\n"
#define SKILL(body) UNITS "skills:\n  zap: {" body "}\n"

static double descriptor(const Stage *stage, uint32_t index)
{
    return pf_combat_model.descriptor(stage->scratch, index);
}

Test(combat_rules, mistakes_name_the_line_and_a_remedy)
{
    static const char *const cases[][2] = {
        {UNITS "skils: {}", "rules.yaml:3: unknown key 'skils'; did you mean 'skills'?"},
        {UNITS "format: 2", "rules.yaml:3: these rules need a newer playfarm"},
        {"heroes: {ann: {hp: 1, attack: 1}}", "the rules have no monsters"},
        {"extends: thesis-qest", "rules.yaml:1: unknown built-in game 'thesis-qest'; did you mean"},
        {"extends: rules.yaml", "does one extend itself?"},
        {"extends: thesis-quest\nmonsters: {ogre: remove}",
         "rules.yaml:2: the extended rules have no 'ogre'"},
        {"monsters: {rat: {hp: 5}}\nheroes: {ann: {hp: 1, attack: 1}}",
         "rules.yaml:1: 'rat' has no 'attack'"},
        {"monsters: {a.b: {}}\nheroes: {ann: {}}", "'a.b' cannot be a name"},
        {ANN("armor: 1"), "rules.yaml:3: unknown key 'armor'; did you mean 'armour'?"},
        {ANN("hit_chance: 85"), "heroes.ann.hit_chance is a share of 1; write 85% or 0.85"},
        {ANN("speed: fast"), "rules.yaml:3: "},
        {ANN("initiative: 2d"), "rules.yaml:3: column 41: expected a sign"},
        {ANN("role: tank"), "unknown role 'tank'; the rules define none"},
        {ANN("resist: {fire: 1}"), "list it, as in 'damage_types: [fire]'"},
        {ANN("target: nerest enemy"), "did you mean 'nearest enemy'?"},
        {ANN("target: weakest ally"), "a unit's 'target' is an enemy"},
        {ANN("ai: [atack]"), "unknown skill 'atack'; did you mean 'attack'?"},
        {ANN("ai: [{use: attack, on: self}]"), "'attack' is used on an enemy"},
        {ANN("ai: [{use: attack, if: {is: rats}}]"), "did you mean 'rat'?"},
        {ANN("ai: [{if: {before: 1}}]"), "a rule needs exactly one of"},
        {ANN("ai: [{one_of: [{chance: 0.7, wait: 1}, {chance: 0.7, wait: 2}]}]"), "add up to 1.4"},
        {SKILL("effects: {damag: 1}"),
         "rules.yaml:4: unknown effect 'damag'; did you mean 'damage'?"},
        {SKILL("effects: {damage: 1, stun: 1}"), "unknown key 'stun'"},
        {SKILL("effects: {damage: 1, radius: 2}"), "add 'to: enemies' or 'to: allies'"},
        {SKILL("effects: {damage: 1, every: 2}"), "'every' needs 'lasts'"},
        {SKILL("effects: {aura: 1, effects: {aura: 1}}"), "an aura cannot start another"},
        {SKILL("swing: 2, instant: true, effects: []"),
         "only one of 'swing', 'cast' and 'instant'"},
        {UNITS "arena: |\n  h..\n  .m\n", "rules.yaml:5: row 2 of the map has 2 cells"},
        {UNITS "arena: h..", "no start cell marked 'm'"},
        {UNITS "arena: {width: 65, height: 9}", "rules.yaml:3: "},
        {UNITS "party_strength: hp * atack",
         "rules.yaml:3: column 22: unknown name 'atack'; did you mean 'attack'?"},
        {UNITS "enemy_rating: (hp + 1", "expected ')' at the end of the formula"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_contains(refusal(cases[i][0], ""), cases[i][1]);
}

Test(combat_rules, sides_that_cannot_fight_are_refused)
{
    assert_contains(refusal(UNITS "arena: hmm", "enemies.rat=3"),
                    "no cell is left for rat: the arena has 3");
    assert_contains(refusal(UNITS, "enemies.rat=512"), "at most 512 units");
    assert_contains(refusal(UNITS, "heroes.ann.in_party=false"), "the party is empty");
}

Test(combat_rules, descriptors_follow_the_formulas)
{
    const Stage *thesis = stage_new("thesis-quest", "enemies.minion=4 enemies.leader_boss=1");
    assert_near(descriptor(thesis, 0), 6500, 0);
    assert_near(descriptor(thesis, 1), 4 * 110 + 1470, 0);
    const Stage *own = stage_new(
        UNITS "party_strength: -1 + max(hp, 3) * (attack + 1) / sqrt(4) - 2 - 1", "enemies.rat=3");
    assert_near(descriptor(own, 0), 11, 0);
    assert_near(descriptor(own, 1), 15, 0);
}

Test(combat_rules, a_units_own_value_wins_over_the_default_it_inherits)
{
    Stage *stage = stage_new(
        UNITS "defaults: {speed: 3}\nparty_strength: speed\nenemy_rating: speed", "enemies.rat=1");
    stage_set(stage, "heroes.ann.speed=3 defaults.speed=7");
    cr_assert(descriptor(stage, 0) == 3 && descriptor(stage, 1) == 7);
    stage_set(stage, "heroes.ann.speed=nan");
    assert_near(descriptor(stage, 0), 7, 0);
}

Test(combat_rules, dice_can_be_set_whole_or_by_their_numbers)
{
    const char *rules =
        "heroes: {ann: {hp: 1, attack: 2d6+3}}\nmonsters: {rat: {hp: 5, attack: 1}}";
    assert_near(descriptor(stage_new(rules, "heroes.ann.attack=3d8"), 0), 13.5, 0);
    assert_near(descriptor(stage_new(rules, "heroes.ann.attack=4"), 0), 4, 0);
    assert_near(descriptor(stage_new(rules, "heroes.ann.attack.sides=4"), 0), 8, 0);
}

#define SHEET                                        \
    "heroes: {ann: {hp: 10, attack: 2}}\n"           \
    "enemy_rating: hp * attack * hit_chance\n"       \
    "monsters:\n  table: m.csv\n  ignore: [Notiz]\n" \
    "  columns: {Gegner: name, Leben: hp, Stärke: attack, Treffer: hit_chance}\n"

Test(combat_rules, a_sheet_reads_alike_however_it_was_saved)
{
    static const char *const sheets[] = {
        "Gegner,Leben,Stärke,Treffer,Notiz\nCave Troll,120,7.5,0.5,big\nRat,4,1d4,,\n",
        "\xef\xbb\xbfGegner;Leben;Stärke;Treffer;Notiz\r\nCave Troll;120;7,5;50 %;big, "
        "slow\r\n;;;;\r\nRat;4;1D4;;\r\n",
        "Monsters of act 1\n\nGEGNER\tleben\tSTÄRKE\tTreffer\tNotiz\n cave-troll "
        "\t120\t7,5\t50,0%\t\nRAT\t4\td4\t\t\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sheets); i++) {
        write_file("m.csv", sheets[i]);
        Stage *stage = stage_new(SHEET, "enemies.cave_troll=1 enemies.rat=1");
        assert_near(descriptor(stage, 1), 460, 0);
        stage_set(stage, "monsters.cave_troll.hp=60 monsters.rat.hit_chance=0.5");
        assert_near(descriptor(stage, 1), 230, 0);
    }
}

Test(combat_rules, mistakes_in_a_sheet_name_the_row_and_column)
{
    static const char *const cases[][3] = {
        {"Rat;4;1;;\nOgre;lots;1;;\n", "m.csv:3: ", "Leben"},
        {"Rat;-4;1;;\n", "m.csv:2: ", "(in column 'Leben')"},
        {"Rat;4;2d;;\n", "m.csv:2: ", "(in column 'Stärke')"},
        {"Rat;4;1;85;\n", "m.csv:2: ", "(in column 'Treffer')"},
        {"Rat;4;;;\n", "m.csv:2: ", "'rat' has no 'attack'"},
        {";4;1;;\n", "m.csv:2: ", "this row has no name (in column 'Gegner')"},
        {"Rat;4;1;;\nRAT;5;1;;\n", "m.csv:3: ", "'rat' is already given in m.csv at line 2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("m.csv", text_of("Gegner;Leben;Stärke;Treffer;Notiz\n%s", cases[i][0]));
        assert_contains(refusal(SHEET, ""), cases[i][1]);
        assert_contains(refusal(SHEET, ""), cases[i][2]);
    }
    write_file("m.csv", "Gegner;Leben;Stärke;Treffer;Notiz;Gold\nRat;4;1;;;3\n");
    assert_contains(refusal(SHEET, ""), "m.csv:1: column 'Gold' is no stat");
    write_file("m.csv", "Gegner;Lebem;Stärke;Treffer;Notiz\nRat;4;1;;\n");
    assert_contains(refusal(SHEET, ""),
                    "rules.yaml:6: unknown column 'Leben'; did you mean 'Lebem'?");
}

Test(combat_rules, one_sheet_can_hold_both_sides)
{
    write_file("all.csv", "Name,Side,HP,Attack\nAnn,good,10,2\nRat,bad,5,1\n");
    const Stage *stage =
        stage_new("heroes: {table: all.csv, where: {Side: good}}\n"
                  "monsters: {table: all.csv, where: {Side: bad}, bat: {hp: 1, attack: 2}}",
                  "enemies.rat=1 enemies.bat=1");
    cr_assert(descriptor(stage, 0) == 20 && descriptor(stage, 1) == 7);
}
