"""Room evaluations a second in whole searches, and the time that six suggestions take."""

import csv

from harness import PLAYFARM, WORK, finish, playfarm, report, usage

for scoring in ("standard", "eddy"):
    (WORK / "job.yaml").write_text(
        f"model: dungeon\nruns: 20\nparams: {{scoring: {scoring}}}\n"
        "sweep: {preset: [bendy, straight, small, medium, big, mixed]}\n")
    _, seconds, _ = usage(PLAYFARM, "run", "job.yaml", "-j", 1, "-o", f"{scoring}.h5")
    rows = csv.DictReader(playfarm("export", f"{scoring}.h5", "--measure",
                                   "evaluations").splitlines())
    evaluations = sum(20 * float(row["evaluations"]) for row in rows)
    report(f"dungeon: evaluations a CPU second, {scoring}", evaluations / seconds, at_least=300000,
           beside=("Eddy's, as quoted", 3000))

report("dungeon: CPU seconds for six suggestions", usage(PLAYFARM, "room", "suggest")[1],
       at_most=0.1)
finish()
