"""The speed of libplayfarm-encounter's calls, on a model of Thesis Quest."""

from harness import BUILD, SOURCE, finish, playfarm, report, run

playfarm("run", SOURCE / "examples/combat/matrix.yaml", "--runs", 1, "-o", "matrix.h5")
playfarm("encounter", "export", "matrix.h5", "-o", "game.encounter")
times = run(BUILD / "tests/bench/encounter_calls", "game.encounter").stdout.split()
estimate, generate, hopeless, learn = map(float, times)
report("encounter library: us to estimate", estimate, at_most=20)
report("encounter library: us to generate", generate, at_most=2000)
report("encounter library: us to generate, target out of reach", hopeless, at_most=2000)
report("encounter library: us to learn", learn)
finish()
