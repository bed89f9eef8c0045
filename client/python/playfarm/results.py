"""Result files: opening them, and showing them in a notebook."""

from __future__ import annotations

import functools
import html
import os
import tempfile
import uuid
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Union

from .program import InputError, call, flags

if TYPE_CHECKING:  # A simulator's process imports this package too, and starts faster without.
    import xarray

PathLike = Union[str, "os.PathLike[str]"]
Result = Union[PathLike, "xarray.Dataset"]


def cache_folder() -> Path:
    folder = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "playfarm/python")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


@functools.cache
def session_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="session-", dir=cache_folder())


def new_path(ending: str) -> Path:
    """For a file that lasts as long as this process."""
    return Path(session_folder().name, uuid.uuid4().hex[:12] + ending)


def open(path: PathLike) -> xarray.Dataset:
    """Opens a result. Values are read when they are used."""
    import xarray

    try:
        dataset = xarray.open_dataset(path, engine="h5netcdf")
        dataset.attrs["model_version"]
    except (OSError, KeyError, ValueError):
        call(["show", "--", os.fspath(path)])  # It says what is wrong with the file.
        raise
    dataset.encoding["playfarm"] = os.path.abspath(path), os.stat(path).st_mtime_ns, dataset.sizes
    return dataset


def path_of(result: Result) -> str:
    """Commands read files, so a dataset stands for its file only while it is the whole of it."""
    if isinstance(result, (str, os.PathLike)):
        return os.fspath(result)
    path, written, sizes = result.encoding.get("playfarm", ("", 0, None))
    if result.sizes != sizes:
        raise InputError("this is not a whole result; pass the dataset that run() or open() "
                         "gave, and choose cells with where=")
    if os.stat(path).st_mtime_ns != written:
        raise InputError(f"{path} has been replaced since this dataset was opened")
    return str(path)


@dataclass
class Report:
    """A page that shows in a notebook's cell."""

    page: str = field(repr=False)

    def _repr_html_(self) -> str:
        return (f'<iframe srcdoc="{html.escape(self.page)}" title="playfarm report" '
                'style="width: 100%; height: 720px; border: 0"></iframe>')


@dataclass
class Picture:
    """A picture that shows in a notebook's cell."""

    png: bytes = field(repr=False)

    def _repr_png_(self) -> bytes:
        return self.png


def report(result: Result, compare: Result | None = None, **options: Any) -> Report:
    """Findings, matrices, maps and replays. `output` also keeps the page."""
    output = Path(options.pop("output", None) or new_path(".html"))
    options |= {"output": output, "compare": None if compare is None else path_of(compare)}
    call(["report", *flags(options), "--", path_of(result)])
    return Report(output.read_text(encoding="utf-8"))


def plot(result: Result, **options: Any) -> Picture:
    """What `playfarm plot` draws, such as a heatmap over its level."""
    output = new_path(".png")
    call(["plot", *flags(options), f"--output={output}", "--", path_of(result)])
    return Picture(output.read_bytes())
