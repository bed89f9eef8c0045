"""A combat matrix of a chosen cost, so that a test's job lasts as long on any machine."""

import math
import os

from harness import WORK, playfarm

MATRIX = """
model: combat
runs: {runs}
sweep:
  party: {{upgrades: [0, 4, 8, 12], strategies: [balanced, random]}}
  enemies: {{budgets: [3, 6, 9], sample: 30}}
"""
TRIAL_RUNS = 8


def _children_cpu():
    times = os.times()
    return times.children_user + times.children_system


def write_matrix(path, cpu_seconds):
    path.write_text(MATRIX.format(runs=TRIAL_RUNS))
    before = _children_cpu()
    local_bytes(path)
    runs = math.ceil(TRIAL_RUNS * cpu_seconds / (_children_cpu() - before))
    path.write_text(MATRIX.format(runs=runs))


def local_bytes(job, *options):
    playfarm("run", job, "-o", "local.h5", *options)
    return (WORK / "local.h5").read_bytes()
