"""The encounter commands on the whole example matrix, with many fights and players."""

import encounter_checks as checks
from harness import PLAYFARM, finish, report, usage

wall, cpu, _ = checks.make_matrix()
report("encounters.yaml: seconds on two threads", wall, at_most=120, note=f"{cpu:.0f} CPU s")
_, cpu, _ = usage(PLAYFARM, "encounter", "export", checks.MATRIX, "-o", "game.encounter")
report("encounter: CPU seconds to fit", cpu, at_most=20)
checks.check_measured_fights()
checks.check_generators(count=30)
checks.check_weights()
checks.check_learning(trials={"default": 40, "thesis": 4})
finish()
