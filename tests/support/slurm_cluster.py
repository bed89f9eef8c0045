"""A real two-node Slurm, and an unprivileged user of it. Needs isolation.isolate()."""

import os
import shutil
import subprocess

from harness import BUILD, SOURCE, WORK, run
from isolation import status, until

HOME = WORK / "a user's home"
AS_USER = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", "env", "-C", HOME]
PROFILE = ["SQUEUE_STATES=suspended", "SCANCEL_STATE=suspended", "SBATCH_WAIT=1"]
PLAYFARM_SLURM = [*AS_USER, *PROFILE, HOME / "playfarm-slurm"]


def start_slurm():
    folder = WORK / "slurm"
    for name in ("state", "n1", "n2"):
        (folder / name).mkdir(parents=True)
    WORK.chmod(0o755)
    settings = (SOURCE / "tests/cluster/slurm.conf").read_text().replace("DIR", str(folder))
    (folder / "slurm.conf").write_text(settings)
    os.environ["SLURM_CONF"] = str(folder / "slurm.conf")
    os.environ["PATH"] += ":/usr/sbin"

    def daemon(command):
        with open(folder / "log", "a") as log:
            subprocess.Popen(command.split(), cwd=folder, stdout=log, stderr=log)

    run("ip", "addr", "add", "127.0.0.2/8", "dev", "lo")  # Slurm's look-ups fail with only one.
    run("mungekey", "--create", "--keyfile", folder / "munge.key")
    daemon(f"munged --foreground --force --key-file {folder}/munge.key --pid-file munge.pid "
           f"--socket {folder}/munge.sock --seed-file munge.seed")
    until("munge listens", (folder / "munge.sock").exists)
    for command in ("slurmctld -D", "slurmd -D -N n1", "slurmd -D -N n2"):
        daemon(command)
    until("both nodes are idle", lambda: run("sinfo", "-h", "-tidle", "-o%D").stdout == "2\n")


def make_home():
    HOME.mkdir()
    shutil.chown(HOME, "nobody")
    for program in ("playfarm", "playfarm-slurm"):
        shutil.copy(BUILD / program, HOME)


def queue(fields="%i"):
    return run("squeue", "--noheader", "--array", "--format", fields).stdout.splitlines()


def farm_status(result):
    """Asks the way the user is told to."""
    return status(*AS_USER, "bash", "-c", '. "$0.farm/env" && ./playfarm status "$@"', result)


def show_logs():
    for log in sorted(HOME.glob("*.farm/logs/*")):
        print(f"--- {log.relative_to(HOME)}\n{log.read_text()}")
