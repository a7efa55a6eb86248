"""A result as text, and as a small table in a notebook."""

from __future__ import annotations

import html
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._result import Result
    from ._table import Column, Table

ROWS, COLUMNS, LONGEST_FIELD = 8, 16, 200


def _fields(result: Result) -> dict[str, str]:
    texts = {key: str(value) for key, value in result.fields.items() if key != "text"}
    if arrays := result._arrays_at_hand():
        texts["arrays"] = ", ".join(arrays)
    return {
        k: t if len(t) <= LONGEST_FIELD else t[:LONGEST_FIELD] + " ..." for k, t in texts.items()
    }


def as_text(result: Result) -> str:
    if "text" in result.fields:
        return str(result.text)
    fields = _fields(result)
    width = max(map(len, fields))
    return "\n".join([*(f"{key:{width}}  {text}" for key, text in fields.items()), *result.notes])


def _grid(rows: Iterable[Iterable[object]], has_heading: bool = True) -> str:
    lines = []
    for i, row in enumerate(rows):
        cells = [html.escape("" if cell is None else str(cell)) for cell in row]
        tags = ["th" if j == 0 or has_heading and i == 0 else "td" for j in range(len(cells))]
        style = "" if has_heading else ' style="text-align: left"'
        lines.append("".join(f"<{tag}{style}>{cell}</{tag}>" for tag, cell in zip(tags, cells)))
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def _corner(table: Table, column: Column, *most: int) -> Any:
    shape = [min(length, limit) for length, limit in zip(column.shape, most)]
    values = table.read(column, [0] * len(shape), shape).tolist()
    names = ("", "P") if column.is_list else column.codes

    def named(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(named, value))
        return names[value] if names and value is not None else value

    return named(values)


def _first_values(table: Table) -> str:
    name, first = next(iter(table.columns.items()))
    if table.is_of_games:
        ordered = sorted(table.columns.items(), key=lambda item: b"/variables/" not in item[1].path)
        shown = {key: _corner(table, c, ROWS) for key, c in ordered if len(c.shape) == 1}
        return _grid([["", *shown], *([i, *row] for i, row in enumerate(zip(*shown.values())))])
    if table.vertices or not table.is_box or table.dimensions > 2:
        return ""
    if table.dimensions == 1:
        values = _corner(table, first, COLUMNS)
        return _grid([["n", *range(len(values))], [name, *values]])
    rows = _corner(table, first, ROWS, COLUMNS)
    return _grid([[name, *range(len(rows[0]))], *([x, *row] for x, row in enumerate(rows))])


def as_html(result: Result) -> str:
    if "text" in result.fields:
        return f"<pre>{html.escape(result.text)}</pre>"
    parts = [_grid(_fields(result).items(), has_heading=False)]
    if result._arrays_at_hand() and result.arrays.table.pointer:
        parts.append(_first_values(result.arrays.table))
    return "".join([*parts, *(f"<p>{html.escape(note)}</p>" for note in result.notes)])
