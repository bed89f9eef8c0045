#include "tests/support/farm.h"

#include <jansson.h>
#include <math.h>

FarmSuite(tune);

typedef struct {
    double value, low, high;
} Found;

static Found found_in(const char *output, size_t index, const char *status)
{
    json_auto_t *root = json_loads(output, 0, NULL);
    cr_assert_str_eq(json_string_value(json_object_get(root, "status")), status, "%s", output);
    Found found;
    cr_assert_eq(json_unpack(json_array_get(json_object_get(root, "parameters"), index),
                             "{s:F, s:F, s:F}", "value", &found.value, "low", &found.low, "high",
                             &found.high),
                 0);
    return found;
}

static void assert_recovers(Found found, double planted, double widest)
{
    cr_assert(found.low <= planted && planted <= found.high && found.high - found.low < widest,
              "%g is not in a narrow %g to %g", planted, found.low, found.high);
    cr_assert(found.low <= found.value && found.value <= found.high);
}

Test(tune, recovers_a_value_planted_in_a_fight)
{
    write_file("job.yaml", "model: combat\nparams: {enemies: {brute_elite: 2}}\n");
    shell_ok(
        "playfarm run job.yaml --set heroes.knight.attack=12 --runs 8000 --seed 9 -o planted.h5");
    const char *output =
        shell_ok("playfarm tune job.yaml --vary heroes.knight.attack=1:60 --runs 512 "
                 "--target difficulty=%f --json",
                 *dataset("planted.h5", "difficulty"));
    assert_recovers(found_in(output, 0, "reached"), 12, 15);
}

Test(tune, finds_several_values_and_the_same_on_a_coordinator)
{
    write_file("job.yaml", "model: toy\nsweep: {size: [1, 2]}\n");
    const char *command = "toyfarm tune job.yaml --vary mean=-5:5 --vary chance=0:1 "
                          "--target value=1.25 --target hit=0.3 --json";
    const char *output = shell_ok("%s", command);
    assert_recovers(found_in(output, 0, "reached"), 1.25, 0.1);
    assert_recovers(found_in(output, 1, "reached"), 0.3, 0.1);

    start_coordinator("");
    start("worker.log", "toyfarm worker -j2");
    cr_assert_str_eq(shell_ok("%s", command), output);
    assert_contains(shell_ok("playfarm status"), "No jobs.");
}

Test(tune, intervals_cover_the_truth)
{
    write_file("job.yaml", "model: toy\n");
    int covered = 0;
    for (int seed = 0; seed < 20; seed++) {
        const Outcome outcome = shell(
            "toyfarm tune job.yaml --vary chance=0:1 --target hit=0.2 --runs 512 --seed %d --json",
            seed);
        const Found found = outcome.status == 0 ? found_in(outcome.out, 0, "reached") : (Found){0};
        covered += found.low <= 0.2 && 0.2 <= found.high && found.high - found.low < 0.25;
    }
    cr_assert_geq(covered, 18);
}

Test(tune, matches_another_result)
{
    write_file("job.yaml", "model: toy\n");
    shell_ok("toyfarm run job.yaml --set chance=0.7 --runs 400 -o seen.h5");
    const char *output = shell_ok("toyfarm tune job.yaml --vary chance=0:1 --match seen.h5 --json");
    assert_recovers(found_in(output, 0, "fitted"), 0.7, 0.35);
}

Test(tune, says_when_the_target_cannot_be_met)
{
    write_file("job.yaml", "model: toy\n");
    const Outcome beyond = shell("toyfarm tune job.yaml --vary chance=0:0.5 --target hit=0.9");
    cr_assert_eq(beyond.status, 1);
    assert_contains(beyond.err, "out of range");
    assert_contains(shell("toyfarm tune job.yaml --vary chance=0:1 --target hit=0.2 --target "
                          "hit=0.8")
                        .err,
                    "they conflict");
    assert_refused("toyfarm tune job.yaml --vary chanse=0:1 --target hit=1",
                   "did you mean 'chance'");
    assert_refused("toyfarm tune job.yaml --vary chance=0:1 --target parts=1", "MEASURE[LABEL]");
}

