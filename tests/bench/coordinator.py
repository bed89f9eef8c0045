"""Tasks a second through one coordinator: 1,000 workers, CURVE, the journal, one run a task."""

import json
import subprocess
import time

from harness import BUILD, WORK, finish, playfarm, report, run
from processes import cpu_seconds, peak_megabytes

TASKS = 300_000
TOYFARM = BUILD / "tests/tools/toyfarm"
CLIENT = ["--connect", "@address", "--key", "client.key", "--coordinator-key", "coordinator.pub"]


def workers():
    return len(json.loads(playfarm("status", "--json", "--patience", 30, *CLIENT))["workers"])


def time_job(coordinator, n_workers):
    workers()
    address = (WORK / "address").read_text().strip()
    with subprocess.Popen([BUILD / "tests/tools/stand_ins", address, str(n_workers), "worker.key",
                           "coordinator.pub"], cwd=WORK, stdin=subprocess.PIPE):
        deadline = time.monotonic() + 60
        while workers() < n_workers:
            assert time.monotonic() < deadline, "the workers did not all join"
            time.sleep(0.2)
        start, cpu = time.perf_counter(), cpu_seconds(coordinator)
        run(TOYFARM, "submit", "job.yaml", "--wait", *CLIENT, timeout=300)
        seconds, cpu = time.perf_counter() - start, cpu_seconds(coordinator) - cpu
        assert workers() == n_workers, "some workers were dropped"
    return seconds, cpu, peak_megabytes(coordinator)


def measure(n_workers):
    """Returns the job's seconds, and the coordinator's CPU seconds and peak megabytes."""
    (WORK / "address").unlink(missing_ok=True)
    with subprocess.Popen([TOYFARM, "coordinator", "--listen", "127.0.0.1:0", "--state",
                           f"state-{n_workers}", "--address-file", "address", "--task-runs", "1",
                           "--key", "coordinator.key", "--allow-workers", "worker.pub",
                           "--allow-clients", "client.pub"],
                          cwd=WORK, stderr=subprocess.DEVNULL) as coordinator:
        try:
            return time_job(coordinator, n_workers)
        finally:
            coordinator.terminate()


playfarm("keygen")
(WORK / "job.yaml").write_text("model: toy\nruns: 1\nmeasures: [value]\n"
                               f"sweep: {{mean: {{from: 1, to: {TASKS}}}}}\n")
(_, few_cpu, few_peak), (seconds, cpu, peak) = measure(100), measure(1000)
report("coordinator: tasks a second from 1,000 workers", TASKS / seconds)
report("coordinator: CPU microseconds a task", cpu / TASKS * 1e6, at_most=3 * few_cpu / TASKS * 1e6,
       beside=("that with 100 workers", few_cpu / TASKS * 1e6))
report("coordinator: peak MB", peak, beside=("that with 100 workers", few_peak))
finish()
