"""What the checks of the ways to install share."""

import subprocess

from harness import SOURCE, WORK, playfarm, run
from verdict import check

SMALL = ["--runs", "2", "--sweep", "time_limit=20"]


def clone(folder):
    """Holds what is committed, and nothing else."""
    run("git", "-c", "safe.directory=*", "clone", "--quiet", f"file://{SOURCE}", folder)
    return folder


def runs_a_matrix(label, prefix, start=(), same_bytes=True):
    """Runs and draws the installed example, each command being put after the words of start."""
    examples = prefix / "share/doc/playfarm/examples"
    folder = WORK / f"use of {label}"
    folder.mkdir()
    folder.chmod(0o777)
    for job, options in (("combat/matrix.yaml", SMALL), ("explore/keep.yaml", ["--runs", "5"])):
        result = folder / f"{job.split('/')[0]}.h5"
        run(*start, prefix / "bin/playfarm", "run", examples / job, *options, "-o", result)
        playfarm("run", SOURCE / "examples" / job, *options, "-o", "expected.h5")
        if same_bytes:
            check(f"{label}: {job} has this build's bytes",
                  result.read_bytes() == (WORK / "expected.h5").read_bytes())
        else:
            check(f"{label}: {job} has this build's values",
                  subprocess.run(["h5diff", result, WORK / "expected.h5"]).returncode == 0)
    run(*start, prefix / "bin/playfarm", "plot", folder / "combat.h5", "--x", "enemy_rating",
        "--y", "party_strength", "-o", folder / "matrix.png")
    check(f"{label}: the matrix is drawn", (folder / "matrix.png").read_bytes()[1:4] == b"PNG")
