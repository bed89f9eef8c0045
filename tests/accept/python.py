"""The Python package installs both ways, reads a huge result lazily, and writes Parquet."""

import os
import shutil
import sys

import h5py
from harness import PLAYFARM, SOURCE, WORK, finish, playfarm, report, run, usage
from installation import clone
from verdict import check

os.environ["PLAYFARM_PROGRAM"] = str(PLAYFARM)
os.environ["XDG_CACHE_HOME"] = str(WORK)
del os.environ["PYTHONPATH"]
run(SOURCE / "deploy/install-deps.sh", "wheel")
job = SOURCE / "examples/combat/drowned-bell/matrix.yaml"
playfarm("run", job, "--runs", "2", "-o", "expected.h5")
run("make", "-C", clone(WORK / "clone"), "wheel")
wheel = next((WORK / "clone/build").glob("*.whl"))

for label, source in ("wheel", wheel), ("git", f"git+file://{SOURCE}#subdirectory=client/python"):
    run(sys.executable, "-m", "venv", "--system-site-packages", label)
    python = WORK / label / "bin/python"
    run(python, "-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation",
        source)
    said = run(python, "-c", f"import playfarm as p; print(p.__file__, p.run('{job}', runs=2)"
               ".difficulty.equals(p.open('expected.h5').difficulty))").stdout
    check(f"installed from {label}, it gives the command's values",
          said.startswith(str(WORK / label)) and said.endswith("True\n"))

(WORK / "large.yaml").write_text("""
model: combat
runs: 1
params: {enemies.minion: 1, time_limit: 0.001}
sweep:
  heroes.knight.hp: {from: 1, to: 1000, step: 1}
  heroes.ranger.hp: {from: 1, to: 1000, step: 1}
  heroes.knight.attack: {from: 1, to: 100, step: 1}
measures: [timeout]
""")
playfarm("run", "large.yaml", "--fresh")
with h5py.File(WORK / "large.h5") as large:
    check("the large result has 100 million cells", large["timeout"].size == 10**8)
megabytes = usage(python, "-c", "import playfarm; slice = playfarm.open('large.h5').timeout[500]"
                  "; assert slice.values.sum() == 100000")[2]
report("100 million cells, one slice: resident MB", megabytes, at_most=200)

if shutil.which("micromamba"):
    run("micromamba", "create", "-y", "-p", WORK / "new", "-c", "conda-forge", "xarray", "h5netcdf",
        "h5py", "pyarrow", "nbclient", "ipykernel", "pip")
    run(WORK / "new/bin/pip", "install", "--no-index", wheel)
    said = run("micromamba", "run", "-p", WORK / "new", "python",
               SOURCE / "tests/client/python/notebook.py", SOURCE / "examples").stdout
    check("the notebook runs whole on conda-forge's libraries, with Parquet", "skipped" not in said)
else:
    print("skipped: Parquet, since Debian has no engine for it and there is no micromamba")
finish()
