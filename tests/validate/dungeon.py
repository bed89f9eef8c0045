"""Compares scoring=eddy with the figures of the Evolutionary Dungeon Designer."""

import csv
import json
import statistics

from harness import WORK, finish, playfarm, report, require_data

ROOMS = require_data("dungeon/rooms.jsonl")
SAMPLES = require_data("dungeon/samples")
SINGLE_PRECISION = {"entrance_safety", "entrance_greed", "entrance_error", "door_safety",
                    "leniency"}

# Eddy's median best fitness, with an ambush counted once, and its standard deviation.
EDDY = {"default": (0.970, 0.010), "bendy": (0.897, 0.028), "bendy_nodeadends": (0.902, 0.017),
        "straight": (0.842, 0.028), "straight_nodeadends": (0.846, 0.028),
        "small": (0.965, 0.006), "small_nodeadends": (0.962, 0.009), "medium": (0.988, 0.004),
        "big": (0.983, 0.003), "mixed": (0.870, 0.065)}


def agree(ours, theirs, tolerance):
    if isinstance(theirs, dict):
        return all(agree(ours[key], value, tolerance) for key, value in theirs.items())
    if isinstance(theirs, list):
        return len(ours) == len(theirs) and all(
            agree(a, b, tolerance) for a, b in zip(ours, theirs))
    if isinstance(theirs, float) and ours is not None:
        return abs(ours - theirs) <= tolerance
    return ours == theirs


def write_map(name, grid):
    (WORK / name).write_text("".join("".join(column) + "\n" for column in zip(*grid)))


def check_rooms():
    figures = wrong = 0
    for line in ROOMS.read_text().splitlines():
        room = json.loads(line)
        write_map("room.map", room["grid"])
        write_map("reference.map", room["reference_grid"])
        ours = json.loads(playfarm("room", "score", "room.map", "--json", "--set", "scoring=eddy",
                                   "--set", f"preset={room['preset']}",
                                   "--reference", "reference.map"))
        later = dict(ours["dimensions"], door_safety=ours["door_safety"],
                     feasible=ours["every_part_has_door"])
        pairs = [(key, ours[key], [value]) for key, value in (room["v3"] or {}).items()
                 if key not in ("max_ambush_copies", "other_fitness")]
        pairs += [(key, later[key], value if key == "linearity" else [value])
                  for key, value in room["later"].items()]
        for key, value, allowed in pairs:
            figures += 1
            if not any(agree(value, each, 1e-6 if key in SINGLE_PRECISION else 1e-9)
                       for each in allowed):
                wrong += 1
                print(f"  {room['id']} {key}: {value}, but Eddy has {allowed}")
    report("dungeon: figures that differ from Eddy's", wrong, at_most=0, note=f"of {figures:,}")


def check_samples():
    def score(path, *options):
        return json.loads(playfarm("room", "score", path, "--json", *options))

    world = score(SAMPLES / "dungeon-3x3.map")["rooms"]
    first = world[0]
    graph = playfarm("room", "convert", next(SAMPLES.glob("dungeon-*.xml")))
    facts = [len(world) == 8 and [2, 0] not in [room["cell"] for room in world],
             first["entrance"] == [10, 5] and first["exits"] == [[5, 10]],
             first["tiles"][1][2] + first["tiles"][3][8] + first["tiles"][7][1:5] == "TE####",
             score(SAMPLES / "room-11x11.map")["tiles"] == world[2]["tiles"],
             "at: [12, 3]}\n    to: {room: abd6" in graph and "at: [0, 2]}" in graph,
             "start: {room: a604b2c3-3404-49b6-a856-4abc4a94dd85, at: [0, 0]}" in graph,
             "      x....x.......\n" + "      .....x.......\n" * 2 in graph,
             "      D..BBB..\n" in graph]
    report("dungeon: facts of the samples that are misread", facts.count(False), at_most=0)

    changed = 0
    for path in sorted(SAMPLES.iterdir()):
        playfarm("room", "convert", path, "-o", "a.dungeon", "--force")
        playfarm("room", "convert", "a.dungeon", "-o", "b.tmx", "--force")
        playfarm("room", "convert", "b.tmx", "-o", "c.tmj", "--force")
        playfarm("room", "convert", "c.tmj", "-o", "d" + path.suffix, "--force")
        changed += (WORK / ("d" + path.suffix)).read_bytes() != path.read_bytes()
    report("dungeon: samples changed by a trip through every format", changed, at_most=0)


def medians(runs, generations):
    (WORK / "job.yaml").write_text(json.dumps({
        "model": "dungeon", "runs": runs, "keep_runs": True, "measures": ["fitness"],
        "params": {"scoring": "eddy", "search.generations": generations},
        "sweep": {"preset": list(EDDY)}}))
    playfarm("run", "job.yaml", "-o", f"{generations}.h5")
    rows = list(csv.DictReader(playfarm("export", f"{generations}.h5", "--measure",
                                        "fitness_runs").splitlines()))
    return {preset: statistics.median(float(row["fitness_runs"]) for row in rows
                                      if row["preset"] == preset) for preset in EDDY}


check_rooms()
check_samples()
short, long = medians(100, 100), medians(5, 5000)
for name, (median, deviation) in EDDY.items():
    report(f"dungeon: {name}, median of 100 searches", short[name],
           at_least=median - max(0.01, deviation), note=f"Eddy: {median}")
    report(f"dungeon: {name}, median of 5 that are 50 times as long", long[name], at_least=median)
finish()
