"""Whether the players that need no script rank as they should, on contested fights."""

import csv
from pathlib import Path

import h5py
import numpy as np
from harness import SOURCE, WORK, finish, playfarm, report, require_data
from rpg_maker_rows import truth_files, write_job

OWN = ("random", "greedy", "planner")
GAMES = {
    "The Drowned Bell": ("drowned-bell", "enemies: {budgets: [18, 22], sample: 6}"),
    "d20": ("d20", "party: {levels: [4]}, rivals: {groups: [4 ogre, young_white_dragon, 2 troll, "
                   "10 orc, frost_giant, 2 hell_hound + 4 goblin, 3 owlbear]}"),
}


def wins_in(job: Path) -> list[float]:
    playfarm("run", job, "-o", job.with_suffix(".h5"))
    return list(h5py.File(job.with_suffix(".h5"))["win"][:].ravel())


def judge(game: str, wins: dict[str, list[float]]) -> None:
    mean = {player: float(np.mean(values)) for player, values in wins.items()}
    note = ", ".join(f"{player} {value:.3f}" for player, value in mean.items())
    script = max(value for player, value in mean.items() if player not in OWN)
    report(f"{game}: greedy's wins less random's", mean["greedy"] - mean["random"], at_least=0.01,
           note=note)
    report(f"{game}: the planner's less greedy's", mean["planner"] - mean["greedy"], at_least=0.01)
    report(f"{game}: the planner's less the best script's", mean["planner"] - script, at_least=0)


def example_job(folder: str, sweep: str, player: str) -> Path:
    job = WORK / f"{folder}-{player}.yaml"
    job.write_text(f"model: combat\nruns: 100\nmeasures: [win]\nsweep: {{{sweep}}}\nparams: "
                   f"{{rules: {SOURCE}/examples/combat/{folder}/rules.yaml, player: {player}}}\n")
    return job


for game, (folder, sweep) in GAMES.items():
    judge(game, {player: wins_in(example_job(folder, sweep, player))
                 for player in (*OWN, "script")})

found: dict[str, list[float]] = {player: [] for player in (*OWN, "attack", "auto")}
for truth in truth_files(require_data("rpgmaker")):
    rows = [row for row in csv.DictReader(truth.open(encoding="utf-8-sig"))
            if 0.05 <= float(row["win"]) <= 0.95]
    for player, values in found.items():
        values += wins_in(write_job(truth, rows, 10, player))
judge("RPG Maker", found)
finish()
