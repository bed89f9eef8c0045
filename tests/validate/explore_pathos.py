"""`behaviour: pathos` against 34 recorded runs of PathOS in its village: 11 acceptance tests."""

import csv

import numpy as np
from harness import finish, report
from pathos_levels import FOLDER, level, play

ACHIEVEMENT, AGGRESSION, CAUTION = slice(0, 5), slice(5, 15), slice(15, 25)
EXPLORER, BATCH = slice(25, 28), slice(0, 25)
BATCH_HEADING = 316.4

both = play(
    100,
    {"level": level("village"), "behaviour": "pathos", "time_limit": 117.8, "block_size": 2,
     "grid.cell_size": 4, "weights_file": str(FOLDER / "samples/weights-v1.csv")},
    sweep={"level.start.heading": [BATCH_HEADING, 45],
           "agent": {"table": str(FOLDER / "truth/agents.csv")}})


def per_agent(measure):
    """The first 25 agents started with one heading, and the other nine with another."""
    return np.concatenate([both[measure][0, BATCH], both[measure][1, BATCH.stop:]])


def correlation(ours, theirs):
    return np.corrcoef(np.ravel(ours), np.ravel(theirs))[0, 1]


with open(FOLDER / "truth/entity_visits.csv", newline="") as file:
    logged = {row["name"]: row for row in csv.DictReader(file)}
entities = [logged[name.decode()] for name in both["entity"]]
is_enemy = ["ENEMY" in entity["type"] for entity in entities]
real_rates = np.array([int(entity["all_of_34"]) / 34 for entity in entities])
real_heat = np.loadtxt(FOLDER / "truth/heat_all_2x2.csv", delimiter=",")
real_heat = real_heat.reshape(20, 2, 20, 2).sum(axis=(1, 3))

visited, danger, distance = per_agent("visited"), per_agent("danger_visits"), per_agent("distance")
cautious, aggressive = danger[CAUTION].mean(), danger[AGGRESSION].mean()


def test(number, name, value, low=None, high=None, real=None):
    note = "" if real is None else f"real {real}"
    report(f"PathOS test {number}: {name}", value, low, high, note)


test(1, "Caution, enemy visits", visited[CAUTION][:, is_enemy].sum(axis=1).mean(), None, 0.5, 0)
test(1, "Caution, danger visits", cautious, None, 1.2, 0.5)
test(2, "Aggression, danger visits", aggressive, 4.1, 8.1, 6.1)
test(3, "Achievement, danger visits", danger[ACHIEVEMENT].mean(), cautious + 1, aggressive - 1, 3.6)
test(3, "Explorer, danger visits", danger[EXPLORER].mean(), cautious + 1, aggressive - 1, 2.3)
test(4, "Explorer's extra distance", distance[EXPLORER].mean() - distance[BATCH].mean(), 20, 55, 39)
test(5, "distance", distance.mean(), 292, 332, 312)
test(5, "still", per_agent("still").mean(), 0.15, 0.23, 0.19)
test(6, "visits", per_agent("visits").mean(), 13.5, 17.5, 15.5)
test(7, "leg", per_agent("leg").mean(), 14.5, 19.5, 17.0)
test(8, "area", per_agent("area").mean(), 560, 660, 610)
test(8, "re-entry", per_agent("backtracking").mean(), 0.07, 0.15, 0.11)
test(9, "share finishing", per_agent("finished").mean(), None, 0.09, 0)
test(10, "4 x 4 heatmap, correlation", correlation(per_agent("heat").sum(axis=0), real_heat), 0.85)
test(11, "entity rates, correlation", correlation(visited.mean(axis=0), real_rates), 0.75)
test(11, "entity rates, mean absolute error", np.abs(visited.mean(axis=0) - real_rates).mean(),
     None, 0.09)
finish()
