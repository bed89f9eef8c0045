"""What playfarm-slurm does at a real time limit, on Ctrl-C, and when its workers are all gone."""

from isolation import isolate, until

isolate("slurm")

import os  # noqa: E402
import signal  # noqa: E402
import subprocess  # noqa: E402

from harness import finish, run  # noqa: E402
from slurm_cluster import HOME, PLAYFARM_SLURM, make_home, queue, start_slurm  # noqa: E402
from verdict import check  # noqa: E402
from workload import local_bytes, write_matrix  # noqa: E402

RESUME = [*PLAYFARM_SLURM, "matrix.h5", "--resume"]


def stops_with_advice(command, interrupt):
    child = subprocess.Popen([*command, "--hold"], text=True, stderr=subprocess.PIPE,
                             start_new_session=True)
    until("the workers are queued", queue)
    interrupt(child)
    advice = child.communicate(timeout=90)[1]
    return child.returncode == 1 and "--resume" in advice and not queue()


def release_all():
    """Returns whether the queue is empty."""
    for job, reason in (line.split(" ", 1) for line in queue("%i %r")):
        if reason.startswith("JobHeld"):
            run("scontrol", "release", job)
    return not queue()


def cancel_workers_twice(_):
    run("scancel", *queue())
    run("scancel", *until("they are replaced, once", queue))


start_slurm()
make_home()
write_matrix(HOME / "matrix.yaml", cpu_seconds=1)
signal.signal(signal.SIGINT, signal.default_int_handler)  # In case it came ignored.
check("slurm: Ctrl-C cancels the workers, and says how to go on", stops_with_advice(
    [*PLAYFARM_SLURM, "matrix.yaml"], lambda child: os.killpg(child.pid, signal.SIGINT)))
check("slurm: losing every worker stops it, and says how to go on",
      stops_with_advice(RESUME, cancel_workers_twice))

coordinator = run(*RESUME, "--detach", "--hold", "--coordinator-sbatch=--time=1").stdout.strip()
run("scontrol", "release", coordinator)
until("the time limit has twice requeued the coordinator",
      lambda: "Restarts=2" in run("scontrol", "show", "job", coordinator).stdout, seconds=180)
# The workers could now fill the cluster, and keep the coordinator out.
until("the queue is empty", release_all, seconds=180)
check("slurm: same bytes after two time limits",
      (HOME / "matrix.h5").read_bytes() == local_bytes(HOME / "matrix.yaml"))
finish()
