"""The arena plays on the Doom levels of the VGLC. No human data validates its bots."""

import json

from arena_matches import play
from harness import WORK, finish, report, require_data

N_SPAWNS, IMPASSABLE = 8, "X-"


def largest_region(rows):
    left = {(x, y) for y, row in enumerate(rows) for x, tile in enumerate(row)
            if tile not in IMPASSABLE}
    regions = []
    while left:
        region = [left.pop()]
        for x, y in region:
            near = left & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            left -= near
            region.extend(near)
        regions.append(region)
    return sorted(max(regions, key=len))


for name in ("E1M1", "E1M3"):
    path = require_data(f"levels/vglc/doom/{name}.txt")
    text = path.read_text()
    floor = largest_region(text.splitlines())
    spawns = [floor[(2 * i + 1) * len(floor) // (2 * N_SPAWNS)] for i in range(N_SPAWNS)]
    (WORK / "spawns.csv").write_text("type,x,y\n" + "".join(f"spawn,{x},{y}\n" for x, y in spawns))
    (WORK / "job.yaml").write_text(json.dumps({"model": "arena", "runs": 100, "params": {
        "players": 6, "time_limit": 1200, "level": {"map": str(path), "entities": "spawns.csv"}}}))
    result = play(WORK / "job.yaml")
    pickups = sum(text.count(tile) for tile in "HAW")
    report(f"{name}: pick-ups read", len(result["pickup"]), at_least=pickups, at_most=pickups)
    report(f"{name}: share of six-player matches with a winner", result["win"].sum(), at_least=0.8,
           note=f"{result['time']:.0f} s a match")
    report(f"{name}: share of the floor walked on", (result["heat"] > 0).sum() / len(floor),
           at_least=0.8, at_most=1)
finish()
