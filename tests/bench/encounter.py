"""The cost of libplayfarm-encounter's calls, on a model of Thesis Quest."""

from harness import BUILD, SOURCE, finish, instructions_each, playfarm, report, run


def measure(name, call, count, at_most=None):
    def command(calls):
        return BUILD / "tests/bench/encounter_calls", "game.encounter", call, calls

    report(f"encounter library: instructions to {name}", instructions_each(command, 0, count),
           at_most=at_most, note=f"{float(run(*command(count)).stdout):.3g} us")


playfarm("run", SOURCE / "examples/combat/matrix.yaml", "--runs", 1, "-o", "matrix.h5")
playfarm("encounter", "export", "matrix.h5", "-o", "game.encounter")
measure("estimate", "estimate", 100_000, at_most=200_000)
measure("generate", "generate", 500, at_most=17_000_000)
measure("generate, target out of reach", "hopeless", 500, at_most=17_000_000)
measure("learn", "learn", 500)
finish()
