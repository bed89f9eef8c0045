"""What the arena must show, at full size. It checks the design, not likeness to human play."""

import json

import numpy as np
from arena_matches import RESULT, play
from harness import finish, playfarm, report

LOW, HIGH = 0, 2


def unfair_spawns():
    findings = json.loads(playfarm("findings", RESULT, "--json"))
    return [finding["entities"][0]["name"] for finding in findings
            if finding["kind"] == "unfair-spawn"]


def check_duel():
    duel = play("duel.yaml")
    report("duel: matches", duel["runs"], at_least=10000)
    report("duel: difference between the shares of wins", np.ptp(duel["win"]), at_most=0.03)
    report("duel: share of matches with a winner", duel["win"].sum(), at_least=0.8)
    rates = duel["state_changes"] / duel["threat_time"]
    report("duel: state changes at high threat over low", rates[HIGH] / rates[LOW], at_least=2,
           note=f"{rates[HIGH]:.2f} and {rates[LOW]:.2f} a second")
    states = [name.decode() for name in duel["state"]]
    calm = [states.index(name) for name in ("look_for_enemy", "check_places", "roam")]
    flee = states.index("flee")
    forbidden = duel["transitions"][flee, calm].sum() + duel["transitions"][calm, flee].sum()
    report("duel: forbidden transitions", forbidden, at_most=0)
    report("duel: share of poor choices", duel["poor_choices"].mean(), at_least=0.001, at_most=0.05)
    report("duel: spawns found unfair", len(unfair_spawns()), at_most=0,
           note=f"edges {duel['spawn_edge'].round(3)}")


def check_unfair():
    unfair = play("unfair.yaml")
    report("rocket beside north-west: that spawn is found unfair",
           unfair_spawns().count("north-west"), at_least=1,
           note=f"edges {unfair['spawn_edge'].round(3)}")


def check_skill():
    wins = play("duel.yaml", "--runs", 1000, "--sweep", "player.1.skill=0:1:0.125")["win"][:, 0]
    report("skill 0 to 1 in eighths, against 0.5: least rise in wins", np.diff(wins).min(),
           at_least=0.001, note=str(wins.round(2)))


def check_brains():
    brains = play("brains.yaml")
    human, classic = brains["choice_entropy"].mean(axis=1)
    report("entropy of choices in bits, human", human, at_least=classic + 0.1,
           note=f"classic {classic:.3f}")
    human, classic = brains["crowding"]
    report("crowding, human", human, at_most=classic - brains["crowding_ci95"].sum(),
           note=f"classic {classic:.3f}")


check_duel()
check_unfair()
check_skill()
check_brains()
finish()
