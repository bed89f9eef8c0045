"""The players that need no script, on RPG Maker's contested rows."""

import csv

from harness import finish, require_data
from player_ranks import OWN, judge, wins_in
from rpg_maker_rows import truth_files, write_job

found: dict[str, list[float]] = {player: [] for player in (*OWN, "attack", "auto")}
for truth in truth_files(require_data("rpgmaker")):
    rows = [row for row in csv.DictReader(truth.open(encoding="utf-8-sig"))
            if 0.05 <= float(row["win"]) <= 0.95]
    for player, values in found.items():
        values += wins_in(write_job(truth, rows, 40, player))
judge("RPG Maker", found)
finish()
