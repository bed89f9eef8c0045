"""Whether the players that need no script rank as they should."""

from pathlib import Path

import h5py
import numpy as np
from harness import playfarm, report

OWN = ("random", "greedy", "planner")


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
