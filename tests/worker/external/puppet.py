"""A simulator that does as its parameters say. Its argument, if any, is added to its hello."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path


def note(name, text):
    with open(name, "a") as log:
        print(text, file=log)


def misbehave(how):
    print(f"about to {how}", file=sys.stderr, flush=True)
    if how == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    if how == "spawn":
        note("pids", subprocess.Popen(["sleep", "120"]).pid)
        note("spawned", "")
    if how in ("hang", "spawn"):
        time.sleep(120)
    while how == "flood":
        sys.stdout.write("x" * 65536)
    return {"babble": "Loading...", "short": '{"runs": []}', "refuse": '{"error": "no such map"}',
            "nan": '{"runs": [{"x": NaN}]}'}[how]


def play(params, seed):
    if "give" in params:
        return json.loads(params["give"])
    if "folder" in params:
        return {"x": float(Path(params["folder"], "units/hp.txt").read_text())}
    if "file" in params:
        with open(params["file"]) as file:
            return {"x": float(file.read())}
    chance = random.Random(None if params.get("wild") else seed)
    return {"x": chance.random() * params.get("scale", 1),
            "events": [{"time": 1.5, "text": f"seed {seed}"}]}


def answer(params, seeds):
    while "meet" in params and len(Path("pids").read_text().split()) < params["meet"]:
        time.sleep(0.01)
    if "fault" in params and any(seed % 50 == 0 for seed in seeds):
        if not (params.get("once") and os.path.exists("failed")):
            note("failed", "")
            return misbehave(params["fault"])
    if "line" in params:
        return params["line"]
    line = json.dumps({"runs": [play(params, seed) for seed in seeds]})
    return f"{line}\n{line}" if params.get("twice") else line


note("pids", os.getpid())
print("Puppet Engine v1\n \n{not a hello}")
more = json.loads(sys.argv[1]) if len(sys.argv) > 1 else {}
if Path("failed").exists() and Path("next-version").exists():
    more["version"] = Path("next-version").read_text()
print(json.dumps({"playfarm": 1, "version": "1", **more}), flush=True)
for request in sys.stdin:
    note("requests", request.strip())
    asked = json.loads(request)
    sys.stdout.write(answer(asked["params"], [int(seed) for seed in asked["seeds"]]) + "\n")
    sys.stdout.flush()
