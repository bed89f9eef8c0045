#include "tests/analysis/checks.h"

void run_job(const char *name, const char *job)
{
    write_file(text_of("%s.yaml", name), job);
    shell_ok("playfarm run %s.yaml -o %s.h5", name, name);
}

void run_small_job(void)
{
    run_job("small", "model: combat\n"
                     "runs: 32\n"
                     "sweep:\n"
                     "  player: [simple, smart]\n"
                     "  heroes.knight.attack: [10, 20, 30]\n"
                     "  enemies.brute: [1, 2, 3, 4]\n"
                     "measures: [difficulty, duration, deaths]\n"
                     "histograms: {difficulty: {from: 0, to: 3, bins: 6}}\n"
                     "keep_runs: true\n");
}

void run_level_job(void)
{
    shell_ok("cp -r '%s' cove", source_path("examples/explore/levels/cove"));
    run_job("level", "model: explore\n"
                     "runs: 4\n"
                     "params:\n"
                     "  level: {map: cove/cove.txt, legend: cove/legend.txt,\n"
                     "          entities: cove/entities.csv}\n"
                     "  time_limit: 20\n"
                     "sweep: {curiosity: [0, 1]}\n"
                     "measures: [distance, visited, heat]\n");
}

void check_in_python(const char *script)
{
    write_file(
        "check.py",
        text_of("import csv, h5py, io, json, subprocess, numpy as np\n"
                "def playfarm(line):\n"
                "    return subprocess.check_output('playfarm ' + line, shell=True).decode()\n"
                "def table(line):\n"
                "    return list(csv.DictReader(io.StringIO(playfarm(line))))\n"
                "def close(a, b):\n"
                "    np.testing.assert_allclose(np.array(a, float), b, 1e-9, 1e-12)\n"
                "%s",
                script));
    shell_ok("\"$PLAYFARM_PYTHON\" check.py");
}
