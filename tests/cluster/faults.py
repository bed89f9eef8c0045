"""One fault of each kind leaves every result's bytes as they should be."""

from isolation import isolate

isolate()

from fault_trial import run_trial  # noqa: E402

run_trial(12)
