"""Instructions a fight through the whole program, on the measured fights of Thesis Quest."""

from harness import PLAYFARM, finish, instructions, report, usage
from thesis_fights import read_fights, write_job

RUNS = 32
PLAIN = ("a plain tick loop's, as quoted", 228000)

rows = read_fights("fights-simple.csv")
sample = rows[::5]


def per_fight(name, measures):
    """A job of one fight stands for the start-up."""
    one, all_of_them = (
        instructions(PLAYFARM, "run", write_job(job, cases, runs, measures=measures), "-j", 1,
                     "-o", f"{job}.h5")
        for job, cases, runs in ((f"{name}-one", sample[:1], 1), (name, sample, RUNS)))
    return (all_of_them - one) / (len(sample) * RUNS)


report("combat: instructions a fight, all measures", per_fight("every", None), at_most=18000,
       beside=PLAIN)
report("combat: instructions a fight, difficulty and wipe", per_fight("two", "[difficulty, wipe]"),
       at_most=18000, beside=PLAIN)

_, cpu, _ = usage(PLAYFARM, "run", write_job("all", rows, RUNS), "-j", 1, "-o", "all.h5")
report("combat: fights a CPU second", len(rows) * RUNS / cpu)
finish()
