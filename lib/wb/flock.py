"""File locks. The kernel drops one when its last holder dies, so a lock is also a sign of life."""

from __future__ import annotations

import fcntl
import os

from wb import state


class Lock:
    """An exclusive lock, held from construction until `close`. A forked child shares it."""

    def __init__(self, file: str, wait: bool = True, folder: bool = False) -> None:
        """Lock a file, made if need be, or a folder. Without `wait`, raise BlockingIOError where it is taken."""
        try:
            self.fd = os.open(file, os.O_RDONLY if folder else os.O_RDWR | os.O_CREAT, 0o600)
        except OSError as error:
            raise state.unwritable(error) from error
        try:
            fcntl.flock(self.fd, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BaseException:
            self.close()
            raise

    def share(self) -> Lock:
        """A second hold on the same lock, which lasts until both are closed."""
        twin = Lock.__new__(Lock)
        twin.fd = os.dup(self.fd)
        return twin

    def close(self) -> None:
        if self.fd >= 0:
            os.close(self.fd)
            self.fd = -1

    def __enter__(self) -> Lock:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def mutex(name: str, wait: bool = True) -> Lock:
    """A named lock by which wb's processes take turns."""
    return Lock(os.path.join(state.folder("mutexes"), name), wait)


def is_held(file: str, wait: bool = False) -> bool:
    """Whether a live process holds the lock. With `wait`, block until none does."""
    try:
        fd = os.open(file, os.O_RDONLY)
    except FileNotFoundError:
        return False
    try:
        fcntl.flock(fd, fcntl.LOCK_SH | (0 if wait else fcntl.LOCK_NB))
        fcntl.flock(fd, fcntl.LOCK_UN)  # a child forked meanwhile has a copy of fd, so closing is not enough
    except BlockingIOError:
        return True
    finally:
        os.close(fd)
    return False
