"""How much of the demo matrix's picture has data when a twentieth of it is done."""

import json
import subprocess
import time

from harness import PLAYFARM, SOURCE, WORK, finish, playfarm, report

LINK = ["--connect", "@address", "--patience", "30"]


def start(*words):
    return subprocess.Popen([PLAYFARM, *words], cwd=WORK, stderr=subprocess.DEVNULL)


def progress():
    return json.loads(playfarm("status", 1, "--json", *LINK))["jobs"][0]["progress"]


with start("coordinator", "--listen", "127.0.0.1:0", "--state", "state", "--address-file",
           "address", "--task-runs", "2000") as coordinator:
    with start("worker", "-j1", *LINK[:2]) as worker:
        try:
            playfarm("submit", SOURCE / "examples/combat/matrix.yaml", "--runs", 200, "--id", 1,
                     *LINK)
            while progress() < 0.047:
                time.sleep(0.02)
            playfarm("cancel", 1, *LINK)
            playfarm("fetch", 1, "--partial", "-o", "partial.h5", *LINK)
            done = progress()
        finally:
            worker.terminate()
            coordinator.terminate()
tiles = json.loads(playfarm("export", "partial.h5", "--json", "--measure", "runs", "--x",
                            "enemy_rating", "--y", "party_strength"))
tiles = [tile["runs"] for tile in tiles if tile["runs"] is not None]
report("preview: share of the job that was done", done, at_most=0.05)
report("preview: share of the picture's tiles with data",
       sum(runs > 0 for runs in tiles) / len(tiles), at_least=0.95, note=f"of {len(tiles):,}")
finish()
