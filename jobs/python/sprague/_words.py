"""Python's values as the words that the library reads."""

from __future__ import annotations

import datetime
import itertools
import operator
import os
import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import Any

from ._errors import InputError
from ._library import DURATION, SWITCH, Parameter

MOST_ITEMS = 10**7


def refusal(what: str, wanted: str, value: object) -> InputError:
    is_huge = isinstance(value, int) and value.bit_length() > 256
    return InputError(
        f"{what} takes {wanted}, not {'so large a one' if is_huge else reprlib.repr(value)}"
    )


def is_text(value: object) -> bool:
    return isinstance(value, (str, bytes, os.PathLike))


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not is_text(value) and getattr(value, "ndim", 1) > 0


def items(what: str, value: Any) -> list[Any]:
    if isinstance(value, Mapping) or not is_collection(value):
        raise refusal(what, "a list", value)
    found = list(itertools.islice(value, MOST_ITEMS + 1))
    if len(found) > MOST_ITEMS:
        raise InputError(f"{what} has more than {MOST_ITEMS:,} items; list fewer")
    return found


def integer(what: str, value: Any) -> int:
    """Also of NumPy's and Sage's integers, and of a float such as 1e6 that is surely whole."""
    if isinstance(value, float) and value.is_integer() and int(value) == _as_written(value):
        value = int(value)
    try:
        if not isinstance(value, bool) and operator.index(value).bit_length() <= 256:
            return operator.index(value)
    except TypeError:
        pass
    raise refusal(what, "an integer", value)


def _as_written(value: float) -> int | None:
    """Past 2^53 only a round number is taken: 1e18 + 1 is not what it seems."""
    if abs(value) <= 2**53:
        return int(value)
    digits, exponent = f"{value:.5e}".replace(".", "").split("e")
    return int(int(digits) * 10 ** (int(exponent) - 5))


def word(what: str, value: Any) -> str:
    """A text, a path, an integer, or several of those with commas between."""
    if is_text(value):
        return os.fsdecode(value)
    if not is_collection(value):
        return str(integer(what, value))
    return ",".join(p if isinstance(p, str) else str(integer(what, p)) for p in items(what, value))


def encoded(what: str, text: str) -> bytes:
    try:
        if "\0" not in text:
            return text.encode(errors="surrogateescape")
    except UnicodeError:
        pass
    raise refusal(what, "text without a null or half a character", text)


def _interval(what: str, value: Any) -> str:
    if not isinstance(value, range):
        return word(what, value)
    if value.step != 1:
        raise refusal(what, "a range with the step 1", value)
    return f"{value.start}..{value.stop - 1}"


def variable(name: str, values: Any) -> str:
    """A variable of a sweep, and its range."""
    if not is_collection(values) or isinstance(values, range) and values.step == 1:
        return f"{name}={_interval(name, values)}"
    found = items(name, values)
    if any(map(is_collection, found)):
        raise InputError(
            f'{name} takes integers; for sets, write {name}="subsets(1..9)", '
            "or sweep a list of games"
        )
    numbers = [integer(name, value) for value in found]
    return f"{name}={word(name, sorted(numbers) if isinstance(values, Set) else numbers) or '1..0'}"


def settings(keyword: str, parameter: Parameter, value: Any) -> list[Any]:
    """What to set a parameter to: nothing, one value, or several if it repeats."""
    if parameter.type == SWITCH:
        if is_collection(value) or value not in (True, False):
            raise refusal(keyword, "True or False", value)
        return [""] if value else []
    if parameter.type == DURATION and isinstance(value, datetime.timedelta):
        value = value.total_seconds()
    if parameter.type == DURATION and not is_text(value):
        return [f"{value:f}s" if isinstance(value, float) else f"{integer(keyword, value)}s"]
    if "A..B" in parameter.placeholder:
        is_several = is_collection(value) and not isinstance(value, range)
        return [
            [
                _interval(keyword, part)
                for part in (items(keyword, value) if is_several else [value])
            ]
        ]
    is_one_position = isinstance(value, tuple) and not any(map(is_collection, value))
    if (
        parameter.repeats
        and is_collection(value)
        and not (is_one_position and "POSITION" in parameter.placeholder)
    ):
        return items(keyword, value)
    return [value]