static void write_ten_monsters(int hp_step)
{
    g_autoptr(GString) sheet = g_string_new("name,hp,attack\n"), cases = g_string_new("");
    for (int i = 0; i < 10; i++) {
        g_string_append_printf(sheet, "m%d,%d,%dd4\n", i, 60 + hp_step * i, 2 + i % 3);
        g_string_append_printf(cases, "m%d: {enemies.m%d: 1}, ", i, i);
    }
    write_file("monsters.csv", text_of("%sunused,50,1d4\n", sheet->str));
    write_file("rules.yaml",
               "heroes: {hero: {hp: 250, attack: 2d8}}\nmonsters: {table: monsters.csv}\n");
    write_file("job.yaml",
               text_of("model: combat\nparams: {rules: rules.yaml}\nmeasures: [hp_lost]\n"
                       "sweep: {foe: {cases: {%s}}}\n",
                       cases->str));
}

Test(tune, fits_ten_monsters_to_a_curve_and_writes_them_for_the_job)
{
    write_ten_monsters(0);
    const char *text =
        shell_ok("playfarm tune job.yaml --vary 'monsters.*.hp=10:400' --along foe "
                 "--target hp_lost=0.1:0.4:0.55 --runs 256 --write tuned.yaml -o fit.png");
    assert_contains(text, "monsters.unused.hp = 50   (unchanged");
    assert_contains(read_file("fit.png"), "PNG");
    shell_ok(
        "echo 'include: tuned.yaml' >>job.yaml && playfarm run job.yaml --runs 2048 --seed 5 && "
        "rm tuned.yaml && playfarm replay job.h5 --cell foe=m3");
    const double *means = dataset("job.h5", "hp_lost");
    for (int i = 0; i < 10; i++)
        cr_expect_float_eq(means[i], i < 5 ? 0.1 + 0.3 * i / 4.5 : 0.4 + 0.15 * (i - 4.5) / 4.5,
                           0.025, "m%d: %g", i, means[i]);
}

Test(tune, takes_a_table_of_targets_and_recovers_what_was_planted)
{
    write_ten_monsters(10);
    shell_ok("playfarm run job.yaml --runs 4096 --seed 3 && "
             "playfarm export job.h5 --x foe | cut -d, -f1,3 | tr ,. ';,' >targets.csv");
    write_ten_monsters(0);
    const char *output = shell_ok("playfarm tune job.yaml --vary 'monsters.m?.hp=50%%:400%%' "
                                  "--targets targets.csv --runs 256 --json");
    int covered = 0;
    for (int i = 0; i < 10; i++) {
        const Found found = found_in(output, i, "reached");
        covered +=
            found.low <= 60 + 10 * i && 60 + 10 * i <= found.high && found.high - found.low < 40;
    }
    cr_assert_geq(covered, 9, "%s", output);
    cr_assert_eq(found_in(output, 0, "reached").value, 60);

    write_file("targets.csv", "foe,hp_lots\nm1,0.5\n");
    assert_refused("playfarm tune job.yaml --vary monsters.m1.hp --targets targets.csv",
                   "targets.csv:1: unknown measure 'hp_lots'");
    write_file("targets.csv", "foe,hp_lost\nm1,0.5\nm77,0.5\n");
    assert_refused("playfarm tune job.yaml --vary monsters.m1.hp --targets targets.csv",
                   "targets.csv:3");
}

Test(tune, spreads_the_change_and_shows_the_spread_of_the_cells)
{
    write_ten_monsters(0);
    write_file("pair.yaml",
               "model: combat\nparams: {rules: rules.yaml, enemies: {m0: 1, m3: 1}}\n");
    const char *output = shell_ok("playfarm tune pair.yaml --vary monsters.m0.hp --vary "
                                  "monsters.m3.hp --target duration=22 --runs 512 --json");
    const double first = found_in(output, 0, "reached").value,
                 second = found_in(output, 1, "reached").value;
    cr_assert(first > 70 && second > 70 && fabs(first - second) < 20, "%s", output);

    write_file("toy.yaml", "model: toy\nsweep: {chance: [0, 1]}\n");
    assert_contains(shell_ok("toyfarm tune toy.yaml --vary mean=-1:1 --target hit=0.5"),
                    "its cells go from 0 to 1");
}
