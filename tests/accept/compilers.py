"""Every model's starter job gives the same bytes from this build and from one made with clang."""

import os

from harness import BUILD, SOURCE, WORK, finish, playfarm, report, run

other = BUILD / "clang"
run("make", "-C", SOURCE, f"BUILD={other}", "CC=clang", "CFLAGS=-O2 -march=native",
    env={**os.environ, "MAKEFLAGS": ""})
for model in (line.split()[0] for line in playfarm("describe").splitlines()):
    if model == "logs":  # It plays back records, and has no starter.
        continue
    playfarm("init", model, model)
    playfarm("run", f"{model}/job.yaml", "-o", "ours.h5")
    run(other / "playfarm", "run", f"{model}/job.yaml", "-o", "theirs.h5")
    differs = (WORK / "ours.h5").read_bytes() != (WORK / "theirs.h5").read_bytes()
    report(f"{model}: results that differ between gcc and clang", differs, at_most=0)
finish()
