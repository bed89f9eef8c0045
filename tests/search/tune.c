#include "tests/support/farm.h"

#include <jansson.h>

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
