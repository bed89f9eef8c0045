"""Commands that answer with a table. Keyword arguments are the command's options."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any

from .jobs import Job, command_for
from .program import call, flags
from .results import Result, path_of

if TYPE_CHECKING:
    from pandas import DataFrame  # type: ignore[import]


def table_of(output: str, key: str, columns: list[str]) -> DataFrame:
    """The rows under `key`, with a column for each axis of their cells, and the rest in `attrs`."""
    import pandas

    answer = json.loads(output)
    answer = answer if isinstance(answer, dict) else {key: answer}
    rows = answer.pop(key)
    table = pandas.json_normalize(rows) if rows else pandas.DataFrame(columns=columns)
    table.attrs.update(answer)
    return table


def ask(command: str, job: Job, options: dict[str, Any]) -> str:
    progress = options.pop("progress", None)
    words, given = command_for(job, options)
    return call([command, "--json", *words], given, progress)


def findings(result: Result, **options: Any) -> DataFrame:
    """What is wrong, worst first."""
    output = call(["findings", "--json", *flags(options), "--", path_of(result)])
    return table_of(output, "findings", ["kind", "severity", "sentence"])


def diff(before: Result, after: Result, **options: Any) -> DataFrame:
    """The cells that really changed. `attrs` has the parameters that differ, and mean changes."""
    output = call(["diff", "--json", *flags(options), "--", path_of(before), path_of(after)])
    return table_of(output, "changes", ["measure", "before", "after", "change", "ci95"])


def best(job: Job, **options: Any) -> DataFrame:
    """The top cells, as in `best(job, maximize="win", top=5)`."""
    return table_of(ask("best", job, options), "best", ["mean", "ci95"])


def sensitivity(job: Job, **options: Any) -> DataFrame:
    """What matters most, as in `sensitivity(job, vary="monsters.*.hp", measure="wipe")`."""
    return table_of(ask("sensitivity", job, options), "effects", ["path", "effect", "ci95"])


def tune(job: Job, **options: Any) -> DataFrame:
    """The values that meet targets, as in `tune(job, vary={"hp": (1, 9)}, target={"win": 0.5})`."""
    return table_of(ask("tune", job, options), "parameters", ["path", "value", "low", "high"])
