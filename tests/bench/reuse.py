"""What the store of runs saves, and costs, in CPU time, for the starter game with 33 monsters."""

import os
import shutil

from harness import PLAYFARM, WORK, finish, playfarm, report, usage

NAMES = [f"monster{i}" for i in range(33)]
TRIALS = 3


def write_sheet(first_hp):
    rows = [f"{name},{20 + 3 * i if i else first_hp},1d6+{i % 5},"
            for i, name in enumerate(NAMES)]
    (WORK / "game/monsters.csv").write_text("\n".join(["Name,HP,Attack,Notes", *rows]))


def cpu(runs, store_size="2G"):
    os.environ.update(PLAYFARM_STORE=str(WORK / "store"), PLAYFARM_STORE_SIZE=store_size)
    return usage(PLAYFARM, "run", "game/job.yaml", "-j1", "--runs", runs)[1]


def trial():
    shutil.rmtree(WORK / "store", ignore_errors=True)
    write_sheet(20)
    figures = [cpu(256, "0"), cpu(256), cpu(512, "0"), cpu(512)]
    write_sheet(30)
    return [*figures, cpu(256)]


playfarm("init", "combat", "game")
(WORK / "game/job.yaml").write_text("""\
model: combat
params: {rules: rules.yaml}
sweep:
  party: {upgrades: {from: 0, to: 12, step: 1}}
  enemies: {each: all, counts: [1, 2, 3, 4]}
""")
plain, first, plain_doubled, doubled, edited = map(min, zip(*(trial() for _ in range(TRIALS))))
report("Reuse: a first job's CPU time, over one with no store", first / plain, at_most=1.05,
       note=f"{plain:.2f} s")
report("Reuse: the same after an edit to 3% of the cells", edited / plain, at_most=0.15)
report("Reuse: the same after doubling the runs", doubled / plain_doubled, at_most=0.6)
finish()
