"""Waiting without polling: a waiter sleeps on its own pipe, and whoever changes the queue rings them all."""

from __future__ import annotations

import errno
import os
import select
import threading
from collections.abc import Iterable
from contextlib import suppress

from wb import flock, state


class Bell:
    """Make the bell before looking at what you wait for, so that no ring is missed."""

    def __init__(self) -> None:
        name = state.new_id()
        draft = os.path.join(state.folder("bells"), "." + name)
        self._file = state.path("bells", name)
        try:
            os.mkfifo(draft, 0o600)
            self.fd = os.open(draft, os.O_RDWR | os.O_NONBLOCK)
            os.rename(draft, self._file)
        except OSError as error:
            raise state.unwritable(error) from error
        self._watched: set[str] = set()

    def wait(self, locks: Iterable[str] = (), timeout: float | None = None) -> None:
        """Sleep until a ring, the release of one of these locks, or the timeout."""
        for lock in set(locks) - self._watched:
            self._watched.add(lock)
            threading.Thread(target=self._watch, args=(lock,), daemon=True).start()
        select.select([self.fd], [], [], None if timeout is None else min(max(timeout, 0), 86400))
        self.silence()

    def silence(self) -> None:
        with suppress(BlockingIOError):
            os.read(self.fd, 1 << 16)

    def _watch(self, lock: str) -> None:
        flock.is_held(lock, wait=True)
        self._watched.discard(lock)
        _ring(self._file)

    def __enter__(self) -> Bell:
        return self

    def __exit__(self, *_: object) -> None:
        state.remove(self._file)
        os.close(self.fd)


def ring_all() -> None:
    for name in state.names("bells"):
        _ring(state.path("bells", name))


def _ring(file: str) -> None:
    try:
        fd = os.open(file, os.O_WRONLY | os.O_NONBLOCK)
    except OSError as error:
        if error.errno == errno.ENXIO:  # its waiter has died
            state.remove(file)
        return
    with suppress(BlockingIOError, BrokenPipeError):
        os.write(fd, b".")
    os.close(fd)
