"""The measured fights of Thesis Quest, as batch jobs."""

import csv

from harness import WORK, require_data

HEROES = {"ranger": 9, "cleric": 13, "knight": 17}
ENEMIES = {"minion": 21, "brute": 22, "brute_elite": 23, "brute_boss": 24, "leader_elite": 26,
           "leader_boss": 27, "lurker": 28, "lurker_elite": 29, "lurker_boss": 30, "sniper": 31,
           "sniper_elite": 32, "sniper_boss": 33}
TIER, DIFFICULTY = 1, 4


def read_fights(name):
    """Returns the rows of tiers 1 to 6; higher tiers are nearly all wipes."""
    with open(require_data(f"combat/{name}"), newline="") as file:
        rows = list(csv.reader(file, delimiter=";"))[2:]
    return [row for row in rows if row and int(row[TIER]) <= 6]


def write_job(name, rows, runs, rules="thesis-quest", player="simple", measures=None):
    """Writes a job with a case for each row, and returns its file's name."""
    columns = {f"enemies.{kind}": field for kind, field in ENEMIES.items()}
    for hero, field in HEROES.items():
        columns[f"heroes.{hero}.attack"] = field
        columns[f"heroes.{hero}.hp"] = field + 1
    columns["observed.difficulty"] = DIFFICULTY
    with open(WORK / f"{name}.csv", "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(columns)
        table.writerows([row[field] for field in columns.values()] for row in rows)
    (WORK / f"{name}.yaml").write_text(
        f"model: combat\nruns: {runs}\nparams: {{rules: {rules}, player: {player}}}\n"
        f"sweep:\n  fight: {{table: {name}.csv}}\n"
        + (f"measures: {measures}\n" if measures else ""))
    return f"{name}.yaml"
