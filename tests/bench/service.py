"""One coordinator with 5,000 workers of 16 threads, and one on a disk that takes 2 s to sync."""

import contextlib
import json
import os
import subprocess
import time

from harness import BUILD, SOURCE, WORK, finish, playfarm, report, run
from processes import cpu_seconds, peak_megabytes

TOYFARM = BUILD / "tests/tools/toyfarm"
LINK = ["--connect", "@address", "--coordinator-key", "coordinator.pub"]
CLIENT = [*LINK, "--key", "client.key", "--patience", "30"]
WORKERS, THREADS, RUN_SECONDS = 5000, 16, 2


@contextlib.contextmanager
def started(*words, **options):
    with subprocess.Popen(list(map(str, words)), cwd=WORK, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def coordinator(state, **options):
    (WORK / "address").unlink(missing_ok=True)
    return started(TOYFARM, "coordinator", "--listen", "127.0.0.1:0", "--state", state,
                   "--address-file", "address", "--key", "coordinator.key", "--allow-workers",
                   "worker.pub", "--allow-clients", "client.pub",
                   stderr=open(WORK / f"{state}.log", "w"), **options)


def status():
    return json.loads(playfarm("status", "--json", *CLIENT))


def submit(text):
    (WORK / "job.yaml").write_text(f"model: toy\nruns: 1\nmeasures: [value]\n{text}\n")
    run(TOYFARM, "submit", "job.yaml", *CLIENT)


def busy_threads(stand_ins):
    os.write(stand_ins.stdin.fileno(), b"?")
    return float(stand_ins.stdout.readline())


def feed_large_farm(server, stand_ins):
    deadline = time.monotonic() + 180
    while len(status()["workers"]) < WORKERS:
        assert time.monotonic() < deadline, "the workers did not all join"
        time.sleep(1)
    submit("sweep: {mean: {from: 1, to: 4000}, spread: {from: 1, to: 4000}}")
    time.sleep(30)
    busy_threads(stand_ins)
    start, cpu = time.monotonic(), cpu_seconds(server)
    time.sleep(90)
    cores = (cpu_seconds(server) - cpu) / (time.monotonic() - start)
    report("service: share of 80,000 threads that are busy",
           busy_threads(stand_ins) / (WORKERS * THREADS), at_least=0.95)
    report("service: cores that their coordinator uses", cores, at_most=0.5)
    report("service: its peak MB", peak_megabytes(server), at_most=1000)
    report("service: workers that it dropped", WORKERS - len(status()["workers"]), at_most=0)


def runs_a_second(seconds=20):
    start, before = time.monotonic(), status()["jobs"][0]["runs_done"]
    time.sleep(seconds)
    return (status()["jobs"][0]["runs_done"] - before) / (time.monotonic() - start)


def slow_the_disk():
    submit("params: {pause: 2000}\nsweep: {mean: {from: 1, to: 1000000}}")
    time.sleep(3)
    fast = runs_a_second()
    (WORK / "slow-disk").touch()
    slow = runs_a_second()
    report("service: throughput with syncs of 2 s, over a fast disk's", slow / fast, at_least=0.9)
    report("service: workers lost meanwhile",
           (WORK / "slow.log").read_text().count("joined") - 1, at_most=0)


playfarm("keygen")
run("cc", "-x", "c", "-shared", "-fPIC", SOURCE / "tests/support/troubles.h", "-o", "troubles.so")
with coordinator("slow", env={**os.environ, "LD_PRELOAD": str(WORK / "troubles.so")}):
    with started(TOYFARM, "worker", "-j16", *LINK, "--key", "worker.key",
                 stderr=subprocess.DEVNULL):
        slow_the_disk()
(WORK / "slow-disk").unlink()
with coordinator("large") as large:
    status()
    with started(BUILD / "tests/tools/stand_ins", (WORK / "address").read_text().strip(), WORKERS,
                 "worker.key", "coordinator.pub", THREADS, RUN_SECONDS, stdin=subprocess.PIPE,
                 stdout=subprocess.PIPE) as farm:
        feed_large_farm(large, farm)
finish()
