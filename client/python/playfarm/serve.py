"""The program that plays a saved Simulator: python serve.py FILE. See docs/external.md."""

import hashlib
import io
import json
import pickle
import random
import sys
import traceback
from pathlib import Path
from typing import Any


def load(packed: bytes) -> Any:
    stream = io.BytesIO(packed)
    python, path = pickle.load(stream)
    if python != sys.version_info[:2]:
        sys.exit("this simulator was saved by Python %d.%d; run it with that" % python)
    sys.path = [*path, *sys.path[1:], str(Path(__file__).parents[1])]
    return pickle.load(stream)


def answer(function: Any, request: Any) -> str:
    try:
        runs = []
        for seed in map(int, request["seeds"]):
            random.seed(seed ^ 1 << 60)  # A function that uses the module itself repeats too.
            runs.append(function(random.Random(seed), **request["params"]))
        return json.dumps({"runs": runs}, default=lambda value: value.item(), allow_nan=False)
    except Exception:
        return json.dumps({"error": traceback.format_exc(limit=-2)})


def main() -> None:
    out, sys.stdout = sys.stdout, sys.stderr
    packed = Path(sys.argv[1]).read_bytes()
    hello, function = load(packed)
    hello["version"] = hashlib.sha256(packed).hexdigest()[:16]
    print(json.dumps(hello), file=out, flush=True)
    for line in sys.stdin:
        print(answer(function, json.loads(line)), file=out, flush=True)


if __name__ == "__main__":
    main()
