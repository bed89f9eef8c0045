#include "search/best/race.h"

#include "common/base/random.h"
#include "tests/analysis/checks.h"
#include "tests/support/farm.h"

#include <math.h>
#include <stdio.h>

FarmSuite(best);

enum { N_BUILDS = 2000 };

/* Builds that win with known chances. Streams are shared in a share of the runs. */
typedef struct {
    double chances[N_BUILDS], highest, sharing;
    PfRandom random;
    double n_runs;
} Builds;

static void make_builds(Builds *builds, uint64_t seed, double spread, double sharing)
{
    *builds = (Builds){.sharing = sharing, .random = pf_random_stream(seed, 7, 0)};
    for (size_t i = 0; i < N_BUILDS; i++) {
        double bell = -3;
        for (int k = 0; k < 6; k++)
            bell += pf_random_unit(&builds->random);
        builds->chances[i] = 1 / (1 + exp(-bell * M_SQRT2 * spread));
        builds->highest = fmax(builds->highest, builds->chances[i]);
    }
}

static double *play_builds(void *data, const size_t *chosen, size_t count, uint32_t runs,
                           G_GNUC_UNUSED GError **error)
{
    Builds *builds = data;
    double *rows = g_new(double, count *runs);
    for (uint32_t run = 0; run < runs; run++) {
        const bool is_shared = pf_random_unit(&builds->random) < builds->sharing;
        const double luck = pf_random_unit(&builds->random);
        for (size_t i = 0; i < count; i++)
            rows[i * runs + run] =
                (is_shared ? luck : pf_random_unit(&builds->random)) < builds->chances[chosen[i]];
    }
    builds->n_runs += (double)count * runs;
    return rows;
}

/* How often the top cell of an even sweep is within 0.01 of the best, by the bell curve. */
static double even_sweep_success(double spread, double runs)
{
    enum { TRIALS = 200 };
    int found = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        Builds builds;
        make_builds(&builds, trial, spread, 0);
        double top = 0, chosen = 0;
        for (const double *p = builds.chances; p < builds.chances + N_BUILDS; p++) {
            const double radius = sqrt(-2 * log(1 - pf_random_unit(&builds.random)));
            const double seen = *p + radius * cos(2 * M_PI * pf_random_unit(&builds.random)) *
                                         sqrt(*p * (1 - *p) / runs);
            chosen = seen > top ? *p : chosen;
            top = fmax(top, seen);
        }
        found += chosen >= builds.highest - 0.01;
    }
    return (double)found / TRIALS;
}

/* With BEST_SEEDS in the environment, it tries so many and prints its figures. */
Test(best, finds_the_best_of_2000_with_a_tenth_of_an_even_sweep)
{
    const int n_seeds = g_getenv("BEST_SEEDS") ? atoi(g_getenv("BEST_SEEDS")) : 20;
    const double designs[][2] = {{0.25, 0}, {0.5, 0.5}, {1, 0}};
    for (size_t d = 0; d < G_N_ELEMENTS(designs); d++) {
        double found = 0, runs = 0, even = 250;
        for (int seed = 0; seed < n_seeds; seed++) {
            Builds builds;
            make_builds(&builds, seed, designs[d][0], designs[d][1]);
            PfRaceOutcome outcome;
            cr_assert(pf_race(&(PfRace){N_BUILDS, 1, 16, 65536, NAN, play_builds, &builds},
                              &outcome, NULL));
            cr_assert_eq(outcome.tolerance, 0.01);
            found +=
                builds.chances[g_array_index(outcome.leaders, size_t, 0)] >= builds.highest - 0.01;
            runs += builds.n_runs + 5 * fmax(outcome.runs / 2.0, 1024); /* With the fresh ones. */
            g_array_unref(outcome.leaders);
        }
        while (even_sweep_success(designs[d][0], even * 1.25) < 0.95)
            even *= 1.25;
        const char *figures = text_of(
            "spread %g: found in %g of %d, with %.0f runs a build; an even sweep needs over %.0f",
            designs[d][0], found, n_seeds, runs / n_seeds / N_BUILDS, even);
        if (g_getenv("BEST_SEEDS"))
            fprintf(stderr, "%s\n", figures);
        cr_expect(found >= 0.95 * n_seeds && runs / n_seeds <= even * N_BUILDS / 10, "%s", figures);
    }
}

