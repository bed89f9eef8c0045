"""Starting a trivial command for each run, beside GNU parallel, two at a time."""

from harness import PLAYFARM, SOURCE, WORK, finish, report, run, usage

RUNS = 2000

run(SOURCE / "deploy/install-deps.sh", "peers")
(WORK / "simulators.yaml").write_text(
    "simulators:\n  echo:\n    each_run: /bin/echo {seed}\n"
    "    measures: {x: {match: '([0-9]+)'}}\n")
(WORK / "job.yaml").write_text(f"model: echo\nruns: {RUNS}\n")
(WORK / "seeds").write_text("1\n" * RUNS)
commands = ([PLAYFARM, "run", "job.yaml", "-j2", "--config", "simulators.yaml"],
            ["env", f"PARALLEL_HOME={WORK}", "PARALLEL_SHELL=/bin/sh", "parallel", "-j2", "-a",
             "seeds", "/bin/echo"])
tries = [[usage(*command)[0] for command in commands] for _ in range(2)]
ours, theirs = (RUNS / min(seconds) for seconds in zip(*tries))
report("each_run: commands a second", ours, at_least=2 * theirs, beside=("GNU parallel", theirs))
finish()
