"""What a run costs through a pipe, a port and a plug-in: whole commands on one thread."""

import sys

from harness import BUILD, PLAYFARM, SOURCE, WORK, finish, instructions_each, report, run, usage

EXAMPLES = SOURCE / "examples/external"


def seconds(job, simulator, runs):
    """The least wall and CPU seconds of three; the CPU's include the program's own."""
    tries = [usage(PLAYFARM, "run", job, "-j", 1, "-o", "out.h5", "--runs", runs,
                   "--simulator", simulator) for _ in range(3)]
    return min(wall for wall, _, _ in tries), min(cpu for _, cpu, _ in tries)


def rate(name, job, simulator, cells, runs):
    wall, cpu = seconds(job, simulator, runs)
    report(f"external: runs a CPU second, {name}", cells * runs / cpu,
           note=f"{cells * runs / wall:,.0f} by the clock")
    return cells * runs / cpu


def piped_die(cells):
    (WORK / "die.yaml").write_text(
        f"model: die\nmeasures: [roll]\nsweep: {{n: {{from: 1, to: {cells}, step: 1}}}}\n")
    return "die.yaml", f"die={BUILD / 'tests/bench/pipe_die'}"


def instructions_a_run(job, simulator, cells):
    return instructions_each(lambda runs: [PLAYFARM, "run", job, "-j", 1, "-o", "out.h5", "--runs",
                                           runs, "--simulator", simulator], 1000, 5000) / cells


_, batched, single = (rate(f"C on a pipe, {runs:,} a cell", *piped_die(cells), cells, runs)
                      for cells, runs in ((10, 200000), (10000, 64), (100000, 1)))
report("external: cost of a piped run at 1 a cell, over that at 64", batched / single, at_most=3)
report("external: playfarm's instructions a piped run", instructions_a_run(*piped_die(10), 10),
       at_most=8000)
rate("dice.py", EXAMPLES / "dice.yaml", f"dice={sys.executable} {EXAMPLES / 'dice.py'}", 15, 5000)
rate("minefield.gd", EXAMPLES / "minefield.yaml",
     f"minefield=godot3-server -s {EXAMPLES / 'minefield.gd'} --port={{port}}", 6, 5000)

run("cc", "-O2", "-shared", "-fPIC", "-I", SOURCE / "include", EXAMPLES / "dice.c", "-o", "dice.so")
report("external: instructions a run, the dice plug-in",
       instructions_a_run(EXAMPLES / "dice.yaml", "dice=dice.so", 15), at_most=1000)
finish()