Test(best, ranks_cells_or_one_axis_here_and_on_a_coordinator)
{
    write_file(
        "job.yaml",
        "model: toy\nsweep: {size: [1, 2], mean: [3, 1, 2],\n"
        "  gear: {cases: {none: {}, ring: {mean: +1}}}, luck: {scale: mean, by: [1, 2, 1.5]}}\n");
    check_in_python(
        "def best(options):\n"
        "    return json.loads(subprocess.check_output('toyfarm best job.yaml -q --json ' + "
        "options, shell=True))\n"
        "top = best('--maximize value --top 3')\n"
        "cells = [tuple(b['cell'].values())[1:] for b in top['best']]\n"
        "assert cells[:2] == [(3, 'ring', 2)] * 2 and [b['tied'] for b in top['best']] == [False, "
        "True, False], top\n"
        "assert all(abs(b['mean'] - m) < b['ci95'] < 0.03 for b, m in zip(top['best'], (8, 8, "
        "6))), top\n"
        "[low] = best('--minimize value --axis mean')['best']\n"
        "assert low['cell'] == {'mean': 1} and abs(low['mean'] - 2.25) < low['ci95'], low\n");
    const char *command = "toyfarm best job.yaml --maximize value --axis gear -o best.png";
    const char *text = shell_ok("%s", command);
    assert_contains(text,
                    "The highest value among 2 values of gear, averaged over size, mean and luck");
    assert_contains(read_file("best.png"), "PNG");
    start_coordinator("");
    start("worker.log", "toyfarm worker -j2");
    cr_assert_str_eq(shell_ok("%s", command), text);

    assert_refused("toyfarm best job.yaml", "--maximize MEASURE or --minimize");
    assert_refused("toyfarm best job.yaml --maximize parts", "has several values");
    assert_refused("toyfarm best job.yaml --maximize hit --axis gaer", "did you mean 'gear'");
}

/* Sixty equals, with runs of their own: the search's winner is pure luck, and its figure is not. */
Test(best, luck_does_not_flatter_the_winner)
{
    write_file("coin.py",
               "import json, random, sys\n"
               "print(json.dumps({'playfarm': 1, 'version': '1', 'measures': {'win': {'min': 0, "
               "'max': 1}}}), flush=True)\n"
               "for line in sys.stdin:\n"
               "    ask = json.loads(line)\n"
               "    print(json.dumps({'runs': [{'win': int(hash((int(seed), ask['params']['n'])) % "
               "1009 < 504.5)}\n"
               "                               for seed in ask['seeds']]}), flush=True)\n");
    write_file("job.yaml", "model: coin\nsweep: {n: {from: 1, to: 60, step: 1}}\n");
    start_coordinator("");
    start("worker.log", "playfarm worker -j1 --simulator \"coin=$PLAYFARM_PYTHON coin.py\"");
    check_in_python("tops = [json.loads(playfarm(f'best job.yaml -q --maximize win --runs 64 --top "
                    "10 --json --seed {seed}'))\n"
                    "        for seed in range(3)]\n"
                    "found = [b for top in tops for b in top['best']]\n"
                    "assert abs(np.mean([b['mean'] for b in found]) - 0.5) < 0.035, found\n"
                    "assert np.mean([abs(b['mean'] - 0.5) <= b['ci95'] for b in found]) >= 0.93\n"
                    "assert all(top['tolerance'] > 0.1 for top in tops)\n");
    assert_contains(shell_ok("playfarm status"), "No jobs.");
}
