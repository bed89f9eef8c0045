"""Instructions a fight through the whole program, on the measured fights of Thesis Quest."""

from harness import PLAYFARM, SOURCE, finish, instructions, report, usage
from thesis_fights import read_fights, write_job

RUNS = 32

rows = read_fights("fights-simple.csv")
sample = rows[::5]


def count(name, cases, runs):
    return instructions(PLAYFARM, "run", write_job(name, cases, runs), "-j", 1, "-o", f"{name}.h5")


start_up = count("one", sample[:1], 1)
per_fight = (count("sample", sample, RUNS) - start_up) / (len(sample) * RUNS)
report("combat: instructions a fight", per_fight, at_most=25000)

_, cpu, _ = usage(PLAYFARM, "run", write_job("all", rows, 128), "-j", 1, "-o", "all.h5")
report("combat: fights a CPU second", len(rows) * 128 / cpu)

wall, _, _ = usage(PLAYFARM, "run", SOURCE / "examples/combat/matrix.yaml", "-o", "matrix.h5")
report("combat: seconds for the example matrix", wall, at_most=60)
finish()
