"""playfarm-slurm on a real Slurm gives a local run's bytes, whatever is cancelled or requeued."""

from isolation import isolate, until

isolate("slurm")

import subprocess  # noqa: E402

from harness import finish, run  # noqa: E402
from slurm_cluster import (HOME, PLAYFARM_SLURM, farm_status, make_home, queue,  # noqa: E402
                           show_logs, start_slurm)
from verdict import check  # noqa: E402
from workload import local_bytes, write_matrix  # noqa: E402

JOB = HOME / "matrix.yaml"
SHORT = ["--sweep", "time_limit=3,5", "--runs", "1"]


def refuses(cause, *words):
    done = subprocess.run([*PLAYFARM_SLURM, *words], text=True, capture_output=True, timeout=60)
    return done.returncode != 0 and cause in done.stderr


def farm_when(what, condition):
    return until(what, lambda: (farm := farm_status("out.h5")) and condition(farm) and farm)


def test_mistakes():
    before = set(HOME.iterdir())
    check("slurm: a wrong sbatch option is refused", refuses("--cpu", JOB, "--cpus-per-tusk=1"))
    check("slurm: a wrong parameter is refused",
          refuses("did you mean", JOB, "--set", "playr=simple"))
    check("slurm: another cluster is refused", refuses("does not apply", JOB, "--clusters=far"))
    check("slurm: nothing to resume is refused", refuses("no unfinished job", "out.h5", "--resume"))
    check("slurm: mistakes leave nothing behind", set(HOME.iterdir()) == before and not queue())


def test_attached():
    run(*PLAYFARM_SLURM, "matrix.yaml", "--workers=1", "-c", "2", *SHORT, timeout=120)
    check("slurm: attached: same bytes",
          (HOME / "matrix.h5").read_bytes() == local_bytes(JOB, *SHORT))


def test_detached():
    expected = local_bytes(JOB)
    start = ["-o", "out.h5", "--detach", "--workers", "2", "--time", "10"]
    coordinator = run(*PLAYFARM_SLURM, "matrix.yaml", *start).stdout.strip()
    JOB.write_text("The job was stored, so this edit changes nothing.")
    farm_when("both workers have worked", lambda farm: sum(
        worker["runs_done"] > 0 for worker in farm["workers"]) == 2)
    check("slurm: both nodes are used", set(queue("%N")) == {"n1", "n2"})

    cancelled, requeued = (job for job in queue() if job != coordinator)
    run("scancel", cancelled)
    run("scontrol", "requeuehold", requeued)
    job = farm_when("the workers have left", lambda farm: not farm["workers"])["jobs"][0]
    check("slurm: the job was interrupted midway", 0 < job["progress"] < 1)
    check("slurm: a second start is refused", refuses("unfinished job", JOB, *start))
    check("slurm: so is resuming what still runs",
          refuses("still in Slurm's", "out.h5", "--resume"))

    run("scancel", "--name", queue("%j")[0])
    until("the queue is empty", lambda: not queue())
    coordinator = run(*PLAYFARM_SLURM, "out.h5", "--resume", *start[2:], "--hold").stdout.strip()
    run("scontrol", "release", coordinator)
    resumed = farm_when("the held workers are queued", lambda _: len(queue()) == 3)["jobs"][0]
    check("slurm: resuming keeps the work", resumed["runs_done"] >= job["runs_done"])
    return expected, coordinator


def test_requeues(expected, coordinator):
    """SIGUSR1 is Slurm's warning of the time limit."""
    address = HOME / "out.h5.farm/address"
    old_address = address.read_text()
    cancelled, requeued = (job for job in queue() if job != coordinator)
    run("scontrol", "release", requeued)
    farm_when("a worker has joined", lambda farm: farm["workers"])
    run("scancel", "--batch", "--signal=USR1", coordinator)
    run("scancel", cancelled)
    until("the coordinator is back on a new port", lambda: address.read_text() != old_address)
    farm_when("the worker has found it", lambda farm: farm["workers"])
    run("scancel", "--batch", "--signal=USR1", requeued)
    farm_when("the worker has left", lambda farm: not farm["workers"])
    farm_when("the requeued worker is back", lambda farm: farm["workers"])
    check("slurm: the cancelled worker is replaced",
          until("it is queued", lambda: len(queue()) == 3))
    for job in queue():
        run("scontrol", "release", job)
    until("the queue is empty", lambda: not queue(), seconds=180)
    check("slurm: detached: same bytes", (HOME / "out.h5").read_bytes() == expected)
    check("slurm: only logs are left", [path.name for path in address.parent.iterdir()] == ["logs"])


start_slurm()
make_home()
write_matrix(JOB, cpu_seconds=10)
try:
    test_mistakes()
    test_attached()
    test_requeues(*test_detached())
except BaseException:
    show_logs()
    raise
finish()
