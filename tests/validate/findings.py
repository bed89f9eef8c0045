"""The findings on the three levels of the PathOS+ study, against the flaws planted in them."""

import csv
import json
from pathlib import Path

from harness import WORK, finish, playfarm, report
from pathos_levels import level, write_job

PLANTED = {"scenario1": {"lethal-combat", "scarce-healing", "hidden-goal"},
           "scenario2": {"hazard-attrition", "lethal-combat", "wasted-healing"},
           "scenario3": {"repetitive", "too-long", "disorienting"}}
KINDS = set.union(*PLANTED.values())
PROFILES = ["random", "explorer", "completionist", "aggressor", "novice"]


def kinds(where, runs=100, **params):
    job = write_job(runs, {"level": where, **params}, sweep={"profile": PROFILES})
    playfarm("run", job, "-o", "result.h5")
    return {finding["kind"] for finding in json.loads(playfarm("findings", "result.h5", "--json"))}


def entities(where):
    with open(where["entities"], newline="") as file:
        return list(csv.DictReader(file))


def with_entities(where, rows):
    with open(WORK / "entities.csv", "w", newline="") as file:
        writer = csv.DictWriter(file, ["name", "type", "x", "y", "always_known"],
                                extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
    return {**where, "entities": "entities.csv"}


def mirrored(where):
    lines = Path(where["map"]).read_text().splitlines()
    last, start = len(lines[0]) - 1, where["start"]
    (WORK / "level.txt").write_text("".join(line[::-1] + "\n" for line in lines))
    rows = [{**row, "x": last - int(row["x"])} for row in entities(where)]
    return {**with_entities(where, rows), "map": "level.txt",
            "start": {**start, "x": last - start["x"], "heading": -start["heading"] % 360}}


def beside(where, marker, kind):
    """Adds an entity of a kind at each one whose type holds the marker."""
    rows = entities(where)
    return with_entities(where, rows + [{**row, "name": row["name"] + " twin", "type": kind}
                                        for row in rows if marker in row["type"]])


def goal_moved(where, x, y):
    return with_entities(where, [{**row, "x": x, "y": y} if "COMPLETION" in row["type"] else row
                                 for row in entities(where)])


found = {name: kinds(level(name)) for name in PLANTED}
for name, planted in PLANTED.items():
    print(f"{name}: missed {sorted(planted - found[name])}, "
          f"others {sorted(found[name] & KINDS - planted)}")
report("Planted flaws found, of 9", sum(len(found[n] & PLANTED[n]) for n in PLANTED), at_least=7)
report("Other pairings raised, of 15", sum(len(found[n] & KINDS - PLANTED[n]) for n in PLANTED),
       at_most=7)
changed = {(name, kind) for name in PLANTED for kind in found[name] ^ kinds(mirrored(level(name)))}
report("Kinds that change in a mirror", len(changed), note=str(sorted(changed) or ""))
report("Of those, kinds that the study planted", sum(kind in KINDS for _, kind in changed),
       at_most=0)
# A figure that lies on its threshold may fall to either side. Only a real asymmetry outlasts runs.
lasting = [name for name in {name for name, _ in changed}
           if kinds(level(name), 1000) != kinds(mirrored(level(name)), 1000)]
report("Mirrored levels that still differ at 1,000 runs", len(lasting), at_most=0)

one, two, three = map(level, PLANTED)
mended = {"lethal-combat": kinds(one, types={"enemy_high": {"damage": [10, 30]}}),
          "scarce-healing": kinds(beside(one, "ENEMY", "health_medium")),
          "hidden-goal": kinds(goal_moved(one, 235, 130)),
          "hazard-attrition": kinds(two, types={"hazard": {"damage": [1, 3]}}),
          "disorienting": kinds(beside(three, "ENEMY", "poi")),
          "too-long": kinds(goal_moved(three, 100, 90))}
left = [kind for kind, after in mended.items() if kind in after]
report(f"Flaws that outlast their mending, of {len(mended)}", len(left), at_most=0,
       note=" ".join(left))
finish()
