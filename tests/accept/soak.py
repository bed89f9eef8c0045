"""Mixed jobs and passing workers for 20 minutes: memory, descriptors and disk stay flat.

SOAK_SECONDS sets another length.
"""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

from harness import BUILD, WORK, finish, playfarm, report, run

SECONDS = float(os.environ.get("SOAK_SECONDS", 1200))
TOYFARM = BUILD / "tests/tools/toyfarm"
JOBS = [
    "runs: 20\nparams: {pause: 2000}\nsweep: {mean: {from: 1, to: 40}, size: [1, 4]}",
    "runs: {min: 50, max: 800, ci95: {hit: 0.05}}\nparams: {pause: 3000, file: data.bin}",
    "runs: 1\nsweep: {mean: {from: 1, to: 5000}}",
    "runs: 300\nkeep_runs: true\nparams: {pause: 1000}\nsweep: {chance: [0.1, 0.9]}",
]
chance = random.Random(1)
os.environ["PLAYFARM_CONNECT"] = "@address"


def start(*words):
    return subprocess.Popen([TOYFARM, *words], cwd=WORK, stderr=subprocess.DEVNULL)


def footprint(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    megabytes = int(status.split("VmRSS:")[1].split()[0]) / 1024
    return megabytes, len(os.listdir(f"/proc/{process.pid}/fd"))


def snapshot(coordinator, stayer):
    time.sleep(3)  # Lets the workers that were killed be noticed.
    state = sum(file.stat().st_size for file in (WORK / "state").iterdir()) / 1024
    return [*footprint(coordinator), *footprint(stayer), state]


def one_round(passing):
    """Returns how many results differ from a local run's."""
    kinds = chance.sample(range(len(JOBS)), 3)
    ids = [run(TOYFARM, "submit", f"{kind}.yaml", "--patience", 30).stdout.strip()
           for kind in kinds]
    passing.append(start("worker", "-j", "2"))
    time.sleep(chance.uniform(0, 0.5))
    leaver = passing.pop(0)
    leaver.send_signal(chance.choice([signal.SIGTERM, signal.SIGKILL]))
    leaver.wait()
    playfarm("cancel", ids[0])
    wrong = 0
    for kind, job in zip(kinds[1:], ids[1:]):
        playfarm("wait", job, "-o", "fetched.h5")
        wrong += (WORK / "fetched.h5").read_bytes() != (WORK / f"{kind}.h5").read_bytes()
    for job in ids:
        playfarm("remove", job)
    return wrong


def soak(coordinator, stayer, passing):
    snapshots, rounds, wrong = [], 0, 0
    begin = time.monotonic()
    for share in (0.25, 1):
        while time.monotonic() < begin + share * SECONDS:
            wrong += one_round(passing)
            rounds += 1
        snapshots.append(snapshot(coordinator, stayer))
    report("soak: results that differ from a local run", wrong, at_most=0,
           note=f"{3 * rounds} jobs, {rounds} workers replaced, {SECONDS:.0f} s")
    limits = {"coordinator's MB": 8, "coordinator's descriptors": 2, "worker's MB": 8,
              "worker's descriptors": 2, "state folder's kB": 16}
    for (name, limit), early, late in zip(limits.items(), *snapshots):
        report(f"soak: growth of the {name}", late - early, at_most=limit, note=f"to {late:.0f}")


(WORK / "data.bin").write_bytes(chance.randbytes(1_500_000))
for index, text in enumerate(JOBS):
    (WORK / f"{index}.yaml").write_text(f"model: toy\n{text}\n")
    run(TOYFARM, "run", f"{index}.yaml", "-j", 16)
lasting = [start("coordinator", "--listen", "127.0.0.1:0", "--address-file", "address", "--state",
                 "state", "--spot-check", "0.1"), start("worker", "-j", "4")]
others = [start("worker", "-j", "2")]
try:
    soak(*lasting, others)
finally:
    for process in lasting + others:
        process.kill()
finish()
