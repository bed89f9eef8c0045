#include "tests/analysis/checks.h"
#include "tests/support/farm.h"

FarmSuite(sensitivity);

Test(sensitivity, recovers_known_effects_and_marks_curves_and_partners)
{
    write_file(
        "sim.py",
        "import json, random, sys\n"
        "numbers = dict(line=20, loss=4, peak=10, left=1, right=1, idle=5, stir=3, zero=0)\n"
        "print(json.dumps({'playfarm': 1, 'version': '1', 'measures': {'y': {}}, 'parameters':\n"
        "    {k: {'type': 'number', 'default': v} for k, v in numbers.items()}}), flush=True)\n"
        "for text in sys.stdin:\n"
        "    ask = json.loads(text)\n"
        "    p = {**numbers, **ask['params']}\n"
        "    y = 2 * p['line'] - 5 * p['loss'] - (p['peak'] - 10) ** 2 + p['zero'] / 2\n"
        "    y += 100 * (p['left'] - 1) * (p['right'] - 1)\n"
        "    print(json.dumps({'runs': [{'y': y + hash((int(s), p['stir'])) % 1000 / 500}\n"
        "                               for s in ask['seeds']]}), flush=True)\n");
    write_file("job.yaml", "model: sim\n");
    check_in_python(
        "command = 'sensitivity job.yaml -q --vary \"*\" -m y --runs 256 --simulator "
        "\"sim=$PLAYFARM_PYTHON sim.py\"'\n"
        "found = {e['path']: e for e in json.loads(playfarm(command + ' --json'))}\n"
        "truth = dict(line=4, loss=-2, peak=-1, zero=0.5, left=0, right=0, idle=0, stir=0)\n"
        "assert list(found)[:4] == list(truth)[:4] and found['idle']['effect'] == 0, found\n"
        "for path, e in found.items():\n"
        "    assert abs(e['effect'] - truth[path]) <= e['ci95'] < 0.3, e\n"
        "    assert (e['clear'], e['curved']) == (truth[path] != 0, path == 'peak'), e\n"
        "    assert e['depends_on'] == dict(left=['right'], right=['left']).get(path, []), e\n"
        "text = ' '.join(playfarm(command + ' -o effects.png').split())\n"
        "assert '+10% line 20 to 22 +4.0' in text and '+1 zero' in text, text\n"
        "assert 'No effect at all: idle.' in text and open('effects.png', 'rb').read(4)[1:] == "
        "b'PNG'\n");
}

Test(sensitivity, intervals_cover_the_true_effect_on_a_rare_outcome)
{
    write_file("job.yaml", "model: toy\nparams: {chance: 0.05}\nsweep: {size: [1, 2]}\n");
    check_in_python("found = [json.loads(subprocess.check_output('toyfarm sensitivity job.yaml -q "
                    "--vary chance -m hit '\n"
                    "         f'--by 50% --runs 200 --json --seed {seed}', shell=True))[0] for "
                    "seed in range(30)]\n"
                    "assert np.mean([abs(e['effect'] - 0.025) <= e['ci95'] < 0.03 for e in found]) "
                    ">= 0.93, found\n");
}

Test(sensitivity, gives_no_effect_to_a_monster_that_is_not_there)
{
    write_file("job.yaml", "model: combat\nsweep: {enemies.brute: [3, 4]}\n");
    const char *command = "playfarm sensitivity job.yaml --vary 'monsters.*.hp' --measure "
                          "difficulty --runs 128 --json";
    write_file("here.json", shell_ok("%s", command));
    check_in_python(
        "found = json.load(open('here.json'))\n"
        "assert found[0]['path'].startswith('monsters.brute.') and found[0]['effect'] > 0\n"
        "assert all(e['effect'] == 0 for e in found if '.brute.' not in e['path']) and len(found) "
        "> 5\n");
    assert_refused("playfarm sensitivity job.yaml --vary 'dragons.*' -m wipe", "matches no number");
    assert_refused("playfarm sensitivity job.yaml --vary time_limt -m wipe",
                   "did you mean 'time_limit'");
}

Test(sensitivity, steps_down_from_a_limit_and_scales_what_an_axis_sets)
{
    write_file("job.yaml", "model: toy\nparams: {chance: 1}\nsweep: {mean: [10, 30]}\n");
    assert_contains(shell_ok("toyfarm sensitivity job.yaml --vary chance -m hit"),
                    "-10% chance  1 to 0.9");
    const char *command = "toyfarm sensitivity job.yaml --vary mean -m value";
    const char *text = shell_ok("%s", command);
    assert_contains(text, "+10% mean  in each cell  +2.00");
    start_coordinator("");
    start("worker.log", "toyfarm worker -j2");
    cr_assert_str_eq(shell_ok("%s", command), text);
}
