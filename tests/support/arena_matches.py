"""Runs the arena's examples for the validate, bench and accept scripts."""

import h5py
from harness import SOURCE, WORK, playfarm

EXAMPLES = SOURCE / "examples" / "arena"
RESULT = WORK / "result.h5"


def read_result():
    with h5py.File(RESULT) as result:
        return {name: data[()] for name, data in result.items() if isinstance(data, h5py.Dataset)}


def play(job, *options):
    """Runs an example, or the job at an absolute path, and returns its datasets by name."""
    RESULT.unlink(missing_ok=True)
    playfarm("run", EXAMPLES / job, "-o", RESULT, *options)
    return read_result()
