"""A digest of a game's functions, so that a checkpoint is not continued under other rules."""

from __future__ import annotations

import functools
import hashlib
import pickle
import site
import sysconfig
import types
from collections.abc import Iterator, Mapping, Set
from typing import Any

_EMPTY = types.CellType()
_INSTALLED = (sysconfig.get_path("stdlib"), *site.getsitepackages())


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)


def _parts_of(value: Any) -> Any:
    """What a value depends on, or None if it stands for itself."""
    if isinstance(value, types.FunctionType):
        if value.__code__.co_filename.startswith(_INSTALLED):
            return [value.__module__, value.__qualname__, getattr(value, "__wrapped__", None)]
        scope = value.__globals__
        used = {name: scope[name] for name in _names_in(value.__code__) if name in scope}
        enclosed = [cell.cell_contents for cell in value.__closure__ or () if cell != _EMPTY]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, enclosed, used]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, types.MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, Mapping):
        return [part for pair in value.items() for part in pair]
    if isinstance(value, Set):
        return sorted(value, key=repr)
    if isinstance(value, (list, tuple)):
        return value
    if isinstance(value, types.ModuleType):
        return [value.__name__]
    if hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    if isinstance(value, type):
        return [
            value.__qualname__,
            *(v for v in vars(value).values() if isinstance(v, types.FunctionType)),
        ]
    return [type(value), vars(value)] if getattr(value, "__dict__", None) else None


def _describe(value: Any, met: dict[int, tuple[int, Any]]) -> bytes:
    """`met` numbers the values that have parts, which may hold each other, and keeps them alive."""
    if id(value) in met:
        return b"number %d" % met[id(value)][0]
    parts = _parts_of(value)
    if parts is not None:
        if not isinstance(value, (tuple, frozenset)):  # equal ones may or may not be one object
            met[id(value)] = len(met), value
        inner = b"".join(_describe(part, met) for part in parts)
        return hashlib.sha256(inner).digest()
    try:
        return pickle.dumps(value, protocol=4)
    except (pickle.PicklingError, TypeError):
        return type(value).__qualname__.encode()


def fingerprint(functions: Mapping[str, Any]) -> bytes:
    """Covers their code, and the values and functions that it names, but not those in modules."""
    return _describe(functions, {}).hex().encode()
