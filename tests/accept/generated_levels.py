"""The findings on seeded levels of twelve rooms, each clean or with one planted flaw."""

import json
import random
from itertools import pairwise

from harness import WORK, finish, playfarm, report

COLUMNS, ROWS, PITCH = 4, 3, 18
SEEDS_A_FLAW, CLEAN_LEVELS = 8, 40
PROFILES = ["explorer", "completionist", "aggressor", "novice"]


class Level:
    """Rooms on a lattice, joined by a tree of corridors. The way is the longest from the start."""

    def __init__(self, seed):
        self.draw = random.Random(seed)
        self.tiles = [["#"] * (COLUMNS * PITCH + 40) for _ in range(ROWS * PITCH + 2)]
        self.rows, self.params = [], {"time_limit": 300}
        self.rooms = [(9 + PITCH * x, 9 + PITCH * y) for x in range(COLUMNS) for y in range(ROWS)]
        for x, y in self.rooms:
            self.dig(x - self.draw.randint(3, 6), y - self.draw.randint(3, 6),
                     x + self.draw.randint(3, 6), y + self.draw.randint(3, 6))
        ways = {self.rooms[0]: [self.rooms[0]]}
        while len(ways) < len(self.rooms):
            a, b = self.draw.choice([(a, b) for a in ways for b in self.rooms if b not in ways
                                     and abs(a[0] - b[0]) + abs(a[1] - b[1]) == PITCH])
            ways[b] = ways[a] + [b]
            self.dig(min(a[0], b[0]) - 1, min(a[1], b[1]) - 1,
                     max(a[0], b[0]) + 1, max(a[1], b[1]) + 1)
        self.way = max(ways.values(), key=len)
        self.corridors = [((a[0] + b[0]) // 2, (a[1] + b[1]) // 2) for a, b in pairwise(self.way)]
        self.side_corridor = next(((way[-2][0] + way[-1][0]) // 2, (way[-2][1] + way[-1][1]) // 2)
                                  for room, way in ways.items() if room not in self.way)
        self.add("start", self.way[0])
        self.add("exit", self.way[-1])
        for kind, count in (("enemy_low", 4), ("health_medium", 3), ("collectible", 5)):
            for x, y in self.draw.sample(self.rooms[1:], count):
                self.add(kind, (x + self.draw.choice((-2, 2)), y + self.draw.choice((-2, 2))))

    def dig(self, left, top, right, bottom):
        for row in self.tiles[top:bottom + 1]:
            row[left:right + 1] = "." * (right + 1 - left)

    def add(self, kind, place, size=""):
        self.rows.append(f"{kind},{place[0]},{place[1]},{size},{size}")

    def remove(self, kind):
        self.rows = [row for row in self.rows if not row.startswith(kind)]

    def burrow(self, turns):
        """Digs a winding tunnel from the easternmost room of the top row, and returns its end."""
        x, y = self.rooms[-ROWS]
        self.dig(x, y, x + 12, y)
        for turn in range(turns):
            end = y + 40 if turn % 2 == 0 else y
            self.dig(x + 12 + 2 * turn, y, x + 12 + 2 * turn, y + 40)
            self.dig(x + 12 + 2 * turn, end, x + 14 + 2 * turn, end)
        return x + 12 + 2 * turns, end

    def findings(self):
        (WORK / "map.txt").write_text("".join("".join(row) + "\n" for row in self.tiles))
        (WORK / "things.csv").write_text("type,x,y,width,height\n" + "\n".join(self.rows) + "\n")
        params = {"level": {"map": "map.txt", "entities": "things.csv"}, **self.params}
        (WORK / "job.yaml").write_text(json.dumps(
            {"model": "explore", "runs": 100, "params": params, "sweep": {"profile": PROFILES}}))
        (WORK / "result.h5").unlink(missing_ok=True)
        playfarm("run", "job.yaml", "-o", "result.h5")
        return json.loads(playfarm("findings", "result.h5", "--json"))


def lethal_combat(level):
    level.params["types"] = {"boss": {"chase": 8, "speed": 5}}
    for place in level.corridors[-2:]:
        level.add("boss", place)


def hazard_attrition(level):
    level.params["types"] = {"hazard": {"damage": 25}}
    for place in level.corridors:
        level.add("hazard", place, 3)


def scarce_healing(level):
    level.remove("health")
    level.params["types"] = {"enemy_low": {"chase": 10, "speed": 5}}
    for place in level.corridors[:3]:
        level.add("enemy_low", place)


def wasted_healing(level):
    level.remove("health")
    level.add("health_high", level.corridors[0], 3)
    level.params["types"] = {"hazard": {"damage": 55}}
    for place in level.corridors[-3:]:
        level.add("hazard", place, 3)


def hidden_goal(level):
    x, y = level.way[-1]
    level.dig(x - 6, y - 6, x + 6, y + 6)
    for row, text in enumerate(("#.##", "#.#.", "#.#.", "#...", "####")):
        level.tiles[y + 2 + row][x + 3:x + 7] = text
    level.remove("exit")
    level.add("exit", (x + 6, y + 3))


def unreachable(level):
    x, y = level.corridors[-1]
    for row in level.tiles[y - 1:y + 2]:
        row[x - 1:x + 2] = "###"


def soft_lock(level):
    level.params["resources"] = {"key": {"start": 0}}
    level.params["types"] = {"key": {"like": "collectible", "gives": {"key": 1}},
                             "door": {"costs": {"key": 1}}}
    level.add("key", (level.way[0][0] + 2, level.way[0][1] + 2))
    level.add("door", level.corridors[-1], 3)
    level.add("door", level.side_corridor, 3)


def too_long(level):
    level.params["time_limit"] = 1.3 * PITCH * len(level.corridors) / 3.5


def missed_content(level):
    level.add("optional_goal", level.burrow(12))


FLAWS = [lethal_combat, hazard_attrition, scarce_healing, wasted_healing, hidden_goal, unreachable,
         soft_lock, too_long, missed_content]
total = 0
for number, plant in enumerate(FLAWS):
    kind, found = plant.__name__.replace("_", "-"), 0
    for seed in range(SEEDS_A_FLAW):
        flawed = Level(1000 * (number + 1) + seed)
        plant(flawed)
        found += any(finding["kind"] == kind for finding in flawed.findings())
    report(f"{kind}: found, of {SEEDS_A_FLAW}", found)
    total += found
report("Share of the planted flaws found", total / len(FLAWS) / SEEDS_A_FLAW, at_least=0.85)
alarms = [finding["kind"] for seed in range(CLEAN_LEVELS) for finding in Level(seed).findings()
          if finding["severity"] != "low"]
report("Findings of medium or worse, for five clean levels", 5 * len(alarms) / CLEAN_LEVELS,
       at_most=0.99, note=" ".join(sorted(alarms)))
finish()
