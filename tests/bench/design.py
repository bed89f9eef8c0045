"""How soon the designer answers after a stroke, with the page's requests all sent at once."""

import json
import statistics
import subprocess
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from harness import PLAYFARM, WORK, crowding, finish, report

STROKES = 15
opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def post(route, **body):
    """Returns the answer, and the milliseconds that it took."""
    started = time.perf_counter()
    answer = json.load(opener.open(address + route, json.dumps(body).encode()))
    return answer, 1000 * (time.perf_counter() - started)


def furnished_dungeon():
    document = post("open")[0]["document"]
    for number, room in enumerate(document["rooms"]):
        offers = post("suggest", document=document, room=room["name"], count=6, seed=number)[0]
        room["tiles"] = offers[number % len(offers)]["tiles"]
    return document


def stroke(document, pool, number):
    """Turns a wall of the middle room into floor, and times what follows."""
    tiles = document["rooms"][4]["tiles"]
    tiles[number % 11] = tiles[number % 11].replace("#", ".", 1)
    revision = post("open")[0]["revision"]
    requests = {"inspect": {}, "suggest": {"room": "b2", "count": 6, "seed": 1},
                "playtest": {"profiles": ["random"], "runs": 200}, "save": {"revision": revision}}
    calls = [pool.submit(post, route, document=document, **more)
             for route, more in requests.items()]
    assert all(call.result()[0] for call in calls)
    return [call.result()[1] for call in calls]


with subprocess.Popen([PLAYFARM, "design"], cwd=WORK, stdout=subprocess.PIPE,
                      stderr=subprocess.DEVNULL, text=True) as server:
    try:
        address = server.stdout.readline().strip()
        dungeon = furnished_dungeon()
        with ThreadPoolExecutor(4) as threads:
            times = [stroke(dungeon, threads, number) for number in range(STROKES)]
    finally:
        server.terminate()

slowdown = crowding()
TARGETS = {"statistics": 50, "six suggestions": 300, "a heatmap of 200 players": 1000}
for (name, target), taken in zip(TARGETS.items(), zip(*times)):
    report(f"design: ms from a stroke to {name}", statistics.median(taken),
           at_most=target * slowdown,
           note=f"slowest {max(taken):.0f}; {target} x {slowdown:.2f} for the load")
finish()
