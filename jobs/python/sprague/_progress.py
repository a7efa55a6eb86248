"""A progress bar for long work, in a notebook or on a terminal."""

from __future__ import annotations

import importlib.util
import sys
import time
from typing import Any

DELAY_SECONDS = 1.0


class _PlainBar:
    """As much of tqdm as is needed, for those who lack it."""

    def __init__(self, initial: int, total: int | None, unit: str, leave: bool) -> None:
        self.n, self.total, self.unit, self.width = initial, total, unit, 0
        self.update(0)

    def update(self, more: int) -> None:
        self.n += more
        line = f"{self.n:,}{self.unit}"
        if self.total:
            bar = "#" * (30 * self.n // self.total)
            line = f"{100 * self.n // self.total:3}% |{bar:30}| {line}"
        self.width = max(self.width, len(line))
        print(f"\r{line:{self.width}}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        print(f"\r{'':{self.width}}\r", end="", file=sys.stderr, flush=True)


def _kind_of_bar() -> Any:
    in_notebook = "ipykernel" in sys.modules
    if not in_notebook and not (sys.stderr and sys.stderr.isatty()):
        return None
    has_widgets = in_notebook and importlib.util.find_spec("ipywidgets")
    try:
        return importlib.import_module("tqdm.auto" if has_widgets else "tqdm").tqdm
    except ImportError:
        return _PlainBar


class Progress:
    def __init__(self) -> None:
        self.due = time.monotonic() + DELAY_SECONDS
        self.bar: Any = None

    def show(self, done: int, total: int, unit: str) -> None:
        unit = unit.partition(",")[0]  # the rest is of the item in hand
        if self.bar is not None and (self.bar.unit != f" {unit}" or done < self.bar.n):
            self.close()
        if self.bar is not None:
            self.bar.total = total or None
            self.bar.update(done - self.bar.n)
        elif time.monotonic() >= self.due and (kind := _kind_of_bar()):
            self.bar = kind(initial=done, total=total or None, unit=f" {unit}", leave=False)

    def close(self) -> None:
        if self.bar is not None:
            self.bar.close()
            self.bar = None
