"""What `behaviour: standard` promises, and PathOS's own files as they were published."""

import numpy as np
from harness import finish, report
from pathos_levels import FOLDER, level, play

for name in ("scenario1", "scenario3"):
    result = play(500, {"level": level(name), "time_limit": 300, "damage_scale": 0},
                  sweep={"stop_at_goal": [True, False], "behaviour": ["standard", "pathos-plus"]},
                  measures=["backtracking", "reentries", "coverage"])
    for row, rule in enumerate(("to the goal", "all 300 s")):
        for measure, limits in (("backtracking", {"at_most": 0.5}), ("reentries", {"at_most": 0.5}),
                                ("coverage", {"at_least": 1})):
            standard, plus = result[measure][row]
            if measure == "coverage" and row == 0:
                limits = {}  # Only shown: whoever finds the goal sooner covers less.
            report(f"{name}, {rule}: {measure} over pathos-plus's", standard / plus, **limits,
                   note=f"{standard:.3g} against {plus:.3g}")

    low, high = play(1000, {"level": level(name), "time_limit": 300, "damage_scale": 0},
                     sweep={"curiosity": [0, 1]}, measures=["backtracking"])["backtracking"]
    report(f"{name}: backtracking, curiosity 1 over 0", high / low, at_most=1,
           note=f"{high:.3g} against {low:.3g}")

danger = play(100, {"level": level("village"), "time_limit": 117.8},
              sweep={"agent": {"table": str(FOLDER / "truth/agents.csv")}},
              measures=["danger_visits"])["danger_visits"]
# The limits are those that PathOS's own agents are held to.
report("standard: Caution, danger visits", danger[15:25].mean(), at_most=1.2)
report("standard: Aggression, danger visits", danger[5:15].mean(), at_least=4.1)

SAMPLES = FOLDER / "samples"
PROFILES = {"profile": ["random", "explorer", "completionist", "aggressor", "novice"]}
village = {"level": level("village"), "time_limit": 30}
built_in = play(20, village, sweep=PROFILES)["heat"]
from_files = play(20, {**village, "weights_file": str(SAMPLES / "weights-v1.csv"),
                       "profiles_file": str(SAMPLES / "default-profiles.profiles")},
                  sweep=PROFILES)["heat"]
report("PathOS's default files: cells of heat unlike the built-in's",
       np.count_nonzero(built_in != from_files), at_most=0)
for weights in ("weights-v2.csv", "weights-v1-exported.csv"):
    batch = play(1, {**village, "weights_file": str(SAMPLES / weights)},
                 sweep={"agent": {"table": str(SAMPLES / "batch-agents.csv")}})
    report(f"PathOS's batch file with {weights}: agents read",
           np.count_nonzero(batch["drawn_caution"] == [1, 1, 0.8]), at_least=3)
finish()
