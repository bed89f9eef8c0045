"""The explore model through `playfarm run`: simulated seconds per CPU second, and memory."""

import random

from harness import PLAYFARM, WORK, finish, instructions, report, require_data, usage
from pathos_levels import level, read_result, write_job


def measure(runs, params, threads=1):
    """Returns simulated seconds per CPU second, and peak megabytes."""
    _, cpu, peak = usage(PLAYFARM, "run", write_job(runs, params), "-o", "result.h5", "-j", threads)
    return float(read_result()["time"]) * runs / cpu, peak


def best_rate(runs, name, **params):
    return max(measure(runs, {"level": level(name), **params})[0] for _ in range(3))


def instructions_a_second(params):
    """Without grids: under valgrind a task is a single run, and sending them would dominate."""
    def cost_and_seconds(runs):
        job = write_job(runs, params, measures=["time"])
        cost = instructions(PLAYFARM, "run", job, "-o", "result.h5", "-j", 1)
        return cost, runs * float(read_result()["time"])

    (few, few_seconds), (many, many_seconds) = cost_and_seconds(4), cost_and_seconds(24)
    return (many - few) / (many_seconds - few_seconds)


def crowded_orz900d(count, *types):
    """The largest Moving AI map, with entities scattered over its floor."""
    path = require_data("levels/movingai/maps/dao/orz900d.map")
    floor = [(x, y) for y, row in enumerate(path.read_text().splitlines()[4:])
             for x, tile in enumerate(row) if tile == "."]
    start, *spots = random.Random(1).sample(floor, count + 1)
    rows = [f"e{i},{types[i % len(types)]},{x},{y}\n" for i, (x, y) in enumerate(spots)]
    (WORK / "entities.csv").write_text("name,type,x,y\n" + "".join(rows))
    return {"map": str(path), "entities": "entities.csv", "start": dict(zip("xy", start))}


village = best_rate(5000, "village")
report("explore, village: simulated s per CPU s", village,
       beside=("a plain version's, as quoted", 19000))
report("explore, village: instructions a simulated second",
       instructions_a_second({"level": level("village")}), at_most=15000)
for scenario in ("scenario1", "scenario2", "scenario3"):
    report(f"explore, {scenario}: simulated s per CPU s", best_rate(3000, scenario),
           at_least=village / 3)
report("explore, village as pathos: simulated s per CPU s",
       best_rate(1500, "village", behaviour="pathos"))
still = {"level": crowded_orz900d(200, "enemy_low"), "damage_scale": 0}
roaming = {**still, "types": {"enemy_low": {"patrol_radius": 8, "chase": 8}}}
report("explore, orz900d: cost with 200 roaming enemies, over still ones",
       measure(2000, still)[0] / measure(2000, roaming)[0], at_most=2)
crowded = crowded_orz900d(1000, "collectible", "enemy_low", "health_medium", "hazard", "poi")
rate, megabytes = measure(3000, {"level": crowded}, threads=2)
report("explore, orz900d with 1,000 entities: simulated s per CPU s", rate)
report("explore, orz900d with 1,000 entities: peak MB, 2 threads", megabytes, at_most=200)
finish()
