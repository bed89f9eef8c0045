"""Jobs on the levels of PathOS and PathOS+, for the explore model's validation and benchmarks."""

import json

import h5py
from harness import WORK, playfarm, require_data

FOLDER = require_data("explore")


def level(name):
    """The `level` parameters of the village or of a study scenario."""
    folder = FOLDER / "levels" / name
    meta = dict(line.split("=") for line in (folder / "meta.txt").read_text().split())
    return {"map": str(folder / "level.txt"), "entities": str(folder / "entities.csv"),
            "start": {"x": int(meta["start_x"]), "y": int(meta["start_y"]),
                      "heading": float(meta["start_heading_deg"])}}


def write_job(runs, params, **rest):
    (WORK / "job.yaml").write_text(
        json.dumps({"model": "explore", "runs": runs, "params": params, **rest}))
    (WORK / "result.h5").unlink(missing_ok=True)
    return "job.yaml"


def read_result():
    with h5py.File(WORK / "result.h5") as result:
        return {name: data[()] for name, data in result.items() if isinstance(data, h5py.Dataset)}


def play(runs, params, **rest):
    """Runs a job, and returns its datasets by name."""
    playfarm("run", write_job(runs, params, **rest), "-o", "result.h5")
    return read_result()
