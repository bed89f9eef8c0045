"""A build of 500 MB reaches two workers, and then again with one small file changed."""

from isolation import isolate

isolate()

import json  # noqa: E402
import os  # noqa: E402
import subprocess  # noqa: E402
from pathlib import Path  # noqa: E402

from harness import PLAYFARM, WORK, finish, playfarm, report, usage  # noqa: E402
from isolation import until  # noqa: E402
from processes import peak_megabytes  # noqa: E402

LINK = ["--connect", "@address", "--coordinator-key", "coordinator.pub"]
GAME = WORK / "nightly"


def start(*words):
    return subprocess.Popen([PLAYFARM, *words], cwd=WORK, stderr=subprocess.DEVNULL)


def megabytes_sent():
    """By everybody, since loopback is this script's own."""
    line = next(line for line in Path("/proc/net/dev").read_text().splitlines() if "lo:" in line)
    return int(line.split(":")[1].split()[0]) / 1e6


def play(level):
    """Returns the megabytes that crossed the network, and the client's peak."""
    (GAME / "level").write_text(f"{level}\n")
    before, peaks = megabytes_sent(), []
    for tag in "ab":
        (WORK / "job.yaml").write_text(f"model: game\nruns: 2\ntags: [{tag}]\n")
        peaks.append(usage(PLAYFARM, "submit", "job.yaml", "--build", GAME, "-o", "out.h5", *LINK,
                           "--key", "client.key", "--patience", 30)[2])
        assert json.loads(playfarm("export", "out.h5", "--json"))[0]["level"] == level
    return megabytes_sent() - before, max(peaks)


GAME.mkdir()
for number, megabytes in enumerate([300] + [1] * 200):
    with open(GAME / f"{number}.pak", "wb") as pack:
        pack.writelines(os.urandom(1_000_000) for _ in range(megabytes))
(GAME / "simulators.yaml").write_text(
    "simulators:\n  game:\n    each_run: cat {here}/level\n"
    "    measures: {level: {match: '([0-9]+)'}}\n")
playfarm("keygen")
farm = [start("coordinator", "--listen", "127.0.0.1:0", "--state", "state", "--address-file",
              "address", "--key", "coordinator.key", "--allow-workers", "worker.pub",
              "--allow-clients", "client.pub", "--allow-builds", "client.pub"),
        *(start("worker", "-j1", *LINK, "--key", "worker.key", "--accept-builds", "--tag", tag,
                "--cache", f"cache-{tag}") for tag in "ab")]
until("the coordinator listens", (WORK / "address").exists)
(first, client_peak), (second, _) = play(1), play(2)
report("builds: MB on the network after one small file changed, for all", second, at_most=5,
       note=f"{first:,.0f} the first time")
report("builds: peak MB of the client, the coordinator or a worker",
       max(client_peak, *map(peak_megabytes, farm)), at_most=150)
for process in farm:
    process.terminate()
    process.wait()
finish()
