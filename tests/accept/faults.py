"""Six faults of each kind leave every result's bytes as they should be."""

from isolation import isolate

isolate()

from fault_trial import run_trial  # noqa: E402

run_trial(72, must_hit=1)
