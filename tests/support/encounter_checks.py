"""The checks of the encounter commands, which validate runs small and accept at full size."""

import csv
import json

import h5py
import numpy as np

from harness import DATA, PLAYFARM, SOURCE, WORK, playfarm, report, usage
from thesis_fights import ENEMIES, read_fights, write_job

MATRIX = "encounters.h5"
METHODS = ("default", "thesis")
HEROES = ("knight", "ranger", "cleric")

# HP and attack of each hero.
PARTIES = {"wounded": (150, 15, 35, 30, 80, 10), "fresh": (250, 15, 50, 30, 125, 10),
           "ranger +6": (250, 15, 170, 102, 125, 10), "balanced +6": (370, 31, 90, 54, 205, 18),
           "knight +9": (790, 87, 50, 30, 125, 10), "balanced +12": (490, 47, 130, 78, 285, 26)}
PARTY_COLUMNS = [f"heroes.{hero}.{stat}" for hero in HEROES for stat in ("hp", "attack")]

# A player who uses no skills, and often hesitates.
RULES = """
extends: thesis-quest
players:
  slow:
    knight: &hesitant {ai: [{chance: 20%, wait: 0.8}]}
    ranger: *hesitant
    cleric: *hesitant
"""


def encounter(command, *words):
    return json.loads(playfarm("encounter", command, MATRIX, "--json", *words))


def estimates(table, *words):
    return np.array([row["estimate"] for row in encounter("estimate", "--table", table, *words)])


def make_matrix(*options):
    job = SOURCE / "examples/combat/encounters.yaml"
    return usage(PLAYFARM, "run", job, "-j", 2, "-o", MATRIX, *options)


def check_measured_fights():
    if not (DATA / "combat").exists():
        print(f"SKIPPED the measured fights: {DATA / 'combat'} is missing; set DATA=FOLDER")
        return
    rows = read_fights("fights-simple.csv")
    write_job("measured", rows, runs=1)
    observed = np.array([float(row[4]) for row in rows])
    for method in METHODS:
        misses = estimates("measured.csv", "--method", method) - observed
        report(f"encounter estimate, {method}: RMSE on measured fights",
               np.sqrt(np.mean(misses ** 2)), at_most=0.48 if method == "default" else None,
               note=f"bias {misses.mean():+.3f}")


def generate(party, *words):
    sets = [f"--set={path}={value}" for path, value in zip(PARTY_COLUMNS, party)]
    return encounter("generate", *sets, *words)


def check_generators(count):
    for method in METHODS:
        picks = [generate(party, "--target", "0.25,1,2", "--count", count, "--seed", seed,
                          "--verify", "--method", method)
                 for seed, party in enumerate(PARTIES.values())]
        for i, target in enumerate((0.25, 1, 2)):
            misses = [abs(pick["simulated"] - target) for some in picks for pick in some[i::3]]
            report(f"encounter generate, {method}: mean miss of {target}", np.mean(misses),
                   at_most=0.15 if method == "default" else None)
        series = [[pick["enemies"] for pick in some[i::3]] for some in picks for i in range(3)]
        report(f"encounter generate, {method}: % of groups that are distinct",
               100 * np.mean([len(set(map(str, groups))) / count for groups in series]))
        report(f"encounter generate, {method}: types used in {count} fights",
               np.mean([len(set().union(*groups)) for groups in series]))


def check_weights():
    rows = encounter("weights")
    ranks = [np.argsort(np.argsort([row[key] for row in rows])) for key in ("rating", "in_rules")]
    report("encounter weights: Spearman with the thesis's ratings", np.corrcoef(*ranks)[0, 1],
           at_least=0.9)


def write_table(name, fights, observed=None):
    with open(WORK / name, "w", newline="") as file:
        table = csv.writer(file)
        table.writerow(PARTY_COLUMNS + [f"enemies.{kind}" for kind in ENEMIES]
                       + ["observed.difficulty"] * (observed is not None))
        table.writerows(fights if observed is None else
                        [fight + [value] for fight, value in zip(fights, observed)])
    return name


def deal_fights(count, seed):
    """Fights as the game would deal them, shuffled: easy to hard, for every party."""
    fights = [list(party) + [pick["enemies"].get(kind, 0) for kind in ENEMIES]
              for party in PARTIES.values()
              for pick in generate(party, "--target", "easy,medium,hard", "--seed", seed,
                                   "--count", count // 18 + 1)]
    return [fights[i] for i in np.random.default_rng(seed).permutation(len(fights))[:count]]


def play(table, player, runs):
    (WORK / "players.yaml").write_text(RULES)
    (WORK / "play.yaml").write_text(
        f"model: combat\nruns: {runs}\nparams: {{rules: players.yaml, player: {player}}}\n"
        f"sweep: {{fight: {{table: {table}}}}}\nmeasures: [difficulty]\n")
    playfarm("run", "play.yaml", "-o", "play.h5")
    with h5py.File(WORK / "play.h5") as result:
        return result["difficulty"][:]


def check_learning(trials):
    """Each trial is a new player's 20 fights, judged by the true means of 90 other fights."""
    lessons = deal_fights(20 * max(trials.values()), seed=1)
    write_table("lessons.csv", lessons)
    exam = write_table("exam.csv", deal_fights(90, seed=2))
    before = {method: estimates(exam, "--method", method) for method in METHODS}
    for player in ("smart", "slow", "simple"):
        outcomes, truth = play("lessons.csv", player, 1), play(exam, player, 128)
        for method in METHODS:
            after = []
            for trial in range(trials[method]):
                own, file = slice(20 * trial, 20 * trial + 20), f"{player}-{method}-{trial}"
                encounter("learn", write_table("own.csv", lessons[own], outcomes[own]),
                          "--player", file, "--method", method)
                after.append(estimates(exam, "--player", file))
            report_learning(f"encounter learn, {method}, {player} player", before[method] - truth,
                            np.array(after) - truth, player == "simple", method == "default")


def report_learning(title, before, after, matches, is_checked):
    if matches:
        was, now = np.abs(before).mean(), np.abs(after).mean()
        # One fight's own noise is about 0.5, so 0.05 is what no player could notice.
        report(f"{title}: rise in mean error", now - was, at_most=0.05 if is_checked else None,
               note=f"{was:.3f} to {now:.3f}")
    else:
        was, now = abs(before.mean()), np.abs(after.mean(axis=1)).mean()
        report(f"{title}: share of bias left", now / was, at_most=0.5 if is_checked else None,
               note=f"{was:.3f} to {now:.3f}")
