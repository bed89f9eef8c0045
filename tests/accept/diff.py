"""How often `diff` raises a false alarm, and how many real changes it finds."""

import json

import h5py
import numpy as np

from harness import WORK, finish, playfarm, report

PATCH = [word for variant, attack in
         [("minotaur", 25), ("orc_fighter", 38), ("skeleton_fighter", 25), ("statue", 18)]
         for word in ("--set", f"monsters.brute.variants.{variant}.attack={attack}")]


def write_job(runs, upgrades, sample):
    (WORK / "job.yaml").write_text(f"""
model: combat
runs: {runs}
sweep:
  party: {{upgrades: {upgrades}, strategies: [balanced]}}
  enemies: {{budgets: [2, 3, 4, 5, 6, 8], sample: {sample}}}
""")


def simulate(name, seed, *options):
    playfarm("run", "job.yaml", "--seed", seed, "-o", name, *options)
    return name


def diff(before, after):
    return json.loads(playfarm("diff", before, after, "--json"))


def false_alarms(title, n_seeds, runs, upgrades, sample):
    """Every pair of seeds is a trial."""
    write_job(runs, upgrades, sample)
    names = [simulate(f"{seed}.h5", seed) for seed in range(n_seeds)]
    trials = [diff(a, b) for i, b in enumerate(names) for a in names[:i]]
    alarms = sum(trial["changed"] > 0 for trial in trials)
    report(f"diff: false alarms, {trials[0]['cells']:,} cells, {title} (%)",
           100 * alarms / len(trials), at_most=1, note=f"{alarms} of {len(trials)} trials")


def difficulty(name):
    with h5py.File(WORK / name) as result:
        labels = [list(result[axis].asstr()) for axis in ("party", "enemies")]
        return result["difficulty"][:], labels


def power():
    """The truth comes from 4,096 runs a side, on streams that the trial does not use."""
    write_job(1024, [0, 4, 8], 25)
    old, (parties, groups) = difficulty(simulate("old.h5", 100, "--runs", 4096))
    new, _ = difficulty(simulate("new.h5", 100, "--runs", 4096, *PATCH))
    moved = abs(new - old) >= 0.15
    found = np.zeros_like(moved)
    for change in diff(simulate("a.h5", 1), simulate("b.h5", 2, *PATCH))["changes"]:
        if change["measure"] == "difficulty":
            cell = change["cell"]
            found[parties.index(cell["party"]), groups.index(cell["enemies"])] = True
    barely = moved & (abs(new - old) < 0.2)
    report("diff: cells moved by 0.15 or more that it finds (%)", 100 * found[moved].mean(),
           at_least=80, note=f"of {moved.sum()}, among {moved.size} cells")
    report("diff: the same, for those moved by less than 0.2 (%)", 100 * found[barely].mean(),
           note=f"of {barely.sum()}")
    report("diff: untouched cells that it lists", int(found[new == old].sum()),
           note=f"of {(new == old).sum()}")


false_alarms("1,024 runs", 40, 1024, [3], 2)
false_alarms("stopped early", 30, "{min: 16, max: 256, ci95: {difficulty: 0.15}}", [0, 6], 25)
false_alarms("16 runs", 25, 16, [0, 3, 6, 9], 150)
power()
finish()
