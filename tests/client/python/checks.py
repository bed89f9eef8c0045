"""What the package promises. Each function is run by the test of its name."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pandas as pd
import playfarm

JOB = {"model": "combat", "params": {"enemies.brute": 3}, "measures": ["difficulty"]}
BONUS = 2


def message_of(kind, action):
    try:
        action()
    except kind as error:
        return str(error)
    raise AssertionError(f"no {kind.__name__}")


def interrupted(action, is_ready):
    def interrupt():
        while not is_ready():
            time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGINT)
    threading.Thread(target=interrupt, daemon=True).start()
    return message_of(KeyboardInterrupt, action)


def recipes():
    page = Path(os.environ["PLAYFARM_SOURCE"], "docs/python.md").read_text()
    scope = {"__name__": "__main__"}
    for block in re.findall(r"```python\n(.*?)```", page, re.S):
        exec(block, scope)
    assert scope["whole"].runs.item() == 1000
    assert scope["duels"].win.sel(hp=28, accuracy=0.8) > 0.9 > scope["duels"].win.values[0, 0]


def values():
    Path("in").mkdir()
    Path("in/job.yaml").write_text(json.dumps(JOB))
    Path("t.csv").write_text("name,heroes.knight.hp,player\n=a,90,smart\n\u00e9: b,,simple\n")
    Path("job.yaml").write_text(json.dumps(JOB | {"sweep": {"k": {"table": "t.csv"}}}))
    subprocess.run("playfarm run job.yaml --sweep enemies.sniper=1,2 --runs 9 --seed 4 "
                   "--set heroes.cleric.attack=7", shell=True, check=True)
    expected = playfarm.open("job.h5")
    sweep = {"k": pd.read_csv("t.csv"), "enemies.sniper": np.arange(1, 3)}
    for job in JOB, "in/job.yaml":
        for connect in None, os.environ["PLAYFARM_CONNECT"]:
            got = playfarm.run(job, {"heroes": {"cleric.attack": 7}}, connect, sweep=sweep, runs=9,
                               seed=4)
            assert got.difficulty.equals(expected.difficulty), (job, connect)


def errors():
    refusal = playfarm.InputError
    assert "did you mean 'heroes.knight.hp'?" in message_of(
        refusal, lambda: playfarm.run(JOB, set={"heroes.knigt.hp": 1}))
    Path("a.h5").write_text("x")
    assert "a.h5: is not a result" in message_of(refusal, lambda: playfarm.open("a.h5"))
    result = playfarm.run(JOB, sweep={"player": ["simple", "smart"]}, output="r.h5")
    assert "not a whole result" in message_of(refusal, lambda: playfarm.plot(result.isel(player=0)))
    playfarm.run(JOB, output="r.h5")
    assert "has been replaced" in message_of(refusal, lambda: playfarm.findings(result))

    os.environ["PLAYFARM_PROGRAM"] = "./old"
    assert "was not found" in message_of(playfarm.PlayfarmError, lambda: playfarm.run(JOB))
    Path("old").write_text("#!/bin/sh\necho playfarm 0.0.1\n")
    os.chmod("old", 0o755)
    assert "'playfarm 0.0.1'" in message_of(playfarm.PlayfarmError, lambda: playfarm.run(JOB))


def doubled(number):
    return 2 * number if number < 10 else doubled(number // 10)


def functions():
    @playfarm.simulator
    def game(random, hp=1, name="1.10"):
        print("noise")
        return {"value": np.int64(doubled(hp) + BONUS), "kept": name == "1.10",
                "ratio": 1 / (hp - 9)}

    result = playfarm.run(game, sweep={"hp": [1, 30]}, runs=3)
    assert result.value.values.tolist() == [4, 8] and result.kept.all()
    globals()["BONUS"] = 5
    assert playfarm.run(game, runs=3).value == 7
    assert "ZeroDivisionError" in message_of(playfarm.PlayfarmError,
                                             lambda: playfarm.run(game, set={"hp": 9}))


def interrupts():
    @playfarm.simulator(measures={"x": (0, 1)})
    def slow(random):
        with open(log, "a") as played:
            played.write("x")
        time.sleep(0.02)
        return {"x": random.random()}

    log = os.path.abspath("played")
    Path(log).touch()
    interrupted(lambda: playfarm.run(slow, runs=200, threads=1), lambda: os.stat(log).st_size > 120)
    assert playfarm.run(slow, runs=200, threads=1).runs == 200
    assert os.stat(log).st_size < 300

    def has_started():
        return '"running"' in subprocess.getoutput("playfarm status --json")

    address = os.environ["PLAYFARM_CONNECT"]
    said = interrupted(lambda: playfarm.run(JOB, None, address, runs=10**9),
                       lambda: has_started() and not time.sleep(2))
    job = playfarm.SubmittedJob(re.search("'([0-9a-f]{12})'", said)[1])
    assert job.status()["state"] == "cancelled"
    assert 0 < job.result(partial=True).runs < 10**9


globals()[sys.argv[1]]()
