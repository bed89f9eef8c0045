"""Tasks a second through one coordinator: 1,000 workers, CURVE, the journal, one run a task."""

import json
import os
import subprocess
import time
from pathlib import Path

from harness import BUILD, WORK, finish, playfarm, report, run

WORKERS, TASKS = 1000, 300_000
TOYFARM = BUILD / "tests/tools/toyfarm"
CLIENT = ["--connect", "@address", "--key", "client.key", "--coordinator-key", "coordinator.pub"]


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def workers():
    return len(json.loads(playfarm("status", "--json", "--patience", 30, *CLIENT))["workers"])


def measure(coordinator):
    workers()
    address = (WORK / "address").read_text().strip()
    with subprocess.Popen([BUILD / "tests/tools/stand_ins", address, str(WORKERS), "worker.key",
                           "coordinator.pub"], cwd=WORK, stdin=subprocess.PIPE):
        deadline = time.monotonic() + 60
        while workers() < WORKERS:
            assert time.monotonic() < deadline, "the workers did not all join"
            time.sleep(0.2)
        start, cpu = time.perf_counter(), cpu_seconds(coordinator)
        run(TOYFARM, "submit", "job.yaml", "--wait", *CLIENT, timeout=300)
        seconds, cpu = time.perf_counter() - start, cpu_seconds(coordinator) - cpu
        assert workers() == WORKERS, "some workers were dropped"
    report("coordinator: tasks a second from 1,000 workers", TASKS / seconds, at_least=20_000)
    report("coordinator: CPU microseconds a task", cpu / TASKS * 1e6)
    report("coordinator: cores that one of its own can feed at 0.1 s a task", 0.1 * TASKS / cpu)


playfarm("keygen")
(WORK / "job.yaml").write_text("model: toy\nruns: 1\nmeasures: [value]\n"
                               f"sweep: {{mean: {{from: 1, to: {TASKS}}}}}\n")
with subprocess.Popen([TOYFARM, "coordinator", "--listen", "127.0.0.1:0", "--state", "state",
                       "--address-file", "address", "--task-runs", "1", "--key", "coordinator.key",
                       "--allow-workers", "worker.pub", "--allow-clients", "client.pub"],
                      cwd=WORK, stderr=subprocess.DEVNULL) as process:
    try:
        measure(process)
    finally:
        process.terminate()
finish()
