"""Instructions a battle, over an even sample of those that RPG Maker's engine was measured on."""

import csv

from harness import PLAYFARM, finish, instructions, report, require_data
from rpg_maker_rows import truth_files, write_job

RUNS, STEP = 40, 7

spent = battles = 0
for truth in truth_files(require_data("rpgmaker")):
    rows = list(csv.DictReader(truth.open(encoding="utf-8-sig")))[::STEP]
    for runs, sign in ((RUNS + 1, 1), (1, -1)):  # A job of one run stands for the start-up.
        job = write_job(truth, rows, runs)
        spent += sign * instructions(PLAYFARM, "run", job, "-j", 1, "-o", job.with_suffix(".h5"))
    battles += len(rows) * RUNS
report("RPG Maker: instructions a battle", spent / battles, at_most=60000)
finish()
