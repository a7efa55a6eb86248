"""The library's failures as exceptions, and its messages in Python's words."""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterable

from ._library import BAD_INPUT, DAMAGED, NO_MEMORY, OPERATIONS, SWITCH, keyword_for, library


class InputError(ValueError):
    """A request, a game or a file is wrong, or past a stated limit."""

    __module__ = "sprague"


class DamagedError(InputError):
    """A stored table or a checkpoint is not what was written."""

    __module__ = "sprague"


def error_for(status: int, message: str) -> Exception:
    kinds = {BAD_INPUT: InputError, DAMAGED: DamagedError, NO_MEMORY: MemoryError}
    return kinds.get(status, OSError)(message)


_PARAMETERS = {key: p for o in OPERATIONS.values() for key, p in o.parameters.items()}

# After a flag these go on with the sentence. Any other word that its help has is its value.
_PROSE = set("a and also for from has is it must names of on or takes the to with".split())
_FLAG = r"(?<![\w-])(?:--(?P<flag>[a-z][a-z-]*)|-o\b)"
_VALUE = r"(?:[ =](?P<value>'[^']*'|[\w][^\s']*?(?=[,;:.]?(?:[\s']|$))))?"
_COMMAND = r"'sprague (?P<command>[a-z]*) ?(?P<rest>[^']*)'|write: sprague "


@functools.cache
def _canonical_names() -> str:
    """A pattern for a game with modifiers, such as `nim:heaps=3 --misere`."""
    context = library.sprague_context_new()
    request = library.sprague_request_new(context, b"games")
    library.sprague_execute(request)
    games = json.loads(library.sprague_result_json(request))["games"]
    library.sprague_request_free(request)
    library.sprague_context_free(context)
    names = "|".join([r"\S+\.(?:lua|LUA)", r"\S+\(\)", *(game["name"] for game in games)])
    return rf"(?<![\w-])(?:(?:{names})(?::\S+)?|[\w-]+=\S*\w)(?: --[a-z]+(?:=\S+)?)+"


def _flag(match: re.Match[str]) -> str:
    keyword, value = keyword_for(match["flag"] or "output"), match["value"]
    parameter = _PARAMETERS.get(keyword)
    if not parameter:  # a launcher's, such as --bind-to
        return match[0]
    rest = f" {value}" if value else ""
    if parameter.type == SWITCH:
        return f"{keyword}=True{rest}"
    if value and re.fullmatch(r"[A-Z]+|\d+|'.*'", value):
        return f"{keyword}={value}"
    choices = set(re.findall(r"[\w-]+", f"{parameter.help} {parameter.placeholder}")) - _PROSE
    if value and (not value[0].islower() or value.partition("=")[0] in choices):
        return f'{keyword}="{value}"'
    return (
        keyword if not value and match.string.startswith(":", match.end()) else f"{keyword}={rest}"
    )


def _command(match: re.Match[str]) -> str:
    name, rest = match["command"], match["rest"]
    if name is None:
        return "write: sprague."
    if rest == "--help":
        return f"help(sprague.{name})" if name else "help(sprague)"
    return f"sprague.{name}({respell(rest).replace('... ', '..., ')})"


def respell(message: str, own_words: Iterable[str] = ()) -> str:
    """Writes flags as keywords, except in a game's name and in the caller's own words."""
    if "--" not in message and "-o" not in message and "sprague " not in message:
        return message
    # A message may quote only the beginning of a long text.
    own = [word for word in own_words if "--" in word or "-o" in word]
    kept = [re.escape(part) for word in own for part in (word, word[:200], word[:60])]
    kept += [r"'(?!sprague )[^' ]*(?:--|-o)[^' ]*'", _canonical_names()]
    return re.sub(
        rf"(?P<kept>{'|'.join(kept)})|(?P<call>{_COMMAND})|{_FLAG}{_VALUE}",
        lambda match: match["kept"] or (_command if match["call"] else _flag)(match),
        message,
    )
