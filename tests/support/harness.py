"""What the validate, bench and accept scripts share."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD = Path(os.environ["PLAYFARM_BUILD"])
SOURCE = Path(os.environ["PLAYFARM_SOURCE"])
DATA = Path(os.environ["PLAYFARM_DATA"])
PLAYFARM = BUILD / "playfarm"

_folder = tempfile.TemporaryDirectory(prefix="playfarm-")
WORK = Path(_folder.name)
_missed = []


def run(*words, **options):
    """Runs a program in WORK, and ends the script if it fails."""
    done = subprocess.run([str(word) for word in words], cwd=WORK, text=True,
                          capture_output=True, **options)
    if done.returncode != 0:
        sys.exit(f"{' '.join(done.args)} gave {done.returncode}:\n{done.stderr}")
    return done


def playfarm(*words):
    return run(PLAYFARM, *words).stdout


def instructions(*words):
    """Counts the instructions of a whole program under callgrind."""
    report = run("valgrind", "--tool=callgrind", "--fair-sched=yes",
                 f"--callgrind-out-file={WORK / 'callgrind.out'}", *words).stderr
    return int(re.search(r"Collected : (\d+)", report).group(1))


def instructions_each(command_of, few, many):
    """What one more of something costs, where command_of(count) does that many."""
    return (instructions(*command_of(many)) - instructions(*command_of(few))) / (many - few)


def usage(*words):
    """Returns a program's wall seconds, CPU seconds and peak resident megabytes."""
    run("/usr/bin/time", "-o", WORK / "usage", "-f", "%e %U %S %M", *words)
    wall, user, system, peak = map(float, (WORK / "usage").read_text().split())
    return wall, user + system, peak / 1024


def crowding():
    """Wall over CPU time of a short loop on each of two cores: 1 on an idle machine.

    A limit on how long a person waits is multiplied by this, so that other work cannot fail it.
    """
    seconds, start = 0.5, time.perf_counter()
    loops = [subprocess.Popen([BUILD / "tests/bench/spin", str(seconds)]) for _ in range(2)]
    for loop in loops:
        loop.wait()
    return (time.perf_counter() - start) / seconds


def report(name, value, at_least=None, at_most=None, note="", beside=None):
    """Prints one row of figures, and remembers a missed target for finish().

    `beside` is the name and the figure of a peer or a baseline.
    """
    if beside:
        peer, figure = beside
        note = f"{_shown(round(value / figure, 2))} x {peer} ({_shown(figure)}) {note}"
    bounds = [(">=", at_least), ("<=", at_most)]
    target = " ".join(f"{sign} {_shown(limit)}" for sign, limit in bounds if limit is not None)
    met = (at_least is None or value >= at_least) and (at_most is None or value <= at_most)
    verdict = "" if not target else "ok" if met else "MISSED"
    _print_row(name, _shown(value), target, verdict, note)
    if not met:
        _missed.append(name)


def _print_row(name, value, target, verdict, note):
    print(f"{name:<70} {value:>12}  {target:<18} {verdict:<6} {note}".rstrip(), flush=True)


def _shown(number):
    return f"{number:,.0f}" if abs(number) >= 1000 else f"{number:.4g}"


def require_data(relative):
    """Returns a path in the reference data, or ends the script saying that it is skipped."""
    if not (DATA / relative).exists():
        print(f"SKIPPED {Path(sys.argv[0]).name}: {DATA / relative} is missing; set DATA=FOLDER")
        sys.exit(0)
    return DATA / relative


def finish():
    sys.exit(1 if _missed else 0)


if __name__ == "__main__":
    _print_row("Figure", "Measured", "Target", "", "Ratio to a peer or baseline, and notes")
