"""Doing two things at once: in a thread, or in a process that outlives its caller."""

from __future__ import annotations

import os
import sys
import threading
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

T = TypeVar("T")


class Meanwhile(Generic[T]):
    """Work in a thread; meant for work that waits on git. (concurrent.futures takes 10 ms to import.)"""

    def __init__(self, work: Callable[[], T]) -> None:
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def _run(self, work: Callable[[], T]) -> None:
        try:
            self._value = work()
        except BaseException as error:
            self._error = error

    def wait(self) -> None:
        self._thread.join()

    def result(self) -> T:
        self.wait()
        if self._error:
            raise self._error
        return self._value


def detach(work: Callable[[], object], keep: Iterable[int] = ()) -> None:
    """Run `work` in a process of its own session that holds none of our files open but `keep`."""
    sys.stdout.flush()
    if child := os.fork():
        os.waitpid(child, 0)
        return
    try:
        os.setsid()
        null = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(null, stream)
        low = 3
        for fd in sorted(keep):
            os.closerange(low, fd)
            low = fd + 1
        os.closerange(low, max(map(int, os.listdir("/dev/fd"))) + 1)
        os.chdir("/")
        if not os.fork():
            work()
    finally:
        os._exit(0)
