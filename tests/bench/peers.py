"""The farm beside Dask distributed and GNU parallel, each with two single-threaded workers.

Each system is started once, and then given batches of tasks. Efficiency is the CPU time that the
tasks need over the CPU time that all of the system's processes spend, its client's included.
"""

import ctypes
import json
import logging
import re
import resource
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from harness import BUILD, PLAYFARM, SOURCE, WORK, finish, playfarm, report, run

WORKERS = 2
BATCHES = {0.001: 1000, 0.1: 40}  # Seconds a task: tasks.


def spin(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def cpu_seconds():
    """Of this process and all under it, living or ended.

    The kernel's clocks serve where there is one, since /proc counts in steps of 10 ms.
    """
    import psutil
    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    living = sum(process_seconds(child.pid) + sum(child.cpu_times()[2:4])
                 for child in psutil.Process().children(recursive=True))
    return time.process_time() + ended.ru_utime + ended.ru_stime + living


def process_seconds(pid):
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def timed(action, *arguments):
    """Returns wall and CPU seconds."""
    cpu, wall = cpu_seconds(), time.perf_counter()
    action(*arguments)
    return time.perf_counter() - wall, cpu_seconds() - cpu


class Farm:
    """A coordinator with CURVE and its journal. A task is a cell of fights, cut short if empty."""
    name, empty_tasks = "playfarm", 50_000
    link = ["--connect", "@address", "--coordinator-key", "coordinator.pub", "--key"]

    def __init__(self):
        playfarm("keygen")
        self.run_seconds = self.cost_of_a_run()

    @staticmethod
    def write_job(cells, runs, time_limit=300):
        (WORK / "job.yaml").write_text(json.dumps({
            "model": "combat", "runs": runs, "measures": ["difficulty"],
            "params": {"enemies.brute": 3},
            "sweep": {"time_limit": [round(time_limit + i / 1000, 3) for i in range(cells)]}}))

    def cost_of_a_run(self):
        def cost(runs):
            self.write_job(1, runs)
            return timed(playfarm, "run", "job.yaml", "-j", WORKERS, "-o", "alone.h5")[1]
        runs = 500_000
        return (cost(runs + 1) - cost(1)) / runs

    def start(self, task_runs=1):
        (WORK / "address").unlink(missing_ok=True)
        with open(WORK / "log", "w") as log:
            def spawn(*words):
                return subprocess.Popen([PLAYFARM, *words], cwd=WORK, stderr=log)
            self.processes = [spawn(
                "coordinator", "--listen", "tcp://127.0.0.1:*", "--address-file", "address",
                "--state", "state", "--key", "coordinator.key", "--allow-workers", "worker.pub",
                "--allow-clients", "client.pub", "--task-runs", str(task_runs),
                "--metrics", "127.0.0.1:0")]
            while not (WORK / "address").exists() and self.processes[0].poll() is None:
                time.sleep(0.001)
            self.processes += [spawn("worker", "-j1", *self.link, "worker.key")
                               for _ in range(WORKERS)]

    def prepare(self, tasks, seconds):
        runs = max(round(seconds / self.run_seconds), 1)
        self.stop()
        self.start(runs)
        while (WORK / "log").read_text().count("joined with") < WORKERS:
            time.sleep(0.01)
        self.write_job(*((tasks, runs) if seconds else (1, tasks, 0.001)))

    def useful_seconds(self, tasks, seconds):
        """A fight's cost varies with the machine's load, so this asks the threads that fought."""
        return sum(max(int(thread.read_text().split()[0]) / 1e9
                       for thread in Path(f"/proc/{worker.pid}/task").glob("*/schedstat"))
                   for worker in self.processes[1:])

    def work(self, tasks, seconds):
        playfarm("submit", "job.yaml", "-q", "-o", "farm.h5", *self.link, "client.key")
        port = re.search(r"metrics on port (\d+)", (WORK / "log").read_text()).group(1)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        figures = direct.open(f"http://127.0.0.1:{port}/metrics").read().decode()
        if int(re.search(r"^playfarm_tasks_total (\d+)", figures, re.MULTILINE).group(1)) < tasks:
            sys.exit("the farm used fewer tasks than were asked for")

    def first_result(self):
        self.write_job(1, 1)
        self.start()
        self.work(1, 0)

    def stop(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()


class Peer:
    def prepare(self, tasks, seconds):
        pass

    def useful_seconds(self, tasks, seconds):
        return tasks * seconds

    def first_result(self):
        self.work(1, 0)

    def stop(self):
        pass


class Dask(Peer):
    name, empty_tasks = "Dask", 3000

    def first_result(self):
        from distributed import Client
        self.client = Client(n_workers=WORKERS, threads_per_worker=1, host="127.0.0.1",
                             dashboard_address="127.0.0.1:0", local_directory=WORK,
                             scheduler_kwargs={"dashboard": False}, silence_logs=logging.ERROR)
        self.work(1, 0)

    def work(self, tasks, seconds):
        self.futures = self.client.map(spin, [seconds] * tasks, pure=False)
        self.client.gather(self.futures)

    def prepare(self, tasks, seconds):
        """Forgetting the last batch is not charged to the next."""
        self.futures = None
        while self.client.cluster.scheduler.tasks:
            time.sleep(0.05)

    def stop(self):
        self.client.close()


class Parallel(Peer):
    name, empty_tasks = "GNU parallel", 1000

    def work(self, tasks, seconds):
        task = BUILD / "tests/bench/spin" if seconds else "true"
        run("env", f"PARALLEL_HOME={WORK}", "PARALLEL_SHELL=/bin/sh", "parallel", f"-j{WORKERS}",
            task, input=f"{seconds}\n" * tasks)


def measure(system):
    """Returns empty tasks a second, by the clock and by the CPU."""
    try:
        report(f"{system.name}: seconds from a cold start to the first result",
               timed(system.first_result)[0])
        system.prepare(system.empty_tasks, 0)
        wall, cpu = timed(system.work, system.empty_tasks, 0)
        report(f"{system.name}: empty tasks a second", system.empty_tasks / wall,
               note=f"{system.empty_tasks / cpu:,.0f} a CPU second")
        for seconds, tasks in BATCHES.items():
            system.prepare(tasks, seconds)
            spent = timed(system.work, tasks, seconds)[1]
            report(f"{system.name}: efficiency at {seconds * 1000:g} ms a task, %",
                   100 * system.useful_seconds(tasks, seconds) / spent,
                   at_least=92 if isinstance(system, Farm) else None)
        return system.empty_tasks / wall, system.empty_tasks / cpu
    finally:
        system.stop()


if __name__ == "__main__":
    run(SOURCE / "deploy/install-deps.sh", "peers")
    ours, *theirs = (measure(system()) for system in (Farm, Parallel, Dask))
    by_clock, by_cpu = (own / max(others) for own, *others in zip(ours, *theirs))
    report("playfarm: empty tasks a CPU second, over the better peer's", by_cpu, at_least=80,
           note=f"{by_clock:.0f} by the clock")
    finish()
