"""`tune --match` on the logs of 30 simulated players, whose motives are known."""

import json
import random
from statistics import median

from harness import finish, playfarm, report
from pathos_levels import level, write_job

MOTIVES = ["aggression", "caution", "curiosity", "efficiency"]
TRIALS = 8

village = level("village")
job = write_job(30, {"level": village, "time_limit": 120})
found = {motive: [] for motive in MOTIVES}
for trial in range(TRIALS):
    draw = random.Random(trial)
    planted = {motive: round(draw.uniform(0.1, 0.9), 2) for motive in MOTIVES}
    playfarm("replay", job, "--seed", 100 + trial, "--count", 30, "--log", f"logs{trial}/",
             *(f"--set={motive}={value}" for motive, value in planted.items()))
    playfarm("import", f"logs{trial}", "--level", village["map"], "-o", f"logs{trial}.h5",
             "--set", f"entities={village['entities']}")
    tuned = json.loads(playfarm("tune", job, "--match", f"logs{trial}.h5", "--runs", 512, "--json",
                                *(f"--vary={motive}=0:1" for motive in MOTIVES)))
    for each in tuned["parameters"]:
        found[each["path"]].append((planted[each["path"]], each))

everything = [pair for pairs in found.values() for pair in pairs]
covered = sum(each["low"] <= truth <= each["high"] for truth, each in everything)
report("planted motives within their intervals", covered / len(everything), at_least=0.9)
for motive, pairs in found.items():
    error = median(abs(each["value"] - truth) for truth, each in pairs)
    report(f"{motive}: median width of an interval", median(e["high"] - e["low"] for _, e in pairs),
           note=f"median error {error:.2f}")
report("median width of all intervals", median(e["high"] - e["low"] for _, e in everything),
       at_most=0.8)
finish()
