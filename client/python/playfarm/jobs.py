"""Running a job here, or on a service."""

from __future__ import annotations

import hashlib
import json
import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Union

from . import results
from .program import InputError, call, flags
from .results import PathLike
from .simulators import Simulator

if TYPE_CHECKING:
    import xarray

Job = Union[PathLike, Mapping[str, Any], Simulator]
LINK_OPTIONS = ("connect", "key", "coordinator_key", "insecure")


def cases_of(table: Any) -> dict[str, Any]:
    """A row is a case. Its label is the column `name`, or else its index."""
    if "name" in table.columns:
        table = table.set_index("name")
    labels = [" ".join(map(str, at)) if isinstance(at, tuple) else str(at) for at in table.index]
    if len(set(labels)) < len(labels) or not table.columns.is_unique:
        raise InputError("a table's rows and columns each need a name of their own")
    rows = zip(labels, table.to_dict("records"), table.notna().to_dict("records"))
    return {"cases": {label: {name: row[name] for name in row if filled[name]}
                      for label, row, filled in rows}}


def plain(value: Any) -> Any:
    if hasattr(value, "columns"):
        return cases_of(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, (range, Mapping)):
        return list(value) if isinstance(value, range) else dict(value)
    raise InputError(f"a job cannot hold {value!r}")


def command_for(job: Job, options: dict[str, Any]) -> tuple[list[str], str]:
    """The options `sweep`, `runs` and `measures` change the job; the others are the command's."""
    changes = {key: value for key in ("sweep", "runs", "measures")
               if (value := options.pop(key, None)) is not None}
    if isinstance(job, Simulator):
        job = {"model": job}
    if isinstance(job, Mapping):
        whole = {**job, **changes, "sweep": {**job.get("sweep", {}), **changes.get("sweep", {})}}
        if isinstance(model := whole.get("model"), Simulator):
            whole["model"] = model.name
            options["simulator"] = model.save()
        words, changes = ["-"], whole
    else:
        words = [*flags({"over": "-" if changes else None}), "--", os.fspath(job)]
    return flags(options) + words, json.dumps(changes, default=plain, ensure_ascii=False, indent=1)


class SubmittedJob:
    """A job on a service. Another process takes it up with `SubmittedJob(id, connect=...)`."""

    def __init__(self, id: str, **link: Any) -> None:
        self.id, self.link = id, link

    def __repr__(self) -> str:
        return f"SubmittedJob({self.id!r}, connect={self.link.get('connect')!r})"

    def _call(self, command: str, progress: bool | None = None, **options: Any) -> str:
        return call([command, self.id, *flags(self.link | options)], progress=progress)

    def status(self) -> dict[str, Any]:
        """Its `state`, `progress`, `runs_done`, `seconds_left` and more."""
        return dict(json.loads(self._call("status", json=True))["jobs"][0])

    def wait(self, progress: bool | None = None) -> SubmittedJob:
        """Raises unless the job ends well. An interrupt ends the waiting, and not the job."""
        self._call("wait", progress)
        return self

    def result(self, partial: bool = False, output: PathLike | None = None) -> xarray.Dataset:
        """Waits for the result; or with `partial`, takes what is finished so far."""
        path = output or results.new_path(".h5")
        self._call("fetch" if partial else "wait", output=path, partial=partial)
        return results.open(path)

    def cancel(self) -> None:
        """Stops the job. Its finished work stays."""
        self._call("cancel", quiet=True)


def submit(job: Job, set: Mapping[str, Any] | None = None, connect: str | None = None,
           **options: Any) -> SubmittedJob:
    """Queues a job on the service at `connect`, or at $PLAYFARM_CONNECT."""
    options |= {"set": set, "connect": connect}
    words, given = command_for(job, options)
    link = {name: options[name] for name in LINK_OPTIONS if name in options}
    return SubmittedJob(call(["submit", *words], given).strip(), **link)


def run(job: Job, set: Mapping[str, Any] | None = None, connect: str | None = None, *,
        sweep: Mapping[str, Any] | None = None, runs: int | Mapping[str, Any] | None = None,
        output: PathLike | None = None, progress: bool | None = None,
        **options: Any) -> xarray.Dataset:
    """Plays a job, given as a path or a dict. An interrupt stops the work, and keeps it."""
    options |= {"sweep": sweep, "runs": runs}
    if connect is not None:
        submitted = submit(job, set, connect, **options)
        try:
            submitted.wait(progress)
        except KeyboardInterrupt as interrupt:
            submitted.cancel()
            raise KeyboardInterrupt(f"{submitted!r} is cancelled; its work is kept") from interrupt
        return submitted.result(output=output)

    # The same call names the same file, and so finds the journal of an interrupted one.
    words, given = command_for(job, options | {"set": set})
    digest = hashlib.sha256(repr((os.getcwd(), words, given)).encode()).hexdigest()[:16]
    path = output or results.cache_folder() / f"{digest}.h5"
    call(["run", f"--output={path}", *words], given, progress)
    if output is None:
        os.rename(path, path := results.new_path(".h5"))
    return results.open(path)
