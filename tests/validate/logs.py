"""Imports PathOS's own logs, and compares the result with counts made from the files."""

import csv

import numpy
import xarray
from harness import WORK, finish, playfarm, report, require_data

EXPLORE = require_data("explore")


def imported(level, logs, *options):
    folder = EXPLORE / "levels" / level
    playfarm("import", *logs, "--level", folder / "level.txt", "-o", "logs.h5",
             f"--set=entities={folder / 'entities.csv'}", *options)
    return xarray.load_dataset(WORK / "logs.h5")


def count_visits(logs):
    return sum(log.read_text().count("INTERACTION") for log in logs)


for level, pattern in [("village", "log-v1-*.csv"), ("scenario3", "log-v2-finished.csv")]:
    logs = sorted((EXPLORE / "samples").glob(pattern))
    matched = round(float(imported(level, logs).visits) * len(logs))
    report(f"logs: visits matched to entities in {pattern}", matched,
           at_least=count_visits(logs), at_most=count_visits(logs))

plain = imported("village", [EXPLORE / "truth/paths.csv"], "--set=grid.cell_size=2")
counted = numpy.loadtxt(EXPLORE / "truth/heat_all_2x2.csv", delimiter=",")
report("logs: correlation of imported heat with counted samples",
       numpy.corrcoef(plain.heat.values.ravel(), counted.ravel())[0, 1], at_least=0.95)
with open(EXPLORE / "truth/visits.csv", newline="") as visits:
    logged = len(list(csv.DictReader(visits)))
report("logs: visits inferred from positions alone", float(plain.visits * plain.runs),
       note=f"{logged} were logged")
finish()
