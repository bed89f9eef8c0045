"""Compares walks on baked meshes with Detour's, and RPG Maker's reach with the engine's."""

import csv
import json
from statistics import median

from harness import finish, playfarm, report, require_data

BODY = ["body.radius=0.6", "body.height=2", "body.climb=0.9", "body.slope=45", "tile_size=0.2"]


def describe(path, settings, *options):
    sets = [f"--set={setting}" for setting in settings]
    return json.loads(playfarm("level", path, "--json", *options, *sets))


for mesh in sorted(p for p in require_data("meshes").glob("*/*") if p.suffix in (".obj", ".glb")):
    truth = mesh.with_name("truth.csv")
    pairs = list(zip(describe(mesh, BODY, "--paths", truth)["paths"], csv.DictReader(truth.open())))
    agreeing = sum((walk is not None) == (row["reachable"] == "1") for walk, row in pairs)
    report(f"{mesh.name}: reachability agrees", agreeing / len(pairs), at_least=0.97)
    errors = [abs(walk / float(row["length_xz"]) - 1) for walk, row in pairs
              if walk and row["length_xz"]]
    report(f"{mesh.name}: median error of a walk's length", median(errors), at_most=0.05)

exact = []
for table in sorted(require_data("rpgmaker").glob("*/maps.csv")):
    for row in csv.DictReader(table.open()):
        start = [f"start.x={row['start_x']}", f"start.y={row['start_y']}", "map_entities=false"]
        level = describe(table.parent / "data" / f"Map{int(row['map_id']):03}.json", start)
        exact.append(level["reachable_cells"] == int(row["reachable"]))
report("RPG Maker maps whose reachable cells are exact", sum(exact), at_least=len(exact))
finish()
