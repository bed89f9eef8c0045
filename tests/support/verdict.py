"""A row of the harness's report for something that either holds or does not."""

from harness import report


def check(name, holds):
    report(name, int(bool(holds)), at_least=1)
