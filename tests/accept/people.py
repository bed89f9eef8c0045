"""Agents against the 65 people of Sharma et al. (ICLR 2022), by the study's own script."""

import os
import sys

from harness import PLAYFARM, finish, report, require_data, run

STUDY = require_data("people")
LEVELS = sorted(path.parent for path in STUDY.glob("*/people.csv"))

for profile, least_passed, least_score in (("seeker", 0.70, 0.78), ("random", 0.65, 0.65)):
    *_, means, score = run(sys.executable, "-B", STUDY / "score.py", PLAYFARM, *LEVELS,
                           env={**os.environ, "PROFILE": profile}).stdout.splitlines()
    report(f"{profile}: passed", float(means.split()[2]), at_least=least_passed)
    report(f"{profile}: score", float(score), at_least=least_score, note=f"pace {means.split()[6]}")
finish()
