"""What the farm itself costs: to start, for each cell, with two threads, and beside a bare loop."""

import statistics
import time

from harness import BUILD, PLAYFARM, WORK, finish, instructions, playfarm, report, run, usage

FIGHTS = """model: combat
runs: {runs}
sweep:
  party: {{upgrades: [0, 4, 8, 12]}}
  enemies: {{budgets: [3, 6, 9], sample: 25}}
"""


def job(name, text):
    (WORK / name).write_text(text)
    return name


def start_up():
    one = job("one.yaml", "model: combat\nruns: 1\nparams: {enemies.brute: 1}\n")
    seconds = []
    for _ in range(9):
        start = time.perf_counter()
        playfarm("run", one)
        seconds.append(time.perf_counter() - start)
    report("farm: seconds for a one-run job (median)", statistics.median(seconds))
    report("farm: million instructions for it", instructions(PLAYFARM, "run", one) / 1e6,
           at_most=300)


def threads():
    fights = job("threads.yaml", FIGHTS.format(runs=1000))
    pairs = [[usage(PLAYFARM, "run", fights, "-j", n) for n in (1, 2)] for _ in range(3)]
    report("farm: runs per CPU second, two threads over one",
           statistics.median(one[1] / two[1] for one, two in pairs), at_least=0.9)


def beside_bare_loop():
    """Alternates the two, so that a noisy machine slows both alike."""
    fights = job("long.yaml", FIGHTS.format(runs=3500))
    bare = farm = wall = bare_wall = 0
    while wall < 20:
        seconds, cpu, _ = usage(BUILD / "tests/bench/bare_loop", fights)
        bare, bare_wall = bare + cpu, bare_wall + seconds
        seconds, cpu, _ = usage(PLAYFARM, "run", fights, "-j", 2)
        farm, wall = farm + cpu, wall + seconds
    report("farm: runs per CPU second, over a bare two-thread loop's", bare / farm, at_least=0.97)
    report("farm: cores kept busy by two threads", farm / wall, at_least=0.8 * bare / bare_wall,
           beside=("the bare loop's", bare / bare_wall))


def outside_the_model(rows):
    """Counts everything but the model's bind and run, with one run a cell."""
    cells = job("cells.yaml", "model: combat\nruns: 1\nmeasures: [difficulty, wipe]\nsweep:\n"
                f"  heroes.knight.hp: {{from: 201, to: {200 + rows}}}\n"
                "  heroes.ranger.attack: {from: 1, to: 100}\n"
                "  enemies.brute: {from: 1, to: 10}\n")
    total = instructions(PLAYFARM, "run", cells, "-j", 1)
    listing = run("callgrind_annotate", "--inclusive=yes", "--threshold=100", "--auto=no",
                  WORK / "callgrind.out").stdout
    steps = {line.split(":")[-1].split()[0]: int(line.split()[0].replace(",", ""))
             for line in reversed(listing.splitlines())
             if "sim/combat.c:run " in line or "sim/combat.c:bind " in line}
    assert len(steps) == 2, steps
    return total - sum(steps.values())


start_up()
threads()
beside_bare_loop()
report("farm: instructions a cell outside the model",
       (outside_the_model(120) - outside_the_model(20)) / 100_000, at_most=8000)
finish()
