"""Bubblewrap around a job's commands. It stops accidents, not a hostile program."""

from __future__ import annotations

import os
import shutil
import subprocess
from functools import cache

from wb import state
from wb.errors import WbError
from wb.git.run import Git

_EVERYTHING = ("--dev-bind", "/", "/")
_SHARED_GIT = ("config", "config.worktree", "hooks", "info", "HEAD", "index", "worktrees", "modules")


@cache
def _bubblewrap() -> str | None:
    """Where bubblewrap is, if it works here."""
    program = shutil.which("bwrap")
    trial = program and subprocess.run([program, *_EVERYTHING, "/bin/sh", "-c", ":"], capture_output=True)
    return program if trial and trial.returncode == 0 else None


def wanted(setting: str) -> bool:
    """Whether to confine, under `auto`, `on` or `off`."""
    if setting == "on" and not _bubblewrap():
        message = "--sandbox on needs bubblewrap, which is missing or cannot make a namespace here"
        raise WbError("SANDBOX_UNAVAILABLE", message, "install bubblewrap, or use --sandbox auto")
    return setting != "off" and _bubblewrap() is not None


def prefix(git: Git, source: Git | None, writable: list[str], replaced: dict[str, str]) -> list[str]:
    """The argv to put before a command that works in `git`. In place there is no separate source.

    The command sees each file in `replaced` with the content of another.
    """
    mounts = {state.home(): False}
    if source:
        mounts[source.root] = os.path.expanduser("~") == source.root  # caches and logins live in the home folder
    if git.common_dir != state.home() and not git.common_dir.startswith(state.home() + "/"):
        mounts[git.common_dir] = True  # objects and refs, so that committing works
        shared = _SHARED_GIT if source else ("config", "hooks")
        mounts.update({os.path.join(git.common_dir, name): False for name in shared})
        mounts[git.git_dir] = True
    mounts.update(dict.fromkeys([git.root, *writable], True))
    argv = [str(_bubblewrap()), *_EVERYTHING]
    for path in sorted(mounts):  # outer folders first
        argv += ["--bind" if mounts[path] else "--ro-bind", path, path] * os.path.exists(path)
    for file, content in replaced.items():
        argv += ["--ro-bind", content, file]
    return [*argv, "--"]
