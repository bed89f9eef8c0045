"""A dice game as a playfarm simulator: roll some dice, and win if they reach a target.

    playfarm run dice.yaml --simulator "dice=python3 dice.py"
"""

import json
import random
import sys
from typing import Any

HELLO = {
    "playfarm": 1,
    "version": "1.0",
    "summary": "Roll dice against a target",
    "parameters": {
        "dice": {"type": "integer", "default": 2, "min": 1, "max": 100, "help": "Dice rolled"},
        "sides": {"type": "integer", "default": 6, "min": 2, "max": 100, "help": "Sides of each"},
        "target": {"type": "integer", "default": 8, "help": "The total that wins"},
    },
    "measures": {
        "roll": {"help": "total of the dice", "unit": "pips"},
        "win": {"help": "chance to win", "min": 0, "max": 1},
        "margin": {"help": "margin of a win", "unit": "pips"},
    },
    "roles": {"success": "win", "score": "roll"},
}


def play(params: dict[str, Any], seed: int) -> dict[str, int]:
    chance = random.Random(seed)
    roll = sum(1 + int(chance.random() * params["sides"]) for _ in range(params["dice"]))
    if roll < params["target"]:
        return {"roll": roll, "win": 0}  # A loss has no margin, so it is left out.
    return {"roll": roll, "win": 1, "margin": roll - params["target"]}


print(json.dumps(HELLO), flush=True)
for line in sys.stdin:
    request = json.loads(line)
    runs = [play(request["params"], int(seed)) for seed in request["seeds"]]
    print(json.dumps({"runs": runs}), flush=True)
