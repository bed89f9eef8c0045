"""The size of the report of a large matrix, and how soon Chromium shows it."""

import json
import os
import statistics
import subprocess

from harness import PLAYFARM, SOURCE, WORK, crowding, finish, playfarm, report, usage

VISITS = 5

# Milliseconds from the start of navigation: to the findings, and on to the matrix.
TIMES = """(async () => {
    const painted = async selector => {
        do await new Promise(requestAnimationFrame); while (!document.querySelector(selector));
        await new Promise(resolve => setTimeout(resolve));
        return performance.now();
    };
    const ready = await painted("#findings .card");
    document.querySelector(".tabs [name=Matrix]").click();
    return [ready, await painted(".tiles")];
})()"""


def messages(stream):
    pending = b""
    while chunk := os.read(stream.fileno(), 1 << 16):
        *whole, pending = (pending + chunk).split(b"\0")
        yield from map(json.loads, whole)


def visit(page, number):
    """Opens the page in a new Chromium, whose DevTools pipe is its files 3 and 4."""
    command = ("exec timeout 60 chromium --headless --no-sandbox --disable-gpu --no-first-run "
               "--disable-background-networking --disable-component-update --no-proxy-server "
               "'--host-resolver-rules=MAP * ~NOTFOUND' --remote-debugging-pipe "
               f"--user-data-dir=profile{number} about:blank 3<&0 4>&1 >/dev/null 2>&1")
    with subprocess.Popen(command, shell=True, cwd=WORK, bufsize=0, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as browser:
        replies, session = messages(browser.stdout), {}

        def ask(method, **params):
            request = {"id": 1, "method": method, "params": params, **session}
            browser.stdin.write(json.dumps(request).encode() + b"\0")
            return next(reply for reply in replies if "id" in reply)["result"]

        target = ask("Target.createTarget", url="about:blank")
        session.update(ask("Target.attachToTarget", flatten=True, **target))
        ask("Page.enable")
        ask("Page.navigate", url=page.as_uri())
        next(event for event in replies if event.get("method") == "Page.loadEventFired")
        answer = ask("Runtime.evaluate", expression=TIMES, awaitPromise=True, returnByValue=True)
        browser.stdin.close()
        return answer["result"]["value"]


playfarm("run", SOURCE / "examples/combat/matrix.yaml", "-o", "matrix.h5")
cells = len(playfarm("export", "matrix.h5", "--measure", "wipe").splitlines()) - 1
report("report: cells", cells, at_least=100_000)
report("report: seconds to write it", usage(PLAYFARM, "report", "matrix.h5")[0])
report("report: MB", (WORK / "matrix.html").stat().st_size / 1e6, at_most=10)
times = [visit(WORK / "matrix.html", number) for number in range(VISITS)]
slowdown = crowding()
for name, taken in zip(("its findings show", "its matrix shows too"), zip(*times)):
    report(f"report: seconds until {name}", statistics.median(taken) / 1000, at_most=2 * slowdown,
           note=f"slowest {max(taken) / 1000:.2f}; 2 x {slowdown:.2f} for the load")
finish()
