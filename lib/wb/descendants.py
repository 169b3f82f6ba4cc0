"""Finding and stopping every process that a command started."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from wb import files

if TYPE_CHECKING:
    import psutil

MARK = "WB_JOB_ID"
_GRACE_S = 0.05
_SLOW_GRACE_S = 10  # under WB_SLOW_TO_STOP: the executor stands in for work that another process has to stop
_PR_SET_CHILD_SUBREAPER = 36


def marks(id: str) -> dict[str, str]:
    """The variables that every process of a job inherits."""
    return {MARK: id, "WB_SUBAGENT": "1"}


def still_leads(pid: int, started: float) -> bool:
    """Whether the process that was started at that time is still there, and not another with its pid."""
    import psutil

    with suppress(psutil.Error):
        return abs(psutil.Process(pid).create_time() - started) < 2
    return False


@contextmanager
def adopting() -> Iterator[bool]:
    """Become the parent of orphaned descendants for the block, where the system can. Yields whether it can."""
    if sys.platform != "linux":
        yield False
        return
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    try:
        yield prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    finally:
        prctl(_PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)


def any_children() -> bool:
    """Collect the children that have ended, and say whether any is left."""
    try:
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    except ChildProcessError:
        return False
    return True


def stop(mark: str, session: int | None = None, adopted: bool = False) -> None:
    """End a job's processes: SIGTERM, then SIGKILL until none is left.

    An adopting parent has them all below it. Otherwise they are known by the mark in their environment or by their
    session, which also works after the supervisor has died.
    """
    import psutil

    chosen = signal.SIGTERM
    while found := _find(mark, session, adopted):
        for process in found:
            with suppress(psutil.Error):
                process.send_signal(chosen)
        slow = chosen == signal.SIGTERM and os.environ.get("WB_SLOW_TO_STOP")
        psutil.wait_procs(found, timeout=_SLOW_GRACE_S if slow else _GRACE_S)
        chosen = signal.SIGKILL


def _find(mark: str, session: int | None, adopted: bool) -> list[psutil.Process]:
    import psutil

    me = psutil.Process()
    found = set(me.children(recursive=True)) if adopted else set()
    if not adopted:
        spared = {me, *me.parents()}
        for process in set(psutil.process_iter()) - spared:
            with suppress(psutil.Error, OSError):
                if os.getsid(process.pid) == session or marks(mark).items() <= process.environ().items():
                    found.update([process, *process.children(recursive=True)])
    alive = []
    for process in found:
        with suppress(psutil.Error):
            process.send_signal(0)  # one that we may not signal cannot be stopped
            if process.status() != psutil.STATUS_ZOMBIE:
                alive.append(process)
    return alive


def any_inside(folder: str) -> bool:
    """Whether a process works in the folder, or has a file there open."""
    return any(files.inside(path, folder) for path in _paths_in_use())


def _paths_in_use() -> Iterator[str]:
    if sys.platform != "linux":
        import psutil

        for process in psutil.process_iter():
            with suppress(psutil.Error):
                yield process.cwd()
                yield from (file.path for file in process.open_files())
        return
    for pid in filter(str.isdigit, os.listdir("/proc")):  # psutil also stats each file, at ten times the cost
        with suppress(OSError):
            yield os.readlink(f"/proc/{pid}/cwd")
            for fd in os.listdir(f"/proc/{pid}/fd"):
                with suppress(OSError):
                    yield os.readlink(f"/proc/{pid}/fd/{fd}")
