"""Reads every public level in levels/expected.tsv, and compares what was understood."""

import csv
import json
import re
from collections import Counter

from harness import finish, playfarm, report, require_data

LEVELS = require_data("levels")


def describe(row, *settings):
    named = [] if row["level"] == "-" else [f"name={row['level']}"]
    options = [f"--set={setting}" for setting in [*named, *settings]]
    return json.loads(playfarm("level", LEVELS / row["file"], "--json", *options))


def pairs(text, separator):
    items = [] if text == "-" else [item.rsplit("=", 1) for item in text.split(separator)]
    return [(name, int(count)) for name, count in items]


def cells_by(layer, key):
    counts = Counter()
    for content in layer["contents"]:
        counts[str(content[key])] += content["cells"]
    return dict(counts)


def size_of(row):
    """An infinite map is as large as what is painted, whatever its header says."""
    span = re.search(r"tiles span x (-?\d+)\.\.(-?\d+), y (-?\d+)\.\.(-?\d+)", row["notes"])
    if span is None:
        return int(row["width"]), int(row["height"])
    left, right, top, bottom = map(int, span.groups())
    return right - left + 1, bottom - top + 1


def tiled_figures(row, level):
    layers = [(x["name"], x["count"]) for x in level["layers"] if x["kind"] == "tiles"]
    yield "layers", layers, pairs(row["cells_by_layer_or_character"], "; ")
    by_id = re.search(r"by local tile id: ([^;]*)", row["notes"])
    for tile, count in pairs(by_id[1], ", ") if by_id else []:
        picked = describe(row, f"walls.layer={row['collision_layer']}", f"walls.tiles={tile}")
        yield f"tile {tile}", picked["walls"], count
    flagged = re.search(r"collides=true tile on any layer: (\d+)", row["notes"])
    if flagged:
        yield "collides", describe(row, "walls.property=collides")["walls"], int(flagged[1])


def ldtk_figures(row, level):
    listed = row["cells_by_layer_or_character"]
    for name, values in re.findall(r"(\w+) \(\d+ px\): ([^;]*)", listed):
        layer = next(x for x in level["layers"] if x["name"] == name)
        expected = {value.split()[0]: count for value, count in pairs(values, ", ")}
        yield name, cells_by(layer, "id"), expected


def grid_figures(row, level):
    expected = dict(pairs(row["cells_by_layer_or_character"], " "))
    yield "characters", cells_by(level["layers"][0], "name"), expected
    counted = re.search(r"collision_cells counts (.)", row["notes"])
    walls = describe(row, f"walls.values={counted[1]}") if counted else level
    yield "walls", walls["walls"], int(row["collision_cells"])


def figures(row):
    """Yields what each figure is, what playfarm found, and what the table says."""
    level = describe(row)
    yield "size", (level["width"], level["height"]), size_of(row)
    if row["format"] in ("movingai", "vglc"):
        yield from grid_figures(row, level)
        return
    objects = {name or "(none)": count for name, count in level["objects"].items()}
    yield "objects", objects, dict(pairs(row["objects"], ", "))
    if row["collision_layer"] != "-":
        named = describe(row, "walls.layer=" + row["collision_layer"].removesuffix(" (objects)"))
        yield "walls", named["walls"], int(row["collision_cells"])
        yield "walls found unaided", level["walls"], int(row["collision_cells"])
    yield from (ldtk_figures if row["format"].startswith("ldtk") else tiled_figures)(row, level)


with open(LEVELS / "expected.tsv", newline="") as table:
    rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
compared = matching = 0
for row in rows:
    found = list(figures(row))
    wrong = [figure for figure in found if figure[1] != figure[2]]
    for name, got, expected in wrong:
        print(f"{row['file']} {row['level']}: {name} is {got}, expected {expected}")
    compared += len(found)
    matching += not wrong
report("levels: rows of expected.tsv that match", matching, at_least=len(rows),
       note=f"{compared} figures")
finish()
