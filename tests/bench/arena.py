"""The arena model through `playfarm run`: simulated seconds per CPU second."""

from arena_matches import EXAMPLES, RESULT, read_result
from harness import PLAYFARM, finish, report, usage


def rate(runs, *options):
    RESULT.unlink(missing_ok=True)
    _, cpu, _ = usage(PLAYFARM, "run", EXAMPLES / "duel.yaml", "-o", RESULT, "-j", 1,
                      "--runs", runs, *options)
    return float(read_result()["time"]) * runs / cpu


def best_rate(runs, *options):
    return max(rate(runs, *options) for _ in range(3))


duel, crowd = best_rate(1000), best_rate(200, "--set", "players=16")
report("arena, duel: simulated s per CPU s", duel)
report("arena, duel of classic bots: simulated s per CPU s",
       best_rate(1000, "--set", "brain=classic"))
report("arena, 16 players: cost over a duel's", duel / crowd, at_most=12)
finish()
