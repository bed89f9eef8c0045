"""Plays every battle that RPG Maker's own engine was measured on."""

import csv

import h5py
import numpy as np
from harness import finish, playfarm, report, require_data
from rpg_maker_rows import truth_files, write_job

RUNS = 2000
KEYS = {"win": "win", "duration": "turns_mean", "hp_lost": "hp_missing_mean"}

near, misses = {measure: [] for measure in KEYS}, []
for truth in truth_files(require_data("rpgmaker")):
    rows = list(csv.DictReader(truth.open(encoding="utf-8-sig")))
    job = write_job(truth, rows, RUNS)
    playfarm("run", job, "-o", job.with_suffix(".h5"))
    result = h5py.File(job.with_suffix(".h5"))
    column = {key: np.array([float(row[key]) for row in rows])
              for key in ("battles", "turns_sd", "hp_missing_sd", *KEYS.values())}
    won, battles = column["win"], column["battles"]
    pooled = (won * battles + result["win"][:] * RUNS) / (battles + RUNS)
    spreads = {"win": (np.sqrt(pooled * (1 - pooled)),) * 2,
               "duration": (column["turns_sd"], result["duration_std"][:]),
               "hp_lost": (column["hp_missing_sd"], result["hp_lost_std"][:])}
    far = np.zeros(len(rows), bool)
    for measure, key in KEYS.items():
        theirs, ours = spreads[measure]
        error = np.sqrt(theirs ** 2 / battles + ours ** 2 / RUNS)
        within = np.abs(result[measure][:] - column[key]) <= 3 * error + 5e-5  # The table's digits.
        near[measure] += list(within)
        far |= ~within
    misses += list(np.abs(result["win"][:] - won)[(won >= 0.05) & (won <= 0.95)])
    report(f"RPG Maker, {truth.parent.name}/{truth.name}: rows that miss in any measure", far.sum(),
           note=f"of {len(rows)}")

for measure, name in (("win", "wins"), ("duration", "rounds"), ("hp_lost", "HP lost")):
    report(f"RPG Maker: % of rows whose {name} lie within 3 standard errors",
           100 * np.mean(near[measure]), at_least=98)
report("RPG Maker: % of rows in which all three do",
       100 * np.mean(np.all(list(near.values()), axis=0)), at_least=98)
report("RPG Maker: mean miss in wins, over contested rows", np.mean(misses), at_most=0.025,
       note=f"{len(misses)} rows")
finish()
