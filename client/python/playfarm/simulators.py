"""A Python function as a simulator."""

from __future__ import annotations

import functools
import hashlib
import inspect
import random
import shlex
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, overload

from . import packing
from .program import InputError
from .results import PathLike, cache_folder

Function = Callable[..., Mapping[str, Any]]
Ranges = Mapping[str, "tuple[float, float] | None"]
TYPES = {"bool": "flag", "int": "integer", "float": "number", "str": "text", "Path": "path"}


def declaration_of(parameter: inspect.Parameter) -> dict[str, Any]:
    default = None if parameter.default is parameter.empty else parameter.default
    kind = type(default) if parameter.annotation is parameter.empty else parameter.annotation
    name = kind if isinstance(kind, str) else getattr(kind, "__name__", "")
    return {"type": TYPES.get(name, "number"), "default": default}


class Simulator:
    """Stands for a job, or for the `model` of one. Calling it calls the function."""

    def __init__(self, function: Function, measures: Ranges | None, roles: Mapping[str, str]):
        self.function, self.name = function, function.__name__
        parameters = list(inspect.signature(function).parameters.values())[1:]
        if measures is None and any(each.default is each.empty for each in parameters):
            raise InputError(f"give each parameter of {self.name} a default, or list its measures")
        measures = measures or dict.fromkeys(function(random.Random(0)))
        self.hello = {
            "playfarm": 1, "roles": dict(roles),
            "parameters": {each.name: declaration_of(each) for each in parameters},
            "measures": {name: dict(zip(("min", "max"), ends or ()))
                         for name, ends in measures.items()},
        }

    def __call__(self, *arguments: Any, **parameters: Any) -> Mapping[str, Any]:
        return self.function(*arguments, **parameters)

    def save(self, path: PathLike | None = None) -> str:
        """Writes it with what its globals hold now, and returns a --simulator that offers it."""
        packed = packing.pack((self.hello, self.function))
        path = Path(path or cache_folder() / f"{hashlib.sha256(packed).hexdigest()}.simulator")
        path.write_bytes(packed)
        program = Path(__file__).with_name("serve.py")
        return f"{self.name}=" + shlex.join([sys.executable, str(program), str(path.resolve())])


@overload
def simulator(function: Function) -> Simulator: ...


@overload
def simulator(*, measures: Ranges | None = None,
              roles: Mapping[str, str] | None = None) -> Callable[[Function], Simulator]: ...


def simulator(function: Function | None = None, *, measures: Ranges | None = None,
              roles: Mapping[str, str] | None = None) -> Any:
    """Decorates `game(random, parameter=default, ...)`, which returns a dict of measures."""
    decorate = functools.partial(Simulator, measures=measures, roles=roles or {})
    return decorate if function is None else decorate(function)
