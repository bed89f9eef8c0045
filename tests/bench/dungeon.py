"""The cost of a room's evaluation in whole searches, and that of six suggestions."""

import csv

from harness import PLAYFARM, WORK, finish, instructions, playfarm, report, usage

for scoring in ("standard", "eddy"):
    (WORK / "job.yaml").write_text(
        f"model: dungeon\nruns: 20\nparams: {{scoring: {scoring}}}\n"
        "sweep: {preset: [bendy, straight, small, medium, big, mixed]}\n")
    command = PLAYFARM, "run", "job.yaml", "-j", 1, "-o", f"{scoring}.h5"
    _, seconds, _ = usage(*command)
    rows = csv.DictReader(playfarm("export", f"{scoring}.h5", "--measure",
                                   "evaluations").splitlines())
    evaluations = sum(20 * float(row["evaluations"]) for row in rows)
    report(f"dungeon: evaluations a CPU second, {scoring}", evaluations / seconds,
           beside=("Eddy's, as quoted", 3000))
    report(f"dungeon: instructions an evaluation, {scoring}", instructions(*command) / evaluations,
           at_most=32_000)

command = PLAYFARM, "room", "suggest"
report("dungeon: million instructions for six suggestions", instructions(*command) / 1e6,
       at_most=800, note=f"{usage(*command)[1]:.2f} CPU s")
finish()
