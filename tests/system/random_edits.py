"""Edits a game and its job at random. After each edit, reused runs must give a fresh job's bytes.

Usage: random_edits.py MODEL EDITS [SEED]
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

MODEL, N_EDITS = sys.argv[1], int(sys.argv[2])
chance = random.Random(sys.argv[3] if len(sys.argv) > 3 else "0")
GAME = Path(MODEL)

COMBAT = {
    "rules.yaml": """\
time: turns
defaults: {hit_chance: 90%}
heroes:
  knight: {hp: 120, attack: 2d6+3, armour: 2, ai: [bash]}
  mage: {hp: 55, attack: 6, ai: [fire]}
skills:
  bash: {cooldown: 3, effects: [{damage: 2d4}, {stun: 1}]}
  fire: {cooldown: 4, effects: {damage: 3d6, to: enemies}}
  mend: {target: ally, cooldown: 3, effects: {heal: 30%}}
  call: {cooldown: 5, effects: {summon: rat}}
  curse: {cooldown: 2, effects: {apply: poison}}
statuses:
  poison: {lasts: 3, each: {damage: 2}}
monsters:
  table: monsters.csv
  slime: {hp: 30, attack: 4, cost: 3, on_death: {summon: imp, times: 2}}
""",
    "monsters.csv": """\
name,hp,attack,armour,cost,ai
rat,14,1d4+2,0,1,
wolf,30,1d6+2,0,1,
bandit,40,1d8+3,1,2,bash
shaman,25,1d6+4,0,2,mend
imp,20,1d4+1,0,2,fire
witch,22,1d4+1,0,3,call
adder,12,1d4,0,2,curse
ogre,130,2d8+6,2,3,bash
""",
    "job.yaml": """\
model: combat
params: {rules: rules.yaml, heroes.mage.armour: 1, monsters.wolf.hit_chance: 0.8}
sweep:
  enemies: {budgets: [2, 3, 4], sample: 10}
  heroes.knight.hp: [100, 140]
""",
}


def start_levels(settings):
    subprocess.run(["playfarm", "init", MODEL, GAME], check=True, capture_output=True)
    shutil.copy(GAME / "level.txt", GAME / "other.txt")
    job = re.sub(r"^runs:.*\n|^ *map:.*\n|^ *time_limit:.*\n|#.*", "",
                 (GAME / "job.yaml").read_text(), flags=re.M)
    (GAME / "job.yaml").write_text(job.replace("params:", f"params:\n  {settings}") +
                                   "\n  level.map: [level.txt, other.txt]\n")


def start():
    if MODEL != "combat":
        return start_levels("time_limit: 20")
    GAME.mkdir()
    for name, text in COMBAT.items():
        (GAME / name).write_text(text)


def replace_one(pattern, change, text):
    found = list(re.finditer(pattern, text, re.M))
    if not found:
        return text
    match = chance.choice(found)
    return text[:match.start()] + change(match.group()) + text[match.end():]


def change_number(text):
    return replace_one(r"\d+", lambda old: str(max(int(old) + chance.choice([-2, -1, 1, 3]), 0)),
                       text)


def change_tile(text):
    return replace_one(r"[.#]", lambda old: "#" if old == "." else ".", text)


def change_name(text):
    names = chance.choice([["bash", "fire", "mend", "call", "curse"], ["rat", "wolf", "imp"],
                           ["turns", "real"]])
    return replace_one(rf"\b({'|'.join(names)})\b(?!:)", lambda _: chance.choice(names), text)


def change_rows(text):
    head, *rows = text.splitlines()
    row = rows.pop(chance.randrange(len(rows)))
    twin = "new" + "".join(chance.choices("abcdef", k=3)) + row[row.index(","):]
    for added in chance.choice([[], [row], [row], [row, twin]]):
        rows.insert(chance.randint(0, len(rows)), added)
    return "\n".join([head, *rows, ""])


def change_runs(_):
    runs = chance.choice([4, 8, 8, 16, 12])
    return f"runs: {runs}\nseed: {int(chance.random() < 0.1)}\n"


def edits_of(path):
    return {".csv": [change_number, change_number, change_name, change_rows],
            ".txt": [change_tile],
            ".yaml": [change_runs] if path.name == "runs.yaml" else
                     [change_number, change_number, change_name]}[path.suffix]


def play(output, **environment):
    return subprocess.run(["playfarm", "run", GAME / "job.yaml", "--over", GAME / "runs.yaml",
                           "-j1", "--json", "-o", output],
                          env={**os.environ, **environment}, text=True, capture_output=True)


start()
(GAME / "runs.yaml").write_text("runs: 8\n")
n_edits = n_partly_reused = 0
for _ in range(10 * N_EDITS):
    path = chance.choice(sorted(GAME.iterdir()) + sorted(GAME.glob("*.csv")))
    before = path.read_text()
    after = chance.choice(edits_of(path))(before)
    if after == before:
        continue
    path.write_text(after)
    fresh = play("fresh.h5", PLAYFARM_STORE_SIZE="0")
    if fresh.returncode != 0:
        path.write_text(before)
        continue
    reused = play("reused.h5")
    if reused.returncode != 0 or Path("reused.h5").read_bytes() != Path("fresh.h5").read_bytes():
        sys.exit(f"Edit {n_edits}, of {path}, from\n{before}\nto\n{after}\n{reused.stderr}")
    summary = json.loads(reused.stdout)
    n_partly_reused += 0 < summary["reused_runs"] < summary["runs"]
    n_edits += 1
    if n_edits == N_EDITS:
        break
print(f"{n_edits} edits; after {n_partly_reused}, some runs were reused and some played")
if n_edits < N_EDITS or n_partly_reused < N_EDITS / 20:
    sys.exit(f"This proves little: {n_edits} edits, {n_partly_reused} with reuse.\n{fresh.stderr}")
