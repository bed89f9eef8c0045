"""What a run costs through a pipe, a port and a plug-in: whole commands on one thread."""

import sys

from harness import BUILD, PLAYFARM, SOURCE, WORK, finish, report, run, usage

EXAMPLES = SOURCE / "examples/external"


def seconds(job, simulator, runs):
    """The least wall and CPU seconds of three; the CPU's include the program's own."""
    tries = [usage(PLAYFARM, "run", job, "-j", 1, "-o", "out.h5", "--runs", runs,
                   "--simulator", simulator) for _ in range(3)]
    return min(wall for wall, _, _ in tries), min(cpu for _, cpu, _ in tries)


def rate(name, job, simulator, cells, runs, at_least=None):
    wall, cpu = seconds(job, simulator, runs)
    report(f"external: runs a CPU second, {name}", cells * runs / cpu, at_least=at_least,
           note=f"{cells * runs / wall:,.0f} by the clock")


for cells, runs, target in ((10, 200000, 100000), (10000, 64, 100000), (50000, 1, None)):
    (WORK / "die.yaml").write_text(
        f"model: die\nmeasures: [roll]\nsweep: {{n: {{from: 1, to: {cells}, step: 1}}}}\n")
    rate(f"C on a pipe, {runs:,} a cell", "die.yaml", f"die={BUILD / 'tests/bench/pipe_die'}",
         cells, runs, target)
rate("dice.py", EXAMPLES / "dice.yaml", f"dice={sys.executable} {EXAMPLES / 'dice.py'}", 15, 5000)
rate("minefield.gd", EXAMPLES / "minefield.yaml",
     f"minefield=godot3-server -s {EXAMPLES / 'minefield.gd'} --port={{port}}", 6, 5000)

run("cc", "-O2", "-shared", "-fPIC", "-I", SOURCE / "include", EXAMPLES / "dice.c", "-o", "dice.so")
_, cpu = seconds(EXAMPLES / "dice.yaml", "dice=dice.so", 1000000)
report("external: CPU microseconds a run, the dice plug-in", cpu / 15, at_most=0.5)
finish()
