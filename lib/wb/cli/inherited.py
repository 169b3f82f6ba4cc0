"""Evening out what a tool inherits from its caller, before anything relies on it."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` builds enums on import, which wb-status would feel
import os
import sys


def settle() -> None:
    _signal.signal(_signal.SIGCHLD, _signal.SIG_DFL)  # while it is ignored, every child seems to exit 0
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed, so a lock would get its number and be lost when we detach
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for name in ("WB_EXEC_HOME", "TMPDIR"):  # supervisors and executors work in other folders
        if not (os.environ.get(name) or "/").startswith("/"):
            os.environ[name] = absolute(os.path.expanduser(os.environ[name]))


def absolute(path: str) -> str:
    """Also when the current folder is gone, as a worktree is after its handoff."""
    try:
        return os.path.realpath(path)
    except FileNotFoundError:
        return os.path.normpath(os.path.join(os.environ.get("PWD", "/nonexistent"), path))
