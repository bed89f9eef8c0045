"""Private namespaces for the tests that need root, and ways to wait for what runs in them."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path


def isolate(*package_groups):
    """Starts the script again with its own network, mounts, host name and processes.

    Nothing that it starts can reach the real network, or outlive it. The groups of packages are
    installed first. Call this before importing harness, whose folder would be left behind.
    """
    if os.getpid() == 1:
        for command in ("hostname localhost", "ip link set lo up", "mount -t tmpfs tmpfs /run"):
            subprocess.run(command.split(), check=True)
        return
    if os.geteuid() != 0:
        print(f"SKIPPED {Path(sys.argv[0]).name}: it needs root, for its namespaces")
        sys.exit(0)
    installer = Path(os.environ["PLAYFARM_SOURCE"]) / "deploy/install-deps.sh"
    subprocess.run([installer, "namespaces", *package_groups], check=True)
    os.execvp("unshare", ["unshare", "--net", "--uts", "--pid", "--mount-proc", "--kill-child",
                          sys.executable, *sys.argv])


def until(what, condition, seconds=60):
    """Returns the first true value of condition(), or ends the script."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            sys.exit(f"gave up after {seconds} s of waiting until {what}")
        time.sleep(0.1)
    return value


def status(*command):
    """Returns what a `playfarm status` command says, or None if the coordinator is silent."""
    done = subprocess.run([*map(str, command), "--json", "--patience", "0"], text=True,
                          capture_output=True, timeout=60)
    return json.loads(done.stdout) if done.returncode == 0 else None
