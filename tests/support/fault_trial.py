"""Runs jobs one after another through seeded, overlapping faults, and compares their bytes."""

import os
import random
import re
import sys
import time

import faulty_farm as faults
from faulty_farm import HOSTS, WORKERS, Process, link_options
from harness import SOURCE, WORK, finish, report
from workload import local_bytes, write_matrix

# On both sides of the 5 s of silence after which a peer is given up.
DURATIONS = [0.2, 0.5, 1.5, 3, 7]
RECOVERY_SECONDS = 120


def kinds_of_fault(farm):
    """Returns, by name, what each kind can hit and how it begins."""
    def on_process(fault):
        return lambda name: fault(farm[name])

    return {
        "kill a worker": (WORKERS, on_process(faults.kill)),
        "terminate a worker": (WORKERS, on_process(faults.terminate)),
        "freeze a worker": (WORKERS, on_process(faults.freeze)),
        "kill the coordinator": (["coordinator"], on_process(faults.kill)),
        "terminate the coordinator": (["coordinator"], on_process(faults.terminate)),
        "freeze the coordinator": (["coordinator"], on_process(faults.freeze)),
        "partition a host": (HOSTS, faults.partition),
        "lose 30% of packets": (HOSTS, faults.lose_packets),
        "slow a link": (HOSTS, faults.slow_link),
        "hang a run": (["game"], lambda _: faults.hang_a_run()),
        "slow the disk": (["disk"], lambda _: faults.slow_disk()),
        "fill the disk": (["disk"], lambda _: faults.fill_disk()),
    }


def plan(kinds, count, chance):
    """Returns (time, description, fault) for each start and repair. Every kind has its turn."""
    order = [name for _ in range(count) for name in chance.sample(list(kinds), len(kinds))]
    events, free_at, now = [], {}, 1.0
    for name in order[:count]:
        targets, begin = kinds[name]
        target = chance.choice(targets)
        now = max(now + chance.uniform(0.3, 1.5), free_at.get(target, 0) + 1)
        free_at[target] = now + chance.choice(DURATIONS[-2:] if target == "disk" else DURATIONS)
        fault = begin(target)
        events += [(now, f"{name}: {target}", fault), (free_at[target], f"end {name}", fault)]
    return sorted(events, key=lambda event: event[0])


class Client:
    """Keeps one job in the farm: a combat matrix, a set of heatmaps and a program, by turns."""

    def __init__(self):
        write_matrix(WORK / "matrix.yaml", cpu_seconds=2)
        (WORK / "game.sh").write_text(faults.GAME_SCRIPT)
        (WORK / "game.yaml").write_text("model: game\nruns: 200\nmeasures: [x]\n")
        jobs = [["matrix.yaml"], [SOURCE / "examples/explore/vault.yaml", "--runs", "200"],
                ["game.yaml", *faults.GAME]]
        self.jobs = [(job, local_bytes(*job)) for job in jobs]
        self.same = self.different = 0
        self.process = None

    def submit(self):
        number = self.same + self.different
        job, self.expected = self.jobs[number % len(self.jobs)]
        self.process = Process("client", "submit", *job, "--id", f"{number + 1:x}", "-o", "farm.h5",
                               "--quiet", "--patience", "600", *link_options("client"))

    def is_idle(self):
        """Judges a job that has just ended."""
        code = self.process.child.poll()
        if code == 0:
            is_same = (WORK / "farm.h5").read_bytes() == self.expected
            self.same += is_same
            self.different += not is_same
            (WORK / "farm.h5").unlink()
        elif code is not None:
            expect_full_disk("the client", self.process)
            self.process.start()
        return code == 0


def expect_full_disk(name, process):
    """A full disk may refuse a new job, or a start. Nothing else may end a process."""
    if process.child.returncode not in (1, 2) or not any(
            cause in process.last_line() for cause in ("disk is full", "No space", "disk has")):
        sys.exit(f"{name} ended with {process.child.returncode}: {process.last_line()}")


def supervise(farm):
    time.sleep(0.05)
    for name, process in farm.items():
        if not process.is_down and process.child.poll() is not None:
            expect_full_disk(name, process)
            process.start()


def endure(farm, client, events, diary):
    client.submit()
    start = time.monotonic()
    for due, description, fault in events:
        while time.monotonic() - start < due:
            supervise(farm)
            if client.is_idle():
                client.submit()
        diary.append(f"{time.strftime('%T')} {description}")
        next(fault, None)
    deadline = time.monotonic() + RECOVERY_SECONDS
    while not client.is_idle():
        supervise(farm)
        if time.monotonic() > deadline:
            sys.exit(f"the job is unfinished {RECOVERY_SECONDS} s after the last repair")


def run_trial(count, must_hit=None):
    """At least must_hit restarts, and full disks, must catch a job. FAULT_SEED picks the plan."""
    seed = int(os.environ.get("FAULT_SEED", "1"))
    client, diary = Client(), []
    farm = faults.start_farm()
    try:
        endure(farm, client, plan(kinds_of_fault(farm), count, random.Random(seed)), diary)
    except BaseException:
        print(f"--- faults of seed {seed}", *diary[-30:], sep="\n")
        for log in sorted(WORK.glob("*.log")):
            print(f"--- {log.name}", *log.read_text().splitlines()[-30:], sep="\n")
        raise
    finally:
        faults.stop_farm(farm)
    log = farm["coordinator"].log.read_text()
    report(f"faults: results with a local run's bytes, through {count} faults", client.same,
           at_least=1, note=f"seed {seed}")
    report("faults: results that differ", client.different, at_most=0)
    report("faults: restarts that caught a job", len(re.findall(r"resumes.*\n.*listening", log)),
           at_least=must_hit)
    report("faults: stalls of a job on the full disk", log.count("waiting for its journal"),
           at_least=must_hit)
    report("faults: runs that hung", len(list(WORK.glob("hung.*"))), at_least=must_hit)
    finish()
