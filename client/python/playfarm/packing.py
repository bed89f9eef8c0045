"""Sending a notebook's function to another process. pickle alone would send only its name."""

import importlib
import io
import marshal
import pickle
import sys
import types
from collections.abc import Iterator
from typing import Any

from .program import InputError


def names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in (each for each in code.co_consts if isinstance(each, types.CodeType)):
        yield from names_in(inner)


def new_function(code: bytes, n_cells: int) -> types.FunctionType:
    cells = tuple(types.CellType() for _ in range(n_cells))
    return types.FunctionType(marshal.loads(code), {"__name__": "__main__"}, closure=cells)


def fill_function(function: types.FunctionType, state: tuple[Any, ...]) -> None:
    used, function.__defaults__, function.__kwdefaults__, enclosed = state
    function.__globals__.update(used)
    for cell, value in zip(function.__closure__ or (), enclosed):
        cell.cell_contents = value


def is_importable(value: Any) -> bool:
    module = None if value.__module__ == "__main__" else sys.modules.get(value.__module__)
    return getattr(module, value.__qualname__, None) is value


class Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, types.ModuleType):
            return importlib.import_module, (value.__name__,)
        if isinstance(value, type) and value.__module__ == "__main__":
            raise InputError(f"a simulator cannot use the class {value.__name__} from here; "
                             "move it into a module, or into the function")
        if not isinstance(value, types.FunctionType) or is_importable(value):
            return NotImplemented
        scope, cells = value.__globals__, value.__closure__ or ()
        used = {name: scope[name] for name in names_in(value.__code__) if name in scope}
        state = used, value.__defaults__, value.__kwdefaults__, [c.cell_contents for c in cells]
        code = marshal.dumps(value.__code__, 2)  # Later formats differ from call to call.
        return new_function, (code, len(cells)), state, None, None, fill_function


def pack(value: Any) -> bytes:
    """Starts with what the other side needs to read the rest."""
    packed = io.BytesIO()
    pickle.dump((sys.version_info[:2], sys.path), packed)
    Packer(packed).dump(value)
    return packed.getvalue()
