"""A farm on hosts in network namespaces, and faults to do to it. Needs isolation.isolate().

The coordinator is on the script's own host. Each worker, and the client, has a host to itself.
A fault is a generator: it does its harm, yields, and repairs it when resumed.
"""

import contextlib
import errno
import signal
import subprocess

from harness import PLAYFARM, SOURCE, WORK, playfarm, run

HUB = "10.77.0.1"
WORKERS = ["worker1", "worker2", "worker3"]
HOSTS = [*WORKERS, "client"]
DISK = WORK / "disk"
GAME = ["--simulator", f"game=sh {WORK}/game.sh", "--simulator-timeout", "3"]

# The first request to find the file "hang" takes it, and is never answered.
GAME_SCRIPT = f"""
echo '{{"playfarm": 1, "version": "1"}}'
while read -r request; do
    if mv {WORK}/hang {WORK}/hung.$$ 2>/dev/null; then sleep 1000; fi
    sleep 0.05
    echo "$request" | sed 's/.*"seeds": *//; s/"[0-9]*\\([0-9]\\)"/{{"x":\\1}}/g; s/^/{{"runs":/'
done
"""


class Process:
    """A playfarm command that can be started again, with all its output in one log."""

    def __init__(self, name, *words, prefix=()):
        self.log = WORK / f"{name}.log"
        self.command = [*(["ip", "netns", "exec", name] if name in HOSTS else prefix), PLAYFARM,
                        *words]
        self.is_down = False
        self.start()

    def start(self):
        with open(self.log, "a") as log:
            self.child = subprocess.Popen(self.command, cwd=WORK, stdout=log, stderr=log)

    def last_line(self):
        return self.log.read_text().splitlines()[-1]


def link_options(role):
    return ["--connect", "@address", "--key", f"{role}.key", "--coordinator-key", "coordinator.pub"]


def _add_host(name, number):
    def inside(command):
        run("ip", "-n", name, *command.split())

    run("ip", "netns", "add", name)
    run("ip", "link", "add", name, "type", "veth", "peer", "name", "eth0", "netns", name)
    run("ip", "addr", "add", f"10.77.{number}.1/24", "dev", name)
    run("ip", "link", "set", name, "up")
    inside(f"addr add 10.77.{number}.2/24 dev eth0")
    inside("link set eth0 up")
    inside(f"route add {HUB} via 10.77.{number}.1")


def start_farm():
    """Returns the coordinator and the workers, by name."""
    run("ip", "addr", "add", f"{HUB}/32", "dev", "lo")
    for number, name in enumerate(HOSTS, 1):
        _add_host(name, number)
    DISK.mkdir()
    run("mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", DISK)
    playfarm("keygen")
    run("cc", "-x", "c", "-shared", "-fPIC", SOURCE / "tests/support/troubles.h", "-o", "slow.so")
    farm = {name: Process(name, "worker", "--name", name, "-j1", *GAME, *link_options("worker"))
            for name in WORKERS}
    farm["coordinator"] = Process(
        "coordinator", "coordinator", "--listen", f"tcp://{HUB}:*", "--address-file", "address",
        "--state", DISK / "state", "--key", "coordinator.key", "--allow-workers", "worker.pub",
        "--allow-clients", "client.pub", prefix=["env", f"LD_PRELOAD={WORK}/slow.so"])
    return farm


def stop_farm(farm):
    for process in farm.values():
        process.child.kill()
        process.child.wait()
    run("umount", DISK)


def _outage(process, how):
    process.is_down = True
    process.child.send_signal(how)
    yield
    process.child.wait(timeout=30)
    process.start()
    process.is_down = False


def kill(process):
    return _outage(process, signal.SIGKILL)


def terminate(process):
    return _outage(process, signal.SIGTERM)


def freeze(process):
    process.child.send_signal(signal.SIGSTOP)
    yield
    process.child.send_signal(signal.SIGCONT)


def _drop_packets(host, inward, outward):
    """Drops on arrival at either end, so that the sender is not told."""
    def table(match):
        return (f"table ip {host} {{ chain input {{ type filter hook input priority 0; "
                f"{match} drop; }}; }}")

    there = ["ip", "netns", "exec", host, "nft"]
    run(*there, table(f"numgen random mod 100 < {inward}" if inward < 100 else ""))
    run("nft", table(f"iifname {host} "
                     + (f"numgen random mod 100 < {outward}" if outward < 100 else "")))
    yield
    run(*there, f"delete table ip {host}")
    run("nft", f"delete table ip {host}")


def partition(host):
    return _drop_packets(host, 100, 100)


def lose_packets(host):
    return _drop_packets(host, 30, 30)


def slow_link(host):
    shape = "root tbf rate 200kbit burst 4kb latency 2s".split()
    run("tc", "qdisc", "add", "dev", host, *shape)
    run("tc", "-n", host, "qdisc", "add", "dev", "eth0", *shape)
    yield
    run("tc", "qdisc", "delete", "dev", host, "root")
    run("tc", "-n", host, "qdisc", "delete", "dev", "eth0", "root")


def hang_a_run():
    (WORK / "hang").touch()
    yield


def slow_disk():
    (WORK / "slow-disk").touch()
    yield
    (WORK / "slow-disk").unlink()


def fill_disk():
    with open(DISK / "filler", "wb", buffering=0) as filler, _until_full():
        while True:
            filler.write(bytes(1 << 20))
    yield
    (DISK / "filler").unlink()


@contextlib.contextmanager
def _until_full():
    try:
        yield
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
