"""Replays the measured fights of Thesis Quest, and compares the results with what happened."""

import h5py
import numpy as np

from harness import WORK, finish, playfarm, report
from thesis_fights import read_fights, write_job

# What differed in the build that made fights-smart.csv.
EARLY_RULES = """
extends: thesis-quest
options: {stuck_after: remove}
projectiles: {fireball: {speed: 5}}
monsters: {sniper: {danger: 1}, sniper_elite: {danger: 2}, sniper_boss: {danger: 4}}
roles:
  lurker: {target: {prefer: [knight, ranger, cleric]}}
  leader: {target: {prefer: [knight, ranger, cleric]}}
"""


def ranks(values):
    """Equal values share their mean rank."""
    _, index, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[index]


def replay(name, rows, **settings):
    playfarm("run", write_job(name, rows, runs=32, **settings), "-o", f"{name}.h5")
    with h5py.File(WORK / f"{name}.h5") as result:
        simulated, wipes, observed = (result[key][:] for key in
                                      ("difficulty", "wipe", "observed_difficulty"))
    return {"rmse": np.sqrt(np.mean((simulated - observed) ** 2)),
            "bias": np.mean(simulated - observed),
            "spearman": np.corrcoef(ranks(simulated), ranks(observed))[0, 1],
            "wipes": 100 * np.mean((wipes > 0.5) == (observed >= 3))}


def show(title, figures, rmse, bias, spearman, wipes):
    report(f"combat, {title}: RMSE", figures["rmse"], at_most=rmse)
    report(f"combat, {title}: bias", figures["bias"], at_least=-bias, at_most=bias)
    report(f"combat, {title}: Spearman", figures["spearman"], at_least=spearman)
    report(f"combat, {title}: % of wipes called right", figures["wipes"], at_least=wipes)


simple = read_fights("fights-simple.csv")
show("simple player", replay("simple", simple), rmse=0.47, bias=0.02, spearman=0.90, wipes=92.5)
show("simple player, final rules", replay("final", simple, rules="thesis-quest-final"),
     rmse=0.47, bias=0.02, spearman=0.90, wipes=92.5)

smart = read_fights("fights-smart.csv")
(WORK / "early-rules.yaml").write_text(EARLY_RULES)
show("smart player", replay("smart", smart, player="smart"),
     rmse=0.38, bias=0.09, spearman=0.50, wipes=99)
show("smart player, its own build",
     replay("early", smart, player="smart", rules="early-rules.yaml"),
     rmse=0.25, bias=0.02, spearman=0.58, wipes=99.5)
finish()
