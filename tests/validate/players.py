"""Whether the players that need no script rank as they should, on contested fights."""

from pathlib import Path

from harness import SOURCE, WORK, finish
from player_ranks import OWN, judge, wins_in

GAMES = {
    "The Drowned Bell": ("drowned-bell", "enemies: {budgets: [18, 22], sample: 6}"),
    "d20": ("d20", "party: {levels: [4]}, rivals: {groups: [4 ogre, young_white_dragon, 2 troll, "
                   "10 orc, frost_giant, 2 hell_hound + 4 goblin, 3 owlbear]}"),
}


def example_job(folder: str, sweep: str, player: str) -> Path:
    job = WORK / f"{folder}-{player}.yaml"
    runs = 2000 if player in ("script", "random") else 100  # Those two cost next to nothing.
    job.write_text(f"model: combat\nruns: {runs}\nmeasures: [win]\nsweep: {{{sweep}}}\nparams: "
                   f"{{rules: {SOURCE}/examples/combat/{folder}/rules.yaml, player: {player}}}\n")
    return job


for game, (folder, sweep) in GAMES.items():
    judge(game, {player: wins_in(example_job(folder, sweep, player))
                 for player in (*OWN, "script")})
finish()
