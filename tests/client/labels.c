/* A cell is played with what its labels say, or the job is refused. */
#include "tests/support/farm.h"

FarmSuite(labels);

static void assert_job_refused(const char *job, const char *message)
{
    write_file("job.yaml", text_of("model: combat\n%s\n", job));
    assert_refused("playfarm check job.yaml", message);
}

Test(labels, an_axis_may_not_replace_what_another_labels)
{
    assert_job_refused("sweep:\n  enemies.brute_boss: [0, 9]\n  enemies: {budgets: [3], sample: 2}",
                       "on one axis only");
    assert_job_refused("sweep:\n  enemies.brute: [0, 9]\n  enemies: {budgets: [3], types: [brute]}",
                       "job.yaml:4: the axis 'enemies' sets enemies.brute to 3");
    assert_job_refused("params: {enemies.brute: 1}\nsweep:\n  player: [simple, smart]\n"
                       "  mood: {cases: {calm: {}, keen: {Player: smart}}}",
                       "in cells that the axis 'player' labels as having simple");
}

Test(labels, an_axis_may_add_what_a_generator_left_out)
{
    write_file("job.yaml", "model: combat\nsweep:\n  enemies: {budgets: [1], sample: 2}\n"
                           "  enemies.brute_boss: [0, 1]\n");
    shell_ok("playfarm run job.yaml --runs 4");
    cr_assert_lt(dataset("job.h5", "difficulty")[0], dataset("job.h5", "difficulty")[1]);
}

Test(labels, params_that_a_generator_drops_are_refused)
{
    assert_job_refused("params: {enemies.brute_boss: 3}\nsweep: {enemies: {budgets: [3]}}",
                       "job.yaml:2: the axis 'enemies' sets enemies.brute_boss in every cell");
}

Test(labels, a_label_may_not_name_what_its_game_lacks)
{
    shell_ok("playfarm init combat own");
    assert_job_refused("sweep:\n  rules: [thesis-quest, own/rules.yaml]\n  enemies.lurker: [1, 2]",
                       "with rules = own/rules.yaml: there is no parameter 'enemies.lurker'");
}
