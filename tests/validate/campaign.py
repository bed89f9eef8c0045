"""Runs the campaign example, and compares the fights that it generates with their targets."""

import shutil

import h5py

from harness import SOURCE, WORK, finish, playfarm, report

FIXED, GENERATED, LEARNING = range(3)
WEAK, STRONG = range(2)

shutil.copytree(SOURCE / "examples/campaign", WORK, dirs_exist_ok=True)
playfarm("run", "matrix.yaml", "-o", "matrix.h5")
playfarm("encounter", "export", "matrix.h5", "-o", "thesis-quest.encounter")
playfarm("run", "campaign.yaml", "--runs", 1000, "-o", "campaign.h5")

with h5py.File(WORK / "campaign.h5") as result:
    miss = result["off_target"][:]
report("campaign: weak player, difficulty less target", miss[GENERATED, WEAK], -0.1, 0.1)
report("campaign: weak player, with learning", miss[LEARNING, WEAK], -0.1, 0.1)
# The matrix knows only the weak player, so the strong one finds her fights too easy. Learning must
# close at least a third of that gap, and not pass her targets by more than the weak player may.
gap = miss[GENERATED, STRONG]
report("campaign: strong player, difficulty less target", gap, -1, -0.1)
report("campaign: strong player, with learning", miss[LEARNING, STRONG], gap * 2 / 3, 0.1)
finish()
