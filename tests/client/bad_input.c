/* Bad input is refused before any run, with its place, its cause and exit status 2. */
#include "tests/support/farm.h"

FarmSuite(bad_input);

static void assert_job_refused(const char *lines, const char *message)
{
    write_file("job.yaml", text_of("model: toy\n%s\n", lines));
    assert_refused("toyfarm run job.yaml -o r.h5", message);
    cr_assert_neq(shell("ls r.h5*").status, 0, "%s left files", lines);
}

Test(bad_input, in_the_job)
{
    static const char *const cases[][2] = {
        {"sweeps: {}", "job.yaml:2: unknown key 'sweeps'; did you mean 'sweep'?"},
        {"params:\n  chanse: 1", "job.yaml:3: unknown parameter 'chanse'; did you mean 'chance'?"},
        {"params: {chance: 2}", "job.yaml:2: chance must be from 0 to 1, not 2"},
        {"params: {mean: lots}", "job.yaml:2: mean must be a number, not 'lots'"},
        {"params: {pause: 1.5}", "pause must be a whole number"},
        {"params: {fault: crush}", "did you mean 'crash'?"},
        {"params: {file: gone.txt}", "job.yaml:2: cannot read 'gone.txt'"},
        {"runs: 1\nruns: 2", "job.yaml:3: duplicate key 'runs'"},
        {"runs: 0", "job.yaml:2: runs must be from 1 to"},
        {"runs: {min: 9, max: 4, ci95: {hit: 1}}", "min must be from 1 to 4"},
        {"runs: {max: 9, ci95: {hti: 1}}", "did you mean 'hit'?"},
        {"seed: -1", "job.yaml:2: seed must be from 0"},
        {"format: 2", "upgrade playfarm"},
        {"measures: [valeu]", "job.yaml:2: unknown measure 'valeu'; did you mean 'value'?"},
        {"histograms: {parts: {from: 0, to: 1}}", "has no histogram"},
        {"sweep: {mean: [1]}\npaired: [maen]", "job.yaml:3: unknown axis 'maen'"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_job_refused(cases[i][0], cases[i][1]);
}

Test(bad_input, in_an_axis)
{
    static const char *const cases[][2] = {
        {"mean: []", "job.yaml:3: the axis 'mean' is empty"},
        {"mean: {from: 2, to: 1}", "job.yaml:3: mean is empty"},
        {"mean: {from: 0, to: 1e12}", "more than 10,000,000 values"},
        {"mean: [1, 2, 1.0]", "has '1.0' twice"},
        {"chance:\n  - 0.5\n  - 7", "job.yaml:5: chance must be from 0 to 1"},
        {"maen: [1]", "job.yaml:3: unknown parameter 'maen'; did you mean 'mean'?"},
        {"a: {tabel: t.csv}", "did you mean 'table'?"},
        {"a: {scale: 'z*', by: [1]}", "'z*' matches no number"},
        {"a: {scale: chance, by: [1, 3]}", "with a = 3: chance must be from 0 to 1"},
        {"value: {cases: {a: {}}}", "already has a dataset called 'value'"},
        {"a/b: {cases: {a: {}}}", "no '/'"},
        {"a: {sample: 5, ranges: {chance: [0, 2]}}", "chance must be from 0 to 1"},
        {"mean: {from: 1, to: 1e6}\n  spread: {from: 1, to: 1e6}", "the disk has"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_job_refused(text_of("sweep:\n  %s", cases[i][0]), cases[i][1]);
}

Test(bad_input, in_axes_that_one_result_cannot_hold)
{
    write_file("a.txt", "....\n");
    write_file("job.yaml", "model: explore\nparams: {level: {map: a.txt, start: {x: 0, y: 0}}}\n");
    assert_refused("playfarm check job.yaml --sweep split_by_outcome=true,false", "make two jobs");
    assert_refused("playfarm check job.yaml --sweep time_slice=5,10", "under another name");
    shell_ok("echo 'sweep: {slice: {cases: {a: {time_slice: 5}, b: {time_slice: 10}}}}' >> job.yaml"
             " && playfarm run job.yaml --runs 1");
}

Test(bad_input, in_a_table)
{
    static const char *const cases[][2] = {
        {"mean,chance\n1,0.5\n\n2,often\n", "t.csv:4: column 'chance' needs a plain number"},
        {"mean,chance\n1,0.5\n2,5\n", "t.csv:3: chance must be from 0 to 1"},
        {"mean,chnace\n1,0.5\n", "t.csv:1: unknown parameter 'chnace'; did you mean 'chance'?"},
        {"mean,observed.vlaue\n1,2\n", "t.csv:1: unknown measure 'vlaue'"},
        {"name,mean\na,1\na,2\n", "t.csv:3: the axis 'batch' has 'a' twice"},
        {"name,mean\na,1\nb,2\nTotal,3\n", "t.csv:4: the last row, 'Total', looks like"},
        {"mean,chance\n", "t.csv:1: the axis 'batch' is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_file("t.csv", cases[i][0]);
        assert_job_refused("sweep: {batch: {table: t.csv}}", cases[i][1]);
    }
}

Test(bad_input, on_the_command_line)
{
    write_file("job.yaml", "model: toy\n");
    assert_refused("toyfarm run job.yaml -o missing/r.h5", "missing/r.h5: cannot write here");
    assert_refused("toyfarm run job.yaml -o job.yaml", "is not a result that playfarm made");
    assert_refused("toyfarm run gone.yaml", "cannot read 'gone.yaml'");
    assert_refused("toyfarm run job.yaml --set mean", "--set: 'mean' must have the form");
    assert_refused("toyfarm run job.yaml --rnus 3", "did you mean '--runs'?");
    assert_refused("toyfarm run job.yaml -j0", "--threads must be from 1");
    assert_refused("playfarm rnu", "did you mean 'run'?");
    assert_refused("playfarm run job.yaml", "job.yaml:1: unknown model 'toy'");
}
