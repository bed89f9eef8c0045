"""Time and memory at the usual size and at ten times that, along each way that a job can grow."""

import json
import random
import subprocess
import time

import h5py
from harness import BUILD, PLAYFARM, WORK, finish, playfarm, report, run, usage
from processes import cpu_seconds, peak_megabytes

TOYFARM = BUILD / "tests/tools/toyfarm"


def run_job(program=PLAYFARM, **job):
    """Returns CPU seconds and peak megabytes."""
    (WORK / "job.yaml").write_text(json.dumps(job))
    return usage(program, "run", "job.yaml", "-j", 1, "-o", "result.h5")[1:]


def cells(count):
    return run_job(TOYFARM, model="toy", runs=1, sweep={"mean": {"from": 1, "to": count}})


def table_rows(count):
    rows = (f"{100 + i % 997},{1 + i // 997},{1 + i % 3}\n" for i in range(count))
    (WORK / "rows.csv").write_text("heroes.knight.hp,heroes.ranger.attack,enemies.minion\n"
                                   + "".join(rows))
    return run_job(model="combat", runs=1, sweep={"fight": {"table": "rows.csv"}})


def explore(n_tiles, n_entities):
    """A square hall with a pillar every few tiles, and harmless things scattered about."""
    side = round(n_tiles ** 0.5)
    grid = [["#" if x % 7 > 4 and y % 7 > 3 else "." for x in range(side)] for y in range(side)]
    floor = [(x, y) for y, row in enumerate(grid) for x, tile in enumerate(row) if tile == "."]
    start, *spots = random.Random(1).sample(floor, n_entities + 1)
    (WORK / "hall.txt").write_text("".join("".join(row) + "\n" for row in grid))
    (WORK / "things.csv").write_text("name,type,x,y\n" + "".join(
        f"e{i},{('collectible', 'poi')[i % 2]},{x},{y}\n" for i, (x, y) in enumerate(spots)))
    level = {"map": "hall.txt", "entities": "things.csv", "start": dict(zip("xy", start))}
    return run_job(model="explore", runs=1000, params={"level": level})


def map_tiles(count):
    return explore(count, 50)


def entities(count):
    return explore(160 * 160, count)


def units(count):
    """More monsters also make a fight longer, so this is the cost of 1,000 minutes of fighting."""
    arena = ["KRC".center(32, "."), *["." * 32] * 21, *["m" * 32] * 10]
    (WORK / "rules.yaml").write_text(
        json.dumps({"extends": "thesis-quest", "arena": "\n".join(arena)}))
    runs = 10 ** 7 // count ** 2
    sturdy = {f"heroes.{hero}.hp": 30000 for hero in ("knight", "ranger", "cleric")}
    cpu, peak = run_job(model="combat", runs=runs,
                        params={"rules": "rules.yaml", "enemies.minion": count, **sturdy})
    with h5py.File(WORK / "result.h5") as result:
        return cpu * 60_000 / (runs * float(result["duration"][()])), peak


def with_coordinator(state, work):
    """Returns the coordinator's own CPU seconds and peak megabytes, from its start."""
    (WORK / "address").unlink(missing_ok=True)
    with subprocess.Popen([TOYFARM, "coordinator", "--listen", "127.0.0.1:0", "--state", state,
                           "--address-file", "address"],
                          cwd=WORK, stderr=subprocess.DEVNULL) as coordinator:
        try:
            while not (WORK / "address").exists() and coordinator.poll() is None:
                time.sleep(0.01)
            with subprocess.Popen([TOYFARM, "worker", "-j1", "--connect", "@address"], cwd=WORK,
                                  stderr=subprocess.DEVNULL) as worker:
                try:
                    work()
                finally:
                    worker.terminate()
            return cpu_seconds(coordinator), peak_megabytes(coordinator)
        finally:
            coordinator.terminate()


def submit(count):
    (WORK / "job.yaml").write_text("model: toy\nruns: 4\nsweep: {mean: [1, 2, 3]}\n")
    for seed in range(count):
        job = run(TOYFARM, "submit", "job.yaml", "--seed", seed, "--connect", "@address").stdout
    playfarm("wait", job.strip(), "--connect", "@address")
    playfarm("status", "--connect", "@address")


def finished_jobs(count):
    """Fills a state folder, then starts from it again for one more job."""
    tries = [with_coordinator(f"state-{count}", lambda: submit(n)) for n in (count, 1)]
    return sum(cpu for cpu, _ in tries), max(peak for _, peak in tries)


for grow, usual in ((cells, 200_000), (table_rows, 20_000), (map_tiles, 6400), (entities, 100),
                    (units, 20), (finished_jobs, 100)):
    (cpu, peak), (more_cpu, more_peak) = grow(usual), grow(10 * usual)
    name = f"scaling: {usual:,} to {10 * usual:,} {grow.__name__.replace('_', ' ')}"
    # Half as much again as the work allows for sorting, caches and a noisy machine.
    report(f"{name}, times the CPU", more_cpu / cpu, at_most=15,
           note=f"{cpu:.2f} to {more_cpu:.2f} s")
    report(f"{name}, times the memory", more_peak / peak, at_most=10,
           note=f"{peak:.0f} to {more_peak:.0f} MB")
finish()
