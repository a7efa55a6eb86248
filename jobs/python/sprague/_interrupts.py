"""Ctrl-C while the library works.

Python runs a signal's handler only between its own instructions, but it writes the signal's number
to a pipe at once. A thread watches that pipe, and cancels the main thread's request.
"""

from __future__ import annotations

import contextlib
import ctypes
import os
import select
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any


class _Watcher:
    def __init__(self) -> None:
        self.reader, self.writer = os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC)
        self.lock = threading.RLock()
        self.cancel: Callable[[], None] | None = None
        self.other_writer = -1  # an event loop's, which must still hear of signals
        threading.Thread(target=self._watch, name="sprague Ctrl-C", daemon=True).start()

    def _watch(self) -> None:
        poll = select.poll()
        poll.register(self.reader, select.POLLIN)
        while poll.poll() == [(self.reader, select.POLLIN)]:
            with self.lock:
                self._take_signals()

    def _take_signals(self) -> None:
        try:
            numbers = os.read(self.reader, 4096)
            if self.cancel and signal.SIGINT in numbers:
                self.cancel()
            if self.other_writer >= 0:
                os.write(self.other_writer, numbers)
        except OSError:
            pass

    def run(self, work: Callable[[], int], cancel: Callable[[], None]) -> int:
        outer, writer, hook = self.cancel, self.other_writer, sys.unraisablehook
        try:
            self.cancel = cancel
            sys.unraisablehook = lambda lost: _recover(lost, hook)
            writer = signal.set_wakeup_fd(self.writer, warn_on_full_buffer=False)
            if writer != self.writer:
                self.other_writer = writer
            return work()
        finally:
            sys.unraisablehook = hook
            with self.lock:
                self.cancel = outer
                signal.set_wakeup_fd(writer)
                self._take_signals()  # or a late one would cancel the next request


def _recover(lost: Any, hook: Callable[[Any], object]) -> None:
    """A signal's handler may raise as a callback begins, outside its `try`. ctypes drops that."""
    names = lost.exc_traceback.tb_frame.f_locals if lost.exc_traceback else {}
    if hasattr(names.get("data"), "recover_from"):
        names["data"].recover_from(lost.exc_value, names["question"])
    else:
        hook(lost)


_watchers: dict[int, _Watcher] = {}  # by process, since a fork leaves threads behind


def interruptibly(work: Callable[[], int], cancel: Callable[[], None]) -> int:
    if threading.current_thread() is not threading.main_thread():
        return work()
    process = os.getpid()
    if process not in _watchers:
        _watchers[process] = _Watcher()
    return _watchers[process].run(work, cancel)


@contextlib.contextmanager
def first_one_deferred() -> Iterator[None]:
    """Lets a game in Python finish its step after one Ctrl-C, so that the work can be saved."""
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    received = []

    def defer(number: int, frame: Any) -> None:
        received.append(number)
        if len(received) > 1:
            raise KeyboardInterrupt

    # A host such as Sage has a handler in C, which signal.signal would not put back.
    sigaction, saved = ctypes.CDLL(None).sigaction, ctypes.create_string_buffer(1024)
    sigaction(signal.SIGINT, None, saved)
    try:
        signal.signal(signal.SIGINT, defer)
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        sigaction(signal.SIGINT, saved, None)
    if received:
        handler(signal.SIGINT, None)
