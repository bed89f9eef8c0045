"""Estimates, generated fights, ratings and learning, from the example's matrix at 2 runs a cell."""

import encounter_checks as checks
from harness import finish

checks.make_matrix("--runs", 2)
checks.check_measured_fights()
checks.check_generators(count=8)
checks.check_weights()
checks.check_learning(trials={"default": 12, "thesis": 1})
finish()
