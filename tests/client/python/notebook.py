"""Runs the example notebook in a real kernel, in a copy of the examples."""

import importlib.util
import shutil
import sys

import nbclient
import nbformat

shutil.copytree(sys.argv[1], "examples")
notebook = nbformat.read("examples/python/tour.ipynb", as_version=4)
has_parquet = any(map(importlib.util.find_spec, ["pyarrow", "fastparquet"]))
if not has_parquet:
    print("skipped: the Parquet cell, as this Python has no engine for it")
    notebook.cells = [cell for cell in notebook.cells if not cell.metadata.get("tags")]
slow = "playfarm.run(job, runs=10**9)"
notebook.cells.insert(-1, nbformat.v4.new_code_cell(
    "import os, signal, threading\n"
    "threading.Timer(3, os.kill, [os.getpid(), signal.SIGINT]).start()\n"
    f"try:\n    {slow}\nexcept KeyboardInterrupt:\n    print('stopped')"))
nbclient.NotebookClient(notebook, resources={"metadata": {"path": "examples/python"}}).execute()
nbformat.write(notebook, "executed.ipynb")

outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
shown = [output.data for output in outputs if "data" in output]
printed = "".join(output.get("text", "") for output in outputs)
assert sum("image/png" in data for data in shown) == 2
assert " runs" in printed and "\u2591" in printed and "stopped" in printed, printed
assert not has_parquet or shown[-1]["text/plain"] == "True"
with open("cell.html", "w") as page:
    page.write(next(data["text/html"] for data in shown if "<iframe" in data.get("text/html", "")))
